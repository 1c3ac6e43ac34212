/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Ed25519 (RFC 8032) on flat buffers: the hashing round ec/eddsa.h, whose rules apply.
 * ecc_sha512_init() must have succeeded.  This also builds in user space.
 */
#ifndef ECC_API_EC_ED25519_H
#define ECC_API_EC_ED25519_H

#include "ec/eddsa.h"

#define ECC_ED25519_SIG_LEN	(2 * EC_EDDSA_LEN)

/**
 * struct ecc_ed25519_key - a key, which its owner wipes
 * @ed: the arithmetic
 * @seed: the private half; zeros in a public key, as are the next two
 * @scalar: the first half of the seed's hash
 * @prefix: the second half
 * @pub: the public half
 * @point: the same, decoded
 */
struct ecc_ed25519_key {
	struct ec_eddsa *ed;
	u8 seed[EC_EDDSA_LEN];
	u8 scalar[EC_EDDSA_LEN];
	u8 prefix[EC_EDDSA_LEN];
	u8 pub[EC_EDDSA_LEN];
	struct ec_eddsa_point point;
};

/*
 * These two fill in all of @key from EC_EDDSA_LEN bytes, and sleep.  Nothing sets one half
 * of a private key alone: signatures of one message under two public halves reveal it.
 */
int __must_check ecc_ed25519_set_seed(struct ecc_ed25519_key *key, struct ec_eddsa *ed,
				      const u8 *seed);

/* -EINVAL unless @pub is on the curve. */
int __must_check ecc_ed25519_set_public_var(struct ecc_ed25519_key *key, struct ec_eddsa *ed,
					    const u8 *pub);

/*
 * Sign with a key that was made from a seed.  @sig may overlap @message, which is read
 * twice: whoever can change it meanwhile can learn the key.
 *
 * A fault in the nonce leaves a signature valid, and beside the right one that reveals the
 * key too.  With @rehash, R and S each get a nonce of their own making, so it is invalid.
 */
int __must_check ecc_ed25519_sign(const struct ecc_ed25519_key *key, u8 *sig, const u8 *message,
				  size_t len, bool rehash, void *space);

/* -EBADMSG unless S is below the order; -EKEYREJECTED for a wrong signature. */
int __must_check ecc_ed25519_verify_var(const struct ecc_ed25519_key *key, const u8 *sig,
					const u8 *message, size_t len, void *space);

#endif
