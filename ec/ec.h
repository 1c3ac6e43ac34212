/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Elliptic-curve protocols on byte strings: the public header of ec/.
 *
 * With L = ec_field_len(), every scalar (d, k, e, r, s) and shared secret is L
 * bytes, big endian, and a public key is X then Y.  On Montgomery curves all of
 * them are L bytes, little endian, and a public key is u alone.  No buffer
 * needs any alignment.
 *
 * A function that fails writes no output.  One that takes @space works in those
 * EC_SPACE_SIZE bytes, wipes any secret and never sleeps; given NULL it allocates them,
 * which sleeps and may fail with -ENOMEM.  A group may be used by any number of
 * callers at once.  Hashing, and the randomness of keys and nonces, are the caller's business.
 *
 * A multiplication by a secret starts from random projective coordinates.  Unless it is an
 * x-only ladder, it fails with -EIO if its result is not on the curve, which takes a fault.
 */
#ifndef ECC_EC_EC_H
#define ECC_EC_EC_H

#include "arch/level.h"
#include "compat/base.h"

#define EC_MAX_LEN		72	/* L of the largest field */
#define EC_MAX_SEED_LEN		(EC_MAX_LEN + 8)
#define EC_SPACE_SIZE		8032

enum ec_kind {
	EC_PRIME,	/* y^2 = x^3 + ax + b over GF(p) */
	EC_BINARY,	/* y^2 + xy = x^3 + ax^2 + b over GF(2^m) */
	EC_MONTGOMERY,	/* v^2 = u^3 + au^2 + u over GF(p); key agreement only */
};

/**
 * struct ec_curve - a curve's published parameters; numbers are in hex
 * @name: as in algorithm names, such as "nist-p256"
 * @field: the name under which back ends offer its field
 * @kind: its equation
 * @bits: length of p, or degree m
 * @order_bits: length of n
 * @cofactor: number of points, divided by n
 * @hpke_kdf: the KDF of its HPKE suite, by its number in RFC 9180
 * @hpke_kem: likewise its DHKEM; 0 if it has no suite
 * @oid_len: length of @oid; 0 if it has none
 * @oid: contents of its DER object identifier
 * @p: the prime, or the reduction polynomial
 * @a: coefficient
 * @b: coefficient; NULL on Montgomery curves
 * @gx: x (or u) of the base point G
 * @gy: y (or v) of G
 * @n: order of G
 * @root: on a Montgomery curve, a square root of -(a + 2).  On Curve25519 it is the
 *	one that takes G to the B of RFC 8032.
 * @twin: on a prime curve, a z for which (x z^2, y z^3) lies on a curve with a = -3.
 *	Back ends work on that twin.  NULL if there is none.
 * @answer: low 128 bits of the x that the first-use check must find
 */
struct ec_curve {
	const char *name;
	const char *field;
	enum ec_kind kind;
	u16 bits;
	u16 order_bits;
	u8 cofactor;
	u8 hpke_kdf;
	u16 hpke_kem;
	u8 oid_len;
	const char *oid;
	const char *p, *a, *b, *gx, *gy, *n, *root, *twin;
	const char *answer;
};

/* The curves of this build, from index 0 on; NULL past the last. */
const struct ec_curve *ec_curve_at(unsigned int index);
const struct ec_curve *ec_curve_find(const char *name);

static inline unsigned int ec_field_len(const struct ec_curve *curve)
{
	return DIV_ROUND_UP(curve->bits, 8);
}

static inline unsigned int ec_order_len(const struct ec_curve *curve)
{
	return DIV_ROUND_UP(curve->order_bits, 8);
}

static inline unsigned int ec_public_len(const struct ec_curve *curve)
{
	return ec_field_len(curve) * (curve->kind == EC_MONTGOMERY ? 1 : 2);
}

/* How many random bytes ec_private_from_seed() takes. */
static inline unsigned int ec_seed_len(const struct ec_curve *curve)
{
	if (curve->kind == EC_MONTGOMERY)
		return ec_field_len(curve);
	return ec_order_len(curve) + 8;
}

/* The level of the back end that this CPU would choose for @curve, @ceiling at most. */
enum ecc_level ec_level_for(const struct ec_curve *curve, enum ecc_level ceiling);

/* A curve that is ready for use: constants, back ends and tables. */
struct ec_group;

/*
 * Build a group on ec_level_for(@curve, @ceiling).  This sleeps, and costs as
 * much as some dozens of operations, so keep the result.  A back end that fails
 * its known answer is logged and passed over.  Returns ERR_PTR(-ENOMEM), or
 * ERR_PTR(-ELIBBAD) if none passes.
 */
struct ec_group *ec_group_create(const struct ec_curve *curve,
				 enum ecc_level ceiling);
void ec_group_destroy(struct ec_group *group);

struct ec_trial {
	const char *name;
	enum ecc_level level;
	bool chosen;
};

/*
 * For timing: compute a shared secret of public numbers on the back end at @index among
 * those that this CPU can run, up to @ceiling, and say which that is.  This sleeps.
 * -ENOENT past the last, and -ELIBBAD if the result is wrong.
 */
int __must_check ec_group_try(const struct ec_group *group, enum ecc_level ceiling,
			      unsigned int index, struct ec_trial *trial);

const struct ec_curve *ec_group_curve(const struct ec_group *group);
enum ecc_level ec_group_level(const struct ec_group *group);

/* Public keys, shared secrets, signatures and verifications run at @level. */
unsigned long ec_group_served(const struct ec_group *group,
			      enum ecc_level level);

/* Bytes that the group's tables take. */
size_t ec_group_table_size(const struct ec_group *group);

/*
 * Keys
 */

/* -EINVAL unless 0 < d < n.  On Montgomery curves every string is a key. */
int __must_check ec_check_private(const struct ec_group *group, const u8 *d);

/*
 * d = the first of @count strings that is a private key, or else the last.  Nothing shows
 * which it was.  @count is not 0, and on Montgomery curves it is 1.
 */
void ec_choose_private(const struct ec_group *group, u8 *d, const u8 *candidates,
		       unsigned int count);

/*
 * Make a private key or nonce from ec_seed_len() random bytes, read as a
 * big-endian c: d = c mod (n - 1) + 1.  On Montgomery curves d is the seed,
 * clamped.
 */
void ec_private_from_seed(const struct ec_group *group, u8 *d, const u8 *seed);

/*
 * -EINVAL unless @pub is in range, on the curve and of order n.  On Montgomery
 * curves every string is a key.
 */
int __must_check ec_check_public(struct ec_group *group, const u8 *pub,
				 void *space);

/* pub = d G.  -EINVAL if @d is not valid. */
int __must_check ec_public_key(struct ec_group *group, u8 *pub, const u8 *d,
			       void *space);

/*
 * z = x(d peer), with no cofactor.  -EINVAL if @peer or @d is not valid (@peer
 * is checked first), or if the result on a Montgomery curve is zero.
 */
int __must_check ec_shared_secret(struct ec_group *group, u8 *z, const u8 *d,
				  const u8 *peer, void *space);

/*
 * ECDSA (not on Montgomery curves)
 */

/* e = the big-endian number of @len bytes at @in, mod n. */
void ec_reduce(const struct ec_group *group, u8 *e, const u8 *in, size_t len);

/* e = the leftmost order_bits bits of @digest, mod n, as FIPS 186 has it. */
void ec_reduce_digest(const struct ec_group *group, u8 *e, const u8 *digest,
		      size_t len);

/*
 * Sign @e with the nonce @k.  -EINVAL if @d, @k or @e is out of range; -EAGAIN
 * if r or s would be zero.
 */
int __must_check ec_sign(struct ec_group *group, u8 *r, u8 *s, const u8 *d,
			 const u8 *e, const u8 *k, void *space);

/*
 * @pub must have come from ec_public_key() or passed ec_check_public().
 * -EBADMSG unless r and s are in [1, n - 1]; -EINVAL unless e < n; -EKEYREJECTED
 * if the signature is wrong.
 */
int __must_check ec_verify_var(struct ec_group *group, const u8 *pub,
			       const u8 *e, const u8 *r, const u8 *s, void *space);

/*
 * Full MQV of SP 800-56A (not on Montgomery curves).  Its shared secret is
 * ec_shared_secret() of the results of these two.
 */

/*
 * Check both of the peer's points and combine them.  -EINVAL if one is not
 * valid or the combination is infinity.
 */
int __must_check ec_mqv_public_var(struct ec_group *group, u8 *pub,
				   const u8 *static_pub,
				   const u8 *ephemeral_pub, void *space);

/*
 * d = the implicit signature times the cofactor, mod n.  @ephemeral_pub is the
 * public half of @ephemeral_d.  -EINVAL if a key is not valid or d is zero.
 */
int __must_check ec_mqv_private(const struct ec_group *group, u8 *d,
				const u8 *static_d, const u8 *ephemeral_d,
				const u8 *ephemeral_pub);

#endif
