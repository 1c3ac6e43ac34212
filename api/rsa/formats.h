/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* How the RSA types appear in payloads.  This also builds in user space. */
#ifndef ECC_API_RSA_FORMATS_H
#define ECC_API_RSA_FORMATS_H

#include "api/keys/payload.h"
#include "api/rsa/pkcs1.h"

/* Fill in the sizes and formats of a type whose bits are set. */
void ecc_rsa_describe(struct ecc_type *type);

/* Bytes in the modulus, and so in a signature or a ciphertext. */
static inline unsigned int ecc_rsa_len(const struct ecc_type *type)
{
	return type->bits / 8;
}

/* The two numbers of a raw public key. */

static inline struct rsa_number ecc_rsa_raw_n(const struct ecc_type *type, const u8 *raw)
{
	return (struct rsa_number){ raw, ecc_rsa_len(type) };
}

static inline struct rsa_number ecc_rsa_raw_e(const struct ecc_type *type, const u8 *raw)
{
	return (struct rsa_number){ raw + ecc_rsa_len(type), RSA_EXPONENT_LEN };
}

/* For ecc_type_ops. */
bool ecc_rsa_parse_pkcs8(struct ecc_payload *payload, struct ecc_der in);
int ecc_rsa_parse_pkcs1(struct ecc_payload *payload, struct ecc_der fields);

#endif
