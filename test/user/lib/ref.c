// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The reference's curves. */
#define OPENSSL_SUPPRESS_DEPRECATED	/* nothing newer takes a nonce */

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/objects.h>

#include "test/user/lib/check.h"
#include "test/user/lib/ref.h"

#define MEMO_SLOTS	1021
#define SHORT_BITS	16

struct ref ref;

/* k, x and y, then the x and y of k (x, y). */
static BIGNUM *memo[MEMO_SLOTS][5];

static int nid_of(const struct ec_curve *curve)
{
	ASN1_OBJECT *oid = ASN1_OBJECT_create(NID_undef, (u8 *)curve->oid, curve->oid_len,
					      NULL, NULL);
	int nid = OBJ_obj2nid(oid);

	ASN1_OBJECT_free(oid);
	return nid;
}

/* Frees @p. */
static struct point take_point(EC_POINT *p)
{
	BIGNUM *x = NULL, *y = NULL;

	if (!EC_POINT_is_at_infinity(ref.group, p)) {
		x = num(0);
		y = num(0);
		must(EC_POINT_get_affine_coordinates(ref.group, p, x, y, ref.ctx));
	}
	EC_POINT_free(p);
	return (struct point){ x, y };
}

static EC_POINT *new_point(struct point p)
{
	EC_POINT *r = EC_POINT_new(ref.group);

	if (p.x)
		must(EC_POINT_set_affine_coordinates(ref.group, r, p.x, p.y, ref.ctx));
	return r;
}

/* For a curve that libcrypto does not know, whose own check must agree with the build's. */
static EC_GROUP *group_of_row(const struct ec_curve *curve)
{
	EC_POINT *g;

	ref.group = EC_GROUP_new_curve_GFp(num_hex(curve->p), num_hex(curve->a), num_hex(curve->b),
					   ref.ctx);
	must(ref.group && curve->kind == EC_PRIME);
	g = new_point((struct point){ num_hex(curve->gx), num_hex(curve->gy) });
	must(EC_GROUP_set_generator(ref.group, g, num_hex(curve->n), NULL) &&
	     EC_GROUP_check(ref.group, ref.ctx));
	EC_POINT_free(g);
	return ref.group;
}

void ref_open(const struct ec_curve *curve)
{
	BIGNUM *p, *a, *b;

	ref = (struct ref){ .curve = curve, .nid = nid_of(curve), .ctx = BN_CTX_new() };
	nums_begin();
	if (curve->kind == EC_MONTGOMERY) {
		ref.p = num_hex(curve->p);
		ref.a = num_hex(curve->a);
		ref.n = num_hex(curve->n);
		ref.g.x = num_hex(curve->gx);
		return;
	}
	ref.group = EC_GROUP_new_by_curve_name(ref.nid) ?: group_of_row(curve);
	ERR_clear_error();
	p = num(0);
	a = num(0);
	b = num(0);
	must(EC_GROUP_get_curve(ref.group, p, a, b, ref.ctx));
	ref.p = p;
	ref.a = a;
	ref.b = b;
	ref.n = EC_GROUP_get0_order(ref.group);
	ref.g = take_point(EC_POINT_dup(EC_GROUP_get0_generator(ref.group), ref.group));
}

void ref_close(void)
{
	unsigned int i, j;

	for (i = 0; i < MEMO_SLOTS; i++)
		for (j = 0; j < ARRAY_SIZE(memo[i]); j++)
			BN_free(memo[i][j]);
	memset(memo, 0, sizeof(memo));
	nums_end();
	EC_GROUP_free(ref.group);
	BN_CTX_free(ref.ctx);
}

struct point point_add(struct point p, struct point q)
{
	EC_POINT *a = new_point(p), *b = new_point(q);

	must(EC_POINT_add(ref.group, a, a, b, ref.ctx));
	EC_POINT_free(b);
	return take_point(a);
}

struct point point_neg(struct point p)
{
	if (p.x)
		p.y = f_sub(ref.curve->kind == EC_BINARY ? p.x : num(0), p.y);
	return p;
}

static struct point multiply(const BIGNUM *k, struct point p)
{
	EC_POINT *r = EC_POINT_new(ref.group), *base = new_point(p);
	int bit = BN_num_bits(k);

	/* libcrypto takes as long over a short scalar as over any other. */
	if (bit > SHORT_BITS) {
		must(EC_POINT_mul(ref.group, r, NULL, base, k, ref.ctx));
	} else {
		while (bit--) {
			must(EC_POINT_dbl(ref.group, r, r, ref.ctx));
			if (BN_is_bit_set(k, bit))
				must(EC_POINT_add(ref.group, r, r, base, ref.ctx));
		}
	}
	EC_POINT_free(base);
	return take_point(r);
}

struct point point_mul(const BIGNUM *k, struct point p)
{
	const BIGNUM *minus_k = num_sub(ref.n, k);
	struct point r;
	BIGNUM **slot;
	unsigned int i;

	if (!p.x)
		return p;
	if (BN_cmp(minus_k, k) < 0 && !BN_is_zero(minus_k))
		return point_neg(point_mul(minus_k, p));

	slot = memo[BN_mod_word(num_add(k, p.y), MEMO_SLOTS)];
	if (slot[0] && !BN_cmp(slot[0], k) && !BN_cmp(slot[1], p.x) && !BN_cmp(slot[2], p.y))
		return (struct point){ BN_copy(num(0), slot[3]), BN_copy(num(0), slot[4]) };

	r = multiply(k, p);
	for (i = 0; r.x && i < ARRAY_SIZE(memo[0]); i++) {
		const BIGNUM *entry[] = { k, p.x, p.y, r.x, r.y };

		BN_free(slot[i]);
		slot[i] = BN_dup(entry[i]);
	}
	return r;
}

struct point point_at(const BIGNUM *x)
{
	EC_POINT *p = EC_POINT_new(ref.group);

	if (!EC_POINT_set_compressed_coordinates(ref.group, p, x, random_below(2), ref.ctx))
		must(EC_POINT_set_to_infinity(ref.group, p));
	ERR_clear_error();
	return take_point(p);
}

struct point random_point(void)
{
	return point_mul(num(2 + random_below(254)), ref.g);
}

u8 *bytes_of_point(struct point p)
{
	unsigned int len = ec_field_len(ref.curve);
	u8 *bytes = buffer(2 * len);

	memcpy(bytes, bytes_of(p.x), len);
	memcpy(bytes + len, bytes_of(p.y), len);
	return bytes;
}

static EC_KEY *new_key(void)
{
	EC_KEY *key = EC_KEY_new();

	must(EC_KEY_set_group(key, ref.group));
	return key;
}

void ref_sign(const BIGNUM **r, const BIGNUM **s, const BIGNUM *d,
	      const u8 *digest, size_t len)
{
	const BIGNUM *k = random_scalar();
	EC_KEY *key = new_key();
	ECDSA_SIG *sig;

	must(EC_KEY_set_private_key(key, d));
	*r = num_mod(point_mul(k, ref.g).x, ref.n);
	sig = ECDSA_do_sign_ex(digest, len, num_inv(k, ref.n), *r, key);
	must(sig);
	*s = BN_copy(num(0), ECDSA_SIG_get0_s(sig));
	ECDSA_SIG_free(sig);
	EC_KEY_free(key);
}

bool ref_verify(struct point pub, const BIGNUM *r, const BIGNUM *s,
		const u8 *digest, size_t len)
{
	ECDSA_SIG *sig = ECDSA_SIG_new();
	EC_POINT *point = new_point(pub);
	EC_KEY *key = new_key();
	bool valid;

	must(EC_KEY_set_public_key(key, point));
	must(ECDSA_SIG_set0(sig, BN_dup(r), BN_dup(s)));
	valid = ECDSA_do_verify(digest, len, sig, key) == 1;
	ERR_clear_error();
	EC_KEY_free(key);
	EC_POINT_free(point);
	ECDSA_SIG_free(sig);
	return valid;
}

void ref_ladder_step(const BIGNUM *state[5])
{
	const BIGNUM *x0 = state[0], *z0 = state[1], *x1 = state[2], *z1 = state[3];
	const BIGNUM *xx = f_sqr(x0), *zz = f_sqr(z0), *xz = f_mul(x0, z0);
	const BIGNUM *left = f_mul(x0, z1), *right = f_mul(x1, z0);
	const BIGNUM *cross = f_sqr(f_sub(left, right));

	/* As Lopez and Dahab, and Montgomery, gave them. */
	if (ref.curve->kind == EC_BINARY) {
		state[0] = f_add(f_sqr(xx), f_mul(ref.b, f_sqr(zz)));
		state[1] = f_sqr(xz);
		state[2] = f_add(f_mul(state[4], cross), f_mul(left, right));
		state[3] = cross;
	} else {
		state[0] = f_sqr(f_sub(xx, zz));
		state[1] = f_mul(f_mul(num(4), xz), f_add(f_add(xx, zz), f_mul(ref.a, xz)));
		state[2] = f_sqr(f_sub(f_mul(x0, x1), f_mul(z0, z1)));
		state[3] = f_mul(state[4], cross);
	}
}

BIGNUM *ref_ladder(const BIGNUM *k, const BIGNUM *u)
{
	const BIGNUM *r[] = { num(1), num(0), u, num(1) };
	int bit = BN_num_bits(k), i;

	while (bit--) {
		int swap = 2 * BN_is_bit_set(k, bit);
		const BIGNUM *state[5] = { [4] = u };

		for (i = 0; i < 4; i++)
			state[i] = r[i ^ swap];
		ref_ladder_step(state);
		for (i = 0; i < 4; i++)
			r[i ^ swap] = state[i];
	}
	return BN_is_zero(r[1]) ? num(0) : f_div(r[0], r[1]);
}

static u8 *montgomery_by_ladder(const u8 *k, const u8 *u)
{
	const BIGNUM *top = num_pow2(ref.curve->bits - 1), *limit = num_add(top, top);
	const BIGNUM *scalar = num_add(num_mod(num_of(k), top), top);

	scalar = num_sub(scalar, num_mod(scalar, num(ref.curve->cofactor)));
	return bytes_of(ref_ladder(scalar, num_mod(num_mod(num_of(u), limit), ref.p)));
}

u8 *ref_montgomery(const u8 *k, const u8 *u)
{
	size_t len = ec_field_len(ref.curve);
	EVP_PKEY *own, *peer;
	EVP_PKEY_CTX *ctx;
	u8 *z = buffer(len);

	if (ref.nid == NID_undef)
		return montgomery_by_ladder(k, u);

	own = EVP_PKEY_new_raw_private_key(ref.nid, NULL, k, len);
	peer = EVP_PKEY_new_raw_public_key(ref.nid, NULL, u, len);
	ctx = EVP_PKEY_CTX_new(own, NULL);
	must(ctx && EVP_PKEY_derive_init(ctx) == 1 && EVP_PKEY_derive_set_peer(ctx, peer) == 1);
	if (EVP_PKEY_derive(ctx, z, &len) != 1)
		memset(z, 0, ec_field_len(ref.curve));
	ERR_clear_error();
	EVP_PKEY_CTX_free(ctx);
	EVP_PKEY_free(peer);
	EVP_PKEY_free(own);
	return z;
}
