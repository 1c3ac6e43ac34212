/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * HPKE (RFC 9180) over a type's KEM: base mode, with one message and one export at most.
 *
 * Both operations need a type that passes ecc_hpke_check().  They sleep, count their
 * refusals, return the length of their output, and let @out overlap @in.  They fail
 * with -EOVERFLOW if @out_len is too small, and with -ENOPKG if a module of the
 * kernel's cannot be loaded.
 */
#ifndef ECC_API_HPKE_HPKE_H
#define ECC_API_HPKE_HPKE_H

#include "api/hpke/request.h"
#include "api/keys/key.h"
#include "api/lib/aead.h"

#ifndef ECC_WITHOUT_HPKE
/* The options that the kernel lacks for the default suite of @type, which has a KEM; or NULL. */
const char *ecc_hpke_missing(const struct ecc_type *type);

/* Waits for entropy.  -EMSGSIZE past ECC_NEON_MAX_MESSAGE_LEN; -EINVAL for a weak key. */
int __must_check ecc_hpke_seal(const struct ecc_key *key, enum ecc_hpke_form form, u8 *out,
			       size_t out_len, struct ecc_der in);

/* Needs a private half.  -EBADMSG for anything that ecc_hpke_seal() did not make for it. */
int __must_check ecc_hpke_open(const struct ecc_key *key, enum ecc_hpke_form form, u8 *out,
			       size_t out_len, struct ecc_der in);

/* A request names its own suite, so what the kernel lacks for it shows only later. */
static inline int ecc_hpke_check(const struct ecc_type *type, enum ecc_hpke_form form)
{
	if (!type->kem)
		return -EOPNOTSUPP;
	return form == ECC_HPKE_PLAIN && ecc_hpke_missing(type) ? -ENOPKG : 0;
}
#else
static inline int ecc_hpke_seal(const struct ecc_key *key, enum ecc_hpke_form form, u8 *out,
				size_t out_len, struct ecc_der in)
{
	return -EOPNOTSUPP;
}

static inline int ecc_hpke_open(const struct ecc_key *key, enum ecc_hpke_form form, u8 *out,
				size_t out_len, struct ecc_der in)
{
	return -EOPNOTSUPP;
}

static inline int ecc_hpke_check(const struct ecc_type *type, enum ecc_hpke_form form)
{
	return -EOPNOTSUPP;
}
#endif

/* With a type's name, that of its driver and sockets. */
#define ECC_HPKE_PREFIX	"hpke-"

/* How much longer a ciphertext is than its message. */
static inline unsigned int ecc_hpke_overhead(const struct ecc_type *type)
{
	return type->kem_len + ECC_AEAD_TAG_LEN;
}

/* The longest input of this form.  No output is longer. */
static inline unsigned int ecc_hpke_max_len(const struct ecc_type *type, enum ecc_hpke_form form)
{
	return (form == ECC_HPKE_REQUEST ? ECC_HPKE_MAX_PREAMBLE_LEN : 0) +
	       ECC_NEON_MAX_MESSAGE_LEN + ecc_hpke_overhead(type);
}

#endif
