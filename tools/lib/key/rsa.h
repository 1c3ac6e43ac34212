/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * RSA keys outside the kernel: their numbers, and the rules that the module has for them.
 * A refusal names the rule and @what, which is where the key came from.
 */
#ifndef ECN_LIB_RSA_H
#define ECN_LIB_RSA_H

#include <openssl/evp.h>

#include "tools/lib/base/buffer.h"
#include "tools/lib/key/key.h"

#define RSA_TYPES	"rsa2048, rsa3072 or rsa4096"

/* In the order of PKCS#1. */
enum rsa_part {
	RSA_N, RSA_E,
	NR_PUBLIC_PARTS,
	RSA_D = NR_PUBLIC_PARTS, RSA_P, RSA_Q, RSA_DP, RSA_DQ, RSA_QINV,
	NR_RSA_PARTS
};

/* A number for a private part, whose copies libcrypto wipes too; or NULL. */
BIGNUM *rsa_new_secret(void);

struct rsa_parts {
	BIGNUM *at[NR_RSA_PARTS];
};

void rsa_parts_wipe(struct rsa_parts *parts);

/* Work out RSA_DP and RSA_DQ, for a format that lacks them. */
int rsa_parts_complete(struct rsa_parts *parts, const char *what);

/* libcrypto's key, which is private if there is an RSA_D.  It is not checked.  NULL if it fails. */
EVP_PKEY *rsa_parts_to_pkey(const struct rsa_parts *parts);

/* The type and public half that these two numbers give. */
int rsa_public_from_numbers(struct ecn_key *key, const BIGNUM *n, const BIGNUM *e, const char *what);
int rsa_public_from_pkey(struct ecn_key *key, const EVP_PKEY *pkey, const char *what);

/* RSA_N and RSA_E of @key.  Wipe @parts, whatever the result. */
bool rsa_public_to_parts(struct rsa_parts *parts, const struct ecn_key *key);
EVP_PKEY *rsa_public_to_pkey(const struct ecn_key *key);

/* An RSAPublicKey in DER, for OPENSSL_free().  Returns its length, or 0. */
size_t rsa_public_to_der(uint8_t **der, const struct ecn_key *key);

/*
 * Check a private key, and give its public half and the body of ECC_NEON_KIND_PRIVATE.
 * @secret is empty if this fails.
 */
int rsa_secret_from_pkey(struct buffer *secret, struct ecn_key *key, const EVP_PKEY *pkey,
			 const char *what);

/* The same for a new key of @type, whose primes libcrypto finds.  Its exponent is 65537. */
int rsa_generate(struct buffer *secret, struct ecn_key *key, const struct ecn_type *type);

#endif
