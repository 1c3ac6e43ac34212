/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The interface of compat/hmac512.h, on the one hash of libcrypto that never allocates. */
#ifndef ECC_TEST_SHIM_HMAC512_H
#define ECC_TEST_SHIM_HMAC512_H

#define OPENSSL_SUPPRESS_DEPRECATED

#include <openssl/sha.h>

#include "compat/base.h"

#define SHA512_DIGEST_SIZE	SHA512_DIGEST_LENGTH

struct ecc_hmac512_key {
	SHA512_CTX inner, outer;
};

struct ecc_hmac512_scratch {
	SHA512_CTX hash;
	u8 pad[SHA512_CBLOCK];
};

#define ecc_hmac512_init()	0
#define ecc_hmac512_exit()	((void)0)

static inline void hash_pad(SHA512_CTX *hash, u8 *block, const u8 *raw, u8 pad)
{
	unsigned int i;

	memset(block, pad, SHA512_CBLOCK);
	for (i = 0; i < SHA512_DIGEST_SIZE; i++)
		block[i] ^= raw[i];
	SHA512_Init(hash);
	SHA512_Update(hash, block, SHA512_CBLOCK);
}

static inline int ecc_hmac512_setkey(struct ecc_hmac512_scratch *scratch,
				     struct ecc_hmac512_key *key, const u8 *raw)
{
	hash_pad(&key->inner, scratch->pad, raw, 0x36);
	hash_pad(&key->outer, scratch->pad, raw, 0x5c);
	return 0;
}

static inline int ecc_hmac512(struct ecc_hmac512_scratch *scratch, u8 *out,
			      const struct ecc_hmac512_key *key, const u8 *in, size_t len)
{
	scratch->hash = key->inner;
	SHA512_Update(&scratch->hash, in, len);
	SHA512_Final(out, &scratch->hash);
	scratch->hash = key->outer;
	SHA512_Update(&scratch->hash, out, SHA512_DIGEST_SIZE);
	SHA512_Final(out, &scratch->hash);
	return 0;
}

#endif
