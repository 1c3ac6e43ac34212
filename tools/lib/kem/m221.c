// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * M-221 is v^2 = u^3 + A u^2 + u.  With x = u + A/3 it is y^2 = x^3 + a x + b, where
 * a = 1 - 3 (A/3)^2 and b = 2 (A/3)^3 - A/3, and libcrypto has a ladder for any such curve.
 */
#include <errno.h>
#include <openssl/ec.h>

#include "tools/lib/kem/dh.h"

#define BITS		221
#define LEN		28
#define A		117050
#define BASE_U		4
#define COFACTOR	8
#define ORDER		"421249166674228746791672110734682167926895081980396304944335052891"

struct curve {
	BN_CTX *ctx;
	BIGNUM *p, *shift, *x;
	EC_GROUP *group;
};

/* From u in curve->x.  Either y will do. */
static bool lift(const struct curve *c, EC_POINT *point)
{
	return BN_mod_add(c->x, c->x, c->shift, c->p, c->ctx) &&
	       EC_POINT_set_compressed_coordinates(c->group, point, c->x, 0, c->ctx);
}

static bool put_u(const struct curve *c, uint8_t *out, const EC_POINT *point)
{
	return EC_POINT_get_affine_coordinates(c->group, point, c->x, NULL, c->ctx) &&
	       BN_mod_sub(c->x, c->x, c->shift, c->p, c->ctx) && BN_bn2lebinpad(c->x, out, LEN) == LEN;
}

static bool set_up(struct curve *c)
{
	BIGNUM *a = BN_CTX_get(c->ctx), *b = BN_CTX_get(c->ctx);
	EC_POINT *base;
	bool ok;

	c->p = BN_CTX_get(c->ctx);
	c->shift = BN_CTX_get(c->ctx);
	c->x = BN_CTX_get(c->ctx);
	if (!(c->x && BN_set_bit(c->p, BITS) && BN_sub_word(c->p, 3) && BN_set_word(c->x, 3) &&
	      BN_mod_inverse(c->shift, c->x, c->p, c->ctx) && BN_mul_word(c->shift, A) &&
	      BN_sqr(a, c->shift, c->ctx) && BN_lshift1(b, a) && BN_sub_word(b, 1) &&
	      BN_mod_mul(b, b, c->shift, c->p, c->ctx) && BN_mul_word(a, 3) &&
	      BN_mod_sub(a, BN_value_one(), a, c->p, c->ctx)))
		return false;

	c->group = EC_GROUP_new_curve_GFp(c->p, a, b, c->ctx);
	base = c->group ? EC_POINT_new(c->group) : NULL;
	ok = base && BN_set_word(c->x, BASE_U) && lift(c, base) && BN_dec2bn(&a, ORDER) &&
	     BN_set_word(b, COFACTOR) && EC_GROUP_set_generator(c->group, base, a, b);
	EC_POINT_free(base);
	return ok;
}

static int agree(const struct curve *c, uint8_t *shared, uint8_t *own, const uint8_t *u)
{
	EC_POINT *peer = EC_POINT_new(c->group), *product = EC_POINT_new(c->group);
	BIGNUM *scalar = BN_CTX_get(c->ctx);
	int err = -EIO;

	if (!peer || !product || !scalar || !BN_lebin2bn(u, LEN, c->x) ||
	    !BN_priv_rand(scalar, BITS - 3, BN_RAND_TOP_ONE, BN_RAND_BOTTOM_ANY) ||
	    !BN_mul_word(scalar, COFACTOR))
		goto out;
	BN_set_flags(scalar, BN_FLG_CONSTTIME);

	/* A point of small order leads to infinity, which has no u. */
	if (BN_cmp(c->x, c->p) >= 0 || !lift(c, peer) ||
	    !EC_POINT_mul(c->group, product, NULL, peer, scalar, c->ctx) || !put_u(c, shared, product))
		err = -EINVAL;
	else if (EC_POINT_mul(c->group, product, scalar, NULL, NULL, c->ctx) && put_u(c, own, product))
		err = 0;
out:
	EC_POINT_clear_free(product);
	EC_POINT_free(peer);
	return err;
}

int m221_ephemeral(uint8_t *shared, uint8_t *point, const uint8_t *peer)
{
	/* Freeing it wipes its numbers. */
	struct curve c = { .ctx = BN_CTX_secure_new() };
	int err;

	if (!c.ctx)
		return -EIO;
	BN_CTX_start(c.ctx);
	err = set_up(&c) ? agree(&c, shared, point, peer) : -EIO;
	EC_GROUP_free(c.group);
	BN_CTX_end(c.ctx);
	BN_CTX_free(c.ctx);
	return err;
}
