/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * The arithmetic of Ed25519 (RFC 8032, section 5.1), on the group of "curve25519".
 *
 * The rules of ec/ec.h hold, and so the caller hashes.  With H = SHA-512:
 *
 *	scalar, prefix = the halves of H(seed)
 *	nonce = H(prefix, message)
 *	challenge = H(R, public key, message)
 */
#ifndef ECC_EC_EDDSA_H
#define ECC_EC_EDDSA_H

#include "ec/ec.h"

#define EC_EDDSA_LEN		32	/* a scalar, a public key, R or S */
#define EC_EDDSA_HASH_LEN	64	/* a nonce or a challenge */

/* A decoded public key. */
struct ec_eddsa_point {
	u32 x[EC_EDDSA_LEN / 4], y[EC_EDDSA_LEN / 4];
};

/* What Ed25519 keeps beside the group, whose back ends and comb it uses. */
struct ec_eddsa;

/*
 * @group must outlive the result.  This sleeps.  Returns ERR_PTR(-ENOMEM), or
 * ERR_PTR(-ELIBBAD) if a back end fails its known answer.
 */
struct ec_eddsa *ec_eddsa_create(const struct ec_group *group);
void ec_eddsa_destroy(struct ec_eddsa *ed);

/* Public keys, signatures and verifications run at @level. */
unsigned long ec_eddsa_served(const struct ec_eddsa *ed, enum ecc_level level);

/* Bytes that its own table takes. */
size_t ec_eddsa_table_size(const struct ec_eddsa *ed);

/* Whether @pub is the canonical encoding of @point. */
bool ec_eddsa_encodes(const u8 *pub, const struct ec_eddsa_point *point);

/* The public key of @scalar, which this clamps, both encoded and decoded. */
int __must_check ec_eddsa_public_key(struct ec_eddsa *ed, u8 *pub, struct ec_eddsa_point *point,
				     const u8 *scalar, void *space);

/*
 * -EINVAL unless @pub is on the curve.  As in OpenSSL it may have any order, a y of p or
 * more, and the sign bit with x = 0.
 */
int __must_check ec_eddsa_decode_var(struct ec_eddsa *ed, struct ec_eddsa_point *point,
				     const u8 *pub, void *space);

/* The first half of a signature: R = nonce B. */
int __must_check ec_eddsa_commit(struct ec_eddsa *ed, u8 *r, const u8 *nonce, void *space);

/* The second half: S = nonce + challenge scalar, mod n.  This clamps @scalar. */
void ec_eddsa_respond(const struct ec_eddsa *ed, u8 *s, const u8 *nonce, const u8 *challenge,
		      const u8 *scalar);

/*
 * @sig is R then S.  -EBADMSG unless S < n; -EKEYREJECTED unless R is the canonical
 * encoding of S B - (challenge mod n) @point.  No cofactor is involved.
 */
int __must_check ec_eddsa_verify_var(struct ec_eddsa *ed, const struct ec_eddsa_point *point,
				     const u8 *challenge, const u8 *sig, void *space);

#endif
