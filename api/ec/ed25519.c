// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "api/ec/ed25519.h"
#include "arch/timing.h"
#include "compat/sha512.h"

static_assert(EC_EDDSA_HASH_LEN == SHA512_DIGEST_SIZE, "Ed25519 hashes with SHA-512");

/* Not inlined, so that the arithmetic has this frame's room on the stack. */
static noinline int hash(u8 *out, const u8 *head, size_t head_len, const u8 *message, size_t len)
{
	struct ecc_sha512_scratch scratch;
	int err;

	ecc_fix_timing();
	err = ecc_sha512_concat(&scratch, out, head, head_len, message, len);
	memzero_explicit(&scratch, sizeof(scratch));
	return err;
}

static int hash_challenge(const struct ecc_ed25519_key *key, u8 *challenge, const u8 *r,
			  const u8 *message, size_t len)
{
	u8 head[2 * EC_EDDSA_LEN];

	memcpy(head, r, EC_EDDSA_LEN);
	memcpy(head + EC_EDDSA_LEN, key->pub, EC_EDDSA_LEN);
	return hash(challenge, head, sizeof(head), message, len);
}

int ecc_ed25519_set_seed(struct ecc_ed25519_key *key, struct ec_eddsa *ed, const u8 *seed)
{
	u8 expanded[EC_EDDSA_HASH_LEN];
	int err;

	key->ed = ed;
	memcpy(key->seed, seed, EC_EDDSA_LEN);
	err = hash(expanded, key->seed, EC_EDDSA_LEN, NULL, 0);
	if (!err) {
		memcpy(key->scalar, expanded, EC_EDDSA_LEN);
		memcpy(key->prefix, expanded + EC_EDDSA_LEN, EC_EDDSA_LEN);
		err = ec_eddsa_public_key(ed, key->pub, &key->point, key->scalar, NULL);
	}
	memzero_explicit(expanded, sizeof(expanded));
	if (err)
		memzero_explicit(key, sizeof(*key));
	return err;
}

int ecc_ed25519_set_public_var(struct ecc_ed25519_key *key, struct ec_eddsa *ed, const u8 *pub)
{
	memzero_explicit(key, sizeof(*key));
	key->ed = ed;
	memcpy(key->pub, pub, EC_EDDSA_LEN);
	return ec_eddsa_decode_var(ed, &key->point, key->pub, NULL);
}

int ecc_ed25519_sign(const struct ecc_ed25519_key *key, u8 *sig, const u8 *message, size_t len,
		     bool rehash, void *space)
{
	u8 nonce[EC_EDDSA_HASH_LEN], challenge[EC_EDDSA_HASH_LEN], r[EC_EDDSA_LEN];
	int err;

	err = hash(nonce, key->prefix, EC_EDDSA_LEN, message, len) ?:
	      ec_eddsa_commit(key->ed, r, nonce, space) ?:
	      hash_challenge(key, challenge, r, message, len);
	if (!err && rehash)
		err = hash(nonce, key->prefix, EC_EDDSA_LEN, message, len);
	/* The challenge of a damaged public half would reveal the key, and verify here too. */
	if (!err && !ec_eddsa_encodes(key->pub, &key->point))
		err = -EIO;
	if (!err) {
		memcpy(sig, r, EC_EDDSA_LEN);
		ec_eddsa_respond(key->ed, sig + EC_EDDSA_LEN, nonce, challenge, key->scalar);
	}
	memzero_explicit(nonce, sizeof(nonce));
	return err;
}

int ecc_ed25519_verify_var(const struct ecc_ed25519_key *key, const u8 *sig, const u8 *message,
			   size_t len, void *space)
{
	u8 challenge[EC_EDDSA_HASH_LEN], copy[ECC_ED25519_SIG_LEN];

	/* Anyone could pass if the R that is hashed need not be the R that is compared. */
	memcpy(copy, sig, sizeof(copy));
	return hash_challenge(key, challenge, copy, message, len) ?:
	       ec_eddsa_verify_var(key->ed, &key->point, challenge, copy, space);
}
