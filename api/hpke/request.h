/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * What one HPKE operation is asked to do; include/uapi/ecc_neon.h has the format.  This
 * needs only compat/base.h, so it also builds in user space.
 */
#ifndef ECC_API_HPKE_REQUEST_H
#define ECC_API_HPKE_REQUEST_H

#include "api/lib/der.h"
#include "include/uapi/ecc_neon.h"

enum ecc_hpke_form {
	ECC_HPKE_PLAIN,		/* only the message or the ciphertext, as for enc=hpke */
	ECC_HPKE_REQUEST,	/* a struct ecc_neon_hpke_header comes first */
};

/**
 * struct ecc_hpke_request - its strings point into the input
 * @kdf_id: an ECC_NEON_KDF_*, or 0 for that of the key's type
 * @aead_id: an ECC_NEON_AEAD_*
 * @has_message: if not, @aad is empty and @export_len is not 0
 * @export_len: bytes to export
 * @info: for the key schedule
 * @aad: for the AEAD
 * @context: for the exporter
 * @text: the rest of the input, of any length
 */
struct ecc_hpke_request {
	u16 kdf_id, aead_id;
	bool has_message;
	u16 export_len;
	struct ecc_der info, aad, context, text;
};

/* The most that comes before the text. */
#define ECC_HPKE_MAX_PREAMBLE_LEN \
	(sizeof(struct ecc_neon_hpke_header) + 3 * ECC_NEON_MAX_MESSAGE_LEN)

/* Fails with -EPROTONOSUPPORT, -EINVAL or -EMSGSIZE, and never for ECC_HPKE_PLAIN. */
int __must_check ecc_hpke_request_parse(struct ecc_hpke_request *req, enum ecc_hpke_form form,
					struct ecc_der in);

#endif
