/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * HMAC-SHA-512 for callers that cannot sleep and change keys all the time.  It
 * is the kernel's library where there is one.  Elsewhere it is built on one
 * unkeyed "sha512" transform, which all callers share.
 */
#ifndef ECC_COMPAT_HMAC512_H
#define ECC_COMPAT_HMAC512_H

#include <crypto/hash.h>
#include <crypto/sha2.h>

#include "compat/crypto.h"

/*
 * A key is the hash's state after each of the two pads.  Scratch space serves
 * one call at a time.  Their owner wipes both.
 */
#ifdef ECC_SHA512_LIB
struct ecc_hmac512_key {
	struct hmac_sha512_key lib;
};

struct ecc_hmac512_scratch {
	struct hmac_sha512_ctx lib;
};
#else
#define ECC_HMAC512_STATE_SIZE	256

struct ecc_hmac512_key {
	u8 inner[ECC_HMAC512_STATE_SIZE] __aligned(8);
	u8 outer[ECC_HMAC512_STATE_SIZE] __aligned(8);
};

struct ecc_hmac512_scratch {
	u8 desc[sizeof(struct shash_desc) + HASH_MAX_DESCSIZE]
		__aligned(__alignof__(struct shash_desc));
	u8 block[SHA512_BLOCK_SIZE];
};
#endif

/*
 * Find the hash.  This sleeps, must not race with itself and must succeed before
 * the calls below.  -ENOENT if the kernel has no SHA-512.
 */
int __must_check ecc_hmac512_init(void);
void ecc_hmac512_exit(void);

/* @raw has SHA512_DIGEST_SIZE bytes. */
int __must_check ecc_hmac512_setkey(struct ecc_hmac512_scratch *scratch,
				    struct ecc_hmac512_key *key, const u8 *raw);

/* @out may overlap @in. */
int __must_check ecc_hmac512(struct ecc_hmac512_scratch *scratch, u8 *out,
			     const struct ecc_hmac512_key *key, const u8 *in, size_t len);

#endif
