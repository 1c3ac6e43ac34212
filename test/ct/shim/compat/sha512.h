/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The interface of compat/sha512.h, on the one hash of libcrypto that never allocates. */
#ifndef ECC_TEST_SHIM_SHA512_H
#define ECC_TEST_SHIM_SHA512_H

#define OPENSSL_SUPPRESS_DEPRECATED

#include <openssl/sha.h>

#include "compat/base.h"

#define SHA512_DIGEST_SIZE	SHA512_DIGEST_LENGTH

struct ecc_sha512_scratch {
	SHA512_CTX hash;
};

#define ecc_sha512_init()	0
#define ecc_sha512_exit()	((void)0)

#define ecc_sha512(scratch, out, in, len)	ecc_sha512_concat(scratch, out, in, len, NULL, 0)

static inline int ecc_sha512_concat(struct ecc_sha512_scratch *scratch, u8 *out, const u8 *head,
				    size_t head_len, const u8 *in, size_t len)
{
	SHA512_Init(&scratch->hash);
	SHA512_Update(&scratch->hash, head, head_len);
	SHA512_Update(&scratch->hash, in, len);
	SHA512_Final(out, &scratch->hash);
	return 0;
}

#endif
