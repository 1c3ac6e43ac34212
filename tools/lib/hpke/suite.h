/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* HPKE's algorithms (RFC 9180), and the choices of one operation. */
#ifndef ECN_LIB_SUITE_H
#define ECN_LIB_SUITE_H

#include <openssl/evp.h>

#include "tools/lib/base/buffer.h"
#include "tools/lib/key/key.h"

#define HPKE_TAG_LEN	16

struct hpke_kdf {
	unsigned int id;
	const char *name;
	const char *digest;	/* libcrypto's name */
	size_t len;
};

struct hpke_aead {
	unsigned int id;
	const char *name;
	const EVP_CIPHER *(*cipher)(void);	/* NULL in the one that only exports */
};

/* By name, in either case and with any or no dashes; or by number.  NULL if there is none. */
const struct hpke_kdf *hpke_kdf_find(const char *name);
const struct hpke_kdf *hpke_kdf_of(unsigned int id);
const struct hpke_aead *hpke_aead_find(const char *name);
const struct hpke_aead *hpke_aead_of(unsigned int id);
const struct ecn_type *hpke_kem_of(unsigned int id);

/* A curve's is also the one inside its KEM. */
const struct hpke_kdf *hpke_default_kdf(const struct ecn_type *type);

/**
 * struct hpke_options - all zero is what enc=hpke does
 * @kdf: NULL for the type's default
 * @aead: NULL for AES-256-GCM
 * @info: bound to all that comes of the encapsulation
 * @aad: bound to the message
 * @context: bound to the exported secret
 * @export_len: of that secret, or 0 for none
 * @no_message: there is only the encapsulation, and that secret
 */
struct hpke_options {
	const struct hpke_kdf *kdf;
	const struct hpke_aead *aead;
	struct buffer info, aad, context;
	size_t export_len;
	bool no_message;
};

#endif
