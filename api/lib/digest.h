/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* One of the kernel's hashes, by name, for the length of one operation. */
#ifndef ECC_API_LIB_DIGEST_H
#define ECC_API_LIB_DIGEST_H

#include <crypto/hash.h>

/* Serves one call at a time.  Its owner wipes it. */
struct ecc_digest {
	struct crypto_shash *tfm;
	u8 desc[sizeof(struct shash_desc) + HASH_MAX_DESCSIZE]
		__aligned(__alignof__(struct shash_desc));
};

/* This sleeps.  -ENOPKG, and a line in the log, if the kernel lacks the hash. */
int __must_check ecc_digest_open(struct ecc_digest *digest, const char *name);

/* This also takes one that is all zeros, as a failure to open leaves it. */
void ecc_digest_close(struct ecc_digest *digest);

/* The hash of @head and then @tail.  Both are short, and @out may overlap them. */
int __must_check ecc_digest(struct ecc_digest *digest, u8 *out, const u8 *head, size_t head_len,
			    const u8 *tail, size_t tail_len);

#endif
