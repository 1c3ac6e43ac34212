/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * SHA-512 for callers that cannot sleep.  It is the kernel's library where there
 * is one, and elsewhere one "sha512" transform, which all callers share.
 */
#ifndef ECC_COMPAT_SHA512_H
#define ECC_COMPAT_SHA512_H

#include <crypto/hash.h>
#include <crypto/sha2.h>

#include "compat/crypto.h"

/* Serves one call at a time.  Its owner wipes it. */
struct ecc_sha512_scratch {
#ifdef ECC_SHA512_LIB
	struct sha512_ctx lib;
#else
	u8 desc[sizeof(struct shash_desc) + HASH_MAX_DESCSIZE]
		__aligned(__alignof__(struct shash_desc));
#endif
};

/*
 * Find the hash.  This sleeps, must not race with itself and must succeed before
 * the calls below.  -ENOENT if the kernel has no SHA-512.
 */
int __must_check ecc_sha512_init(void);
void ecc_sha512_exit(void);

int __must_check ecc_sha512(struct ecc_sha512_scratch *scratch, u8 *out, const u8 *in, size_t len);

/* The hash of @head and then @in, which may be long. */
int __must_check ecc_sha512_concat(struct ecc_sha512_scratch *scratch, u8 *out, const u8 *head,
				   size_t head_len, const u8 *in, size_t len);

#endif
