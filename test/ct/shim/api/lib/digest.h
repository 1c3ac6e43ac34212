/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The interface of api/lib/digest.h, on the hashes of libcrypto that never allocate. */
#ifndef ECC_TEST_SHIM_DIGEST_H
#define ECC_TEST_SHIM_DIGEST_H

#define OPENSSL_SUPPRESS_DEPRECATED

#include <openssl/sha.h>

#include "compat/base.h"

struct ecc_digest {
	unsigned int number;	/* what follows "sha" in its name */
	union {
		SHA_CTX sha1;
		SHA256_CTX sha256;
		SHA512_CTX sha512;
	};
};

static inline int ecc_digest_open(struct ecc_digest *digest, const char *name)
{
	digest->number = atoi(name + strlen("sha"));
	return 0;
}

static inline void ecc_digest_close(struct ecc_digest *digest)
{
}

#define SHIM_HASH(sha, ctx, out, head, head_len, tail, tail_len)			\
	(sha##_Init(ctx) && sha##_Update(ctx, head, head_len) &&			\
	 sha##_Update(ctx, tail, tail_len) && sha##_Final(out, ctx) ? 0 : -EIO)

static inline int ecc_digest(struct ecc_digest *digest, u8 *out, const u8 *head, size_t head_len,
			     const u8 *tail, size_t tail_len)
{
	switch (digest->number) {
	case 1:
		return SHIM_HASH(SHA1, &digest->sha1, out, head, head_len, tail, tail_len);
	case 224:
		return SHIM_HASH(SHA224, &digest->sha256, out, head, head_len, tail, tail_len);
	case 256:
		return SHIM_HASH(SHA256, &digest->sha256, out, head, head_len, tail, tail_len);
	case 384:
		return SHIM_HASH(SHA384, &digest->sha512, out, head, head_len, tail, tail_len);
	case 512:
		return SHIM_HASH(SHA512, &digest->sha512, out, head, head_len, tail, tail_len);
	default:
		return -ENOPKG;
	}
}

#endif
