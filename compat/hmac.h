/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The kernel's HMAC, be it a library or a template. */
#ifndef ECC_COMPAT_HMAC_H
#define ECC_COMPAT_HMAC_H

#include <crypto/sha2.h>
#include <linux/types.h>

/* Each has the value of its digest's length. */
enum ecc_hash {
	ECC_SHA256 = SHA256_DIGEST_SIZE,
	ECC_SHA384 = SHA384_DIGEST_SIZE,
	ECC_SHA512 = SHA512_DIGEST_SIZE,
};

struct ecc_bytes {
	const void *data;
	size_t len;
};

/* Whether the kernel was configured with what ecc_hmac() needs for @hash. */
bool ecc_hmac_configured(enum ecc_hash hash);

/*
 * @out = HMAC of the @count strings of @parts, one after another.  @out may
 * overlap the inputs.  This sleeps.  -ENOPKG, and a line in the log, if the
 * kernel lacks the algorithm.
 */
int __must_check ecc_hmac(enum ecc_hash hash, u8 *out, const u8 *key, size_t key_len,
			  const struct ecc_bytes *parts, unsigned int count);

#endif
