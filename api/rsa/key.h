/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The data of an RSA key, and the functions of ecc_type_ops that make and export it. */
#ifndef ECC_API_RSA_KEY_H
#define ECC_API_RSA_KEY_H

#include "api/keys/key.h"
#include "api/rsa/formats.h"

/**
 * struct ecc_rsa_key - the data of a key
 * @pub: the public half
 * @priv: the private half, if there is one
 * @raw: the raw public key
 * @der_len: bytes in @der
 * @der: the RSAPrivateKey as it came, for sealing; @priv does not have d
 */
struct ecc_rsa_key {
	struct rsa_public pub;
	struct rsa_private priv;
	u8 raw[RSA_MAX_LEN + RSA_EXPONENT_LEN];
	unsigned int der_len;
	u8 der[];
};

static inline struct ecc_rsa_key *ecc_rsa_key(const struct ecc_key *key)
{
	return (struct ecc_rsa_key *)key->data;
}

int ecc_rsa_import_public(struct ecc_key *key, struct ecc_der in, enum ecc_dialect dialect);
int ecc_rsa_import_private(struct ecc_key *key, struct ecc_der der, enum ecc_dialect dialect);
int ecc_rsa_complete(struct ecc_key *key, struct ecc_der claimed);
int ecc_rsa_export_public(const struct ecc_key *key, u8 *out, void *space);
unsigned int ecc_rsa_export_private(const struct ecc_key *key, u8 *out);

#endif
