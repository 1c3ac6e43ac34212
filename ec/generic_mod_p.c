// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * The portable back end for curves over GF(p), and the reference for the others.
 * An element is a fully reduced number in Montgomery form, in an even number of
 * words.  The formulas are those of the Explicit-Formulas Database.
 */
#include "ec/generic.h"

static u32 *at(const struct ec_ctx *c, const void *base, unsigned int i)
{
	return (u32 *)base + i * ALIGN(c->p->words, 2);
}

static u32 *temp(struct ec_ctx *c, unsigned int i)
{
	return at(c, c->scratch, i);
}

static void add(struct ec_ctx *c, u32 *r, const u32 *a, const u32 *b)
{
	fp_add(c->p, r, a, b);
}

static void sub(struct ec_ctx *c, void *r, const void *a, const void *b)
{
	fp_sub(c->p, r, a, b);
}

static void mul(struct ec_ctx *c, void *r, const void *a, const void *b)
{
	fp_mont_mul(c->p, r, a, b);
}

static void load(struct ec_ctx *c, void *r, const u32 *a)
{
	fp_to_mont(c->p, r, a);
}

static void store(struct ec_ctx *c, u32 *r, const void *a)
{
	fp_from_mont(c->p, r, a);
}

/* alpha = 3 X^2 + a Z^4 */
static void tangent(struct ec_ctx *c, u32 *alpha, const u32 *x, const u32 *z, u32 *t)
{
	mul(c, t, z, z);
	if (c->curve->twin) {
		sub(c, alpha, x, t);
		add(c, t, x, t);
		mul(c, t, t, alpha);
		add(c, alpha, t, t);
	} else {
		mul(c, t, t, t);
		mul(c, alpha, t, c->coeff);
		mul(c, t, x, x);
		add(c, alpha, alpha, t);
		add(c, alpha, alpha, t);
	}
	add(c, alpha, alpha, t);
}

/* dbl-2001-b with Z = 2 Y Z: 4M + 4S on the twin, else 2S more.  Right for every input. */
static void dbl(struct ec_ctx *c, void *p, u32 count)
{
	u32 *x = at(c, p, 0), *y = at(c, p, 1), *z = at(c, p, 2);
	u32 *alpha = temp(c, 0), *beta = temp(c, 1), *t = temp(c, 2);

	while (count--) {
		tangent(c, alpha, x, z, t);
		add(c, t, y, y);
		mul(c, z, z, t);
		mul(c, y, y, t);		/* 2 Y^2 */
		add(c, t, y, y);
		mul(c, beta, x, t);		/* 4 X Y^2 */
		mul(c, t, t, y);		/* 8 Y^4 */

		mul(c, x, alpha, alpha);
		sub(c, x, x, beta);
		sub(c, x, x, beta);
		sub(c, y, beta, x);
		mul(c, y, y, alpha);
		sub(c, y, y, t);
	}
}

static void scale(struct ec_ctx *c, void *r, const void *p, const void *z)
{
	u32 *zz = temp(c, 0), *zzz = temp(c, 1);

	mul(c, zz, z, z);
	mul(c, zzz, zz, z);
	mul(c, at(c, r, 0), at(c, p, 0), zz);
	mul(c, at(c, r, 1), at(c, p, 1), zzz);
}

static void equation(struct ec_ctx *c, void *r, const void *p, const void *terms)
{
	u32 *u = temp(c, 0), *t = temp(c, 1);

	mul(c, u, p, p);
	add(c, u, u, terms);
	mul(c, u, u, p);
	add(c, u, u, at(c, terms, 1));
	mul(c, t, at(c, p, 1), at(c, p, 1));
	sub(c, r, u, t);
}

/* Meloni's co-Z addition: 5M + 2S.  Wrong for equal points. */
static void zadd(struct ec_ctx *c, void *p, void *q, void *ratio)
{
	u32 *x = at(c, p, 0), *y = at(c, p, 1), *z = at(c, p, 2);
	u32 *qx = at(c, q, 0), *qy = at(c, q, 1);
	u32 *r = temp(c, 0), *t = temp(c, 1);

	sub(c, ratio, x, qx);
	sub(c, r, y, qy);
	mul(c, z, z, ratio);

	mul(c, t, ratio, ratio);
	mul(c, qx, qx, t);
	mul(c, t, x, t);
	mul(c, x, r, r);
	sub(c, x, x, qx);
	sub(c, x, x, t);

	sub(c, t, t, qx);
	mul(c, qy, qy, t);
	sub(c, y, qx, x);
	mul(c, y, y, r);
	sub(c, y, y, qy);
}

/* Bring q to the Z of p, and add: 8M + 3S.  Wrong for equal points. */
static void madd(struct ec_ctx *c, void *p, const void *q)
{
	scale(c, temp(c, 2), q, at(c, p, 2));
	zadd(c, p, temp(c, 2), temp(c, 4));
}

/* madd-2008-s: 8M + 2S.  Wrong for equal points. */
static void tooth(struct ec_ctx *c, void *state, const void *table, u32 index)
{
	u32 *x = at(c, state, 0), *y = at(c, state, 1), *zz = at(c, state, 2);
	u32 *zzz = at(c, state, 3), *h = at(c, state, 4), *r = at(c, state, 5);
	u32 *v = temp(c, 0);

	mul(c, h, h, zz);
	sub(c, h, h, x);
	mul(c, r, r, zzz);
	sub(c, r, r, y);

	mul(c, v, h, h);
	mul(c, zz, zz, v);
	mul(c, h, h, v);
	mul(c, zzz, zzz, h);
	mul(c, v, v, x);

	mul(c, x, r, r);
	sub(c, x, x, h);
	sub(c, x, x, v);
	sub(c, x, x, v);
	sub(c, v, v, x);
	mul(c, v, v, r);
	mul(c, y, y, h);
	sub(c, y, v, y);

	ec_scan(at(c, state, 4), table, c->size, EC_TOOTH_POINTS, index);
}

/* Hamburg's co-Z ladder: 8M + 3S. */
static void coz_ladder(struct ec_ctx *c, void *state, u32 swaps, u32 count)
{
	u32 *x = at(c, state, 0), *d = at(c, state, 1), *y = at(c, state, 2);
	u32 *w = at(c, state, 3), *g = at(c, state, 4);
	u32 *a = temp(c, 0), *h = temp(c, 1), *l = temp(c, 2), *j = temp(c, 3);

	for (; count--; swaps <<= 1) {
		add(c, a, x, d);
		sub(c, h, y, w);
		fp_num_cswap(a, x, fp_mask_bit(swaps >> 31), c->p->words);
		fp_num_cswap(h, y, fp_mask_bit(swaps >> 31), c->p->words);
		mul(c, a, a, g);
		mul(c, d, x, g);
		mul(c, l, h, y);
		mul(c, h, h, h);
		mul(c, x, h, l);

		sub(c, j, a, l);
		sub(c, d, d, l);
		mul(c, d, d, h);
		mul(c, l, a, j);
		add(c, d, d, l);
		mul(c, g, d, d);

		sub(c, w, h, a);
		sub(c, w, w, j);
		mul(c, w, w, d);
		mul(c, j, j, j);
		sub(c, y, d, j);
		mul(c, y, y, h);
	}
}

static void negate(struct ec_ctx *c, void *p, u32 mask)
{
	u32 *y = at(c, p, 1), *t = temp(c, 0);

	sub(c, t, y, y);
	sub(c, t, t, y);
	fp_num_cmov(y, t, mask, c->p->words);
}

/* mladd-1987-m: 6M + 4S, for a small a. */
static void ladder(struct ec_ctx *c, void *state, u32 swaps, u32 count)
{
	u32 *x0 = at(c, state, 0), *z0 = at(c, state, 1);
	u32 *x1 = at(c, state, 2), *z1 = at(c, state, 3);
	u32 *a = temp(c, 0), *b = temp(c, 1), *t = temp(c, 2), *u = temp(c, 3);
	u32 *a24 = temp(c, 4);

	fp_num_from_hex_var(a24, c->p->words, c->curve->a);
	a24[0] = (a24[0] + 2) / 4;
	load(c, a24, a24);
	for (; count--; swaps <<= 1) {
		fp_num_cswap(x0, x1, fp_mask_bit(swaps >> 31), x1 - x0);
		add(c, a, x0, z0);
		sub(c, b, x0, z0);

		sub(c, t, x1, z1);
		add(c, u, x1, z1);
		mul(c, t, t, a);
		mul(c, u, u, b);
		add(c, x1, t, u);
		sub(c, z1, t, u);
		mul(c, x1, x1, x1);
		mul(c, z1, z1, z1);
		mul(c, z1, z1, at(c, state, 4));

		mul(c, a, a, a);
		mul(c, b, b, b);
		mul(c, x0, a, b);
		sub(c, a, a, b);
		mul(c, t, a, a24);
		add(c, t, t, b);
		mul(c, z0, a, t);
	}
}

static void sqr(struct ec_ctx *c, void *r, const void *a, u32 count)
{
	for (; count--; a = r)
		mul(c, r, a, a);
}

static void edwards_scale(struct ec_ctx *c, void *r, const void *p, const void *z)
{
	mul(c, temp(c, 0), p, z);
	mul(c, at(c, r, 1), at(c, p, 1), z);
	memcpy(r, temp(c, 0), c->size);
}

static void edwards_equation(struct ec_ctx *c, void *r, const void *p, const void *terms)
{
	u32 *yy = temp(c, 0), *xx = temp(c, 1), *zz = temp(c, 2), *tt = temp(c, 3);
	unsigned int i;

	for (i = 0; i < 4; i++)
		mul(c, temp(c, i), at(c, p, i), at(c, p, i));
	mul(c, tt, tt, at(c, terms, 1));
	add(c, zz, zz, tt);
	add(c, zz, zz, xx);
	sub(c, r, zz, yy);
}

/* Make @p the point (e / g, h / f), of the first four temporaries. */
static void edwards_finish(struct ec_ctx *c, void *p)
{
	const u32 *e = temp(c, 0), *f = temp(c, 1), *g = temp(c, 2), *h = temp(c, 3);

	mul(c, at(c, p, 0), g, h);
	mul(c, at(c, p, 1), e, f);
	mul(c, at(c, p, 2), f, g);
	mul(c, at(c, p, 3), e, h);
}

/* dbl-2008-hwcd: 4M + 4S. */
static void edwards_dbl(struct ec_ctx *c, void *p, u32 count)
{
	u32 *e = temp(c, 0), *f = temp(c, 1), *g = temp(c, 2), *h = temp(c, 3);
	u32 *y = at(c, p, 0), *x = at(c, p, 1), *z = at(c, p, 2);

	while (count--) {
		mul(c, e, x, y);
		add(c, e, e, e);
		mul(c, x, x, x);
		mul(c, y, y, y);
		sub(c, g, y, x);
		add(c, h, y, x);
		mul(c, f, z, z);
		add(c, f, f, f);
		sub(c, f, f, g);
		edwards_finish(c, p);
	}
}

/* madd-2008-hwcd-4, making its own qx qy: 8M.  Wrong for equal points. */
static void edwards_madd(struct ec_ctx *c, void *p, const void *q)
{
	u32 *e = temp(c, 0), *f = temp(c, 1), *g = temp(c, 2), *h = temp(c, 3);
	u32 *y = at(c, p, 0), *x = at(c, p, 1), *z = at(c, p, 2), *t = at(c, p, 3);
	const u32 *qy = q, *qx = at(c, q, 1);

	sub(c, e, y, x);
	add(c, f, qy, qx);
	mul(c, e, e, f);
	add(c, h, y, x);
	sub(c, f, qy, qx);
	mul(c, h, h, f);
	sub(c, f, h, e);
	add(c, g, h, e);

	mul(c, e, qx, qy);
	mul(c, z, z, e);
	add(c, z, z, z);
	add(c, t, t, t);
	add(c, e, t, z);
	sub(c, h, t, z);
	edwards_finish(c, p);
}

const struct ec_impl ec_generic_prime = {
	.name		= "portable",
	.level		= ECC_GENERIC,
	.load		= load,
	.store		= store,
	.mul		= mul,
	.sub		= sub,
	.dbl		= dbl,
	.madd		= madd,
	.scale		= scale,
	.negate		= negate,
	.equation	= equation,
	.tooth		= tooth,
	.zadd		= zadd,
	.ladder		= coz_ladder,
};

const struct ec_impl ec_generic_montgomery = {
	.name		= "portable",
	.level		= ECC_GENERIC,
	.load		= load,
	.store		= store,
	.mul		= mul,
	.sub		= sub,
	.sqr		= sqr,
	.dbl		= edwards_dbl,
	.madd		= edwards_madd,
	.scale		= edwards_scale,
	.negate		= negate,
	.equation	= edwards_equation,
	.ladder		= ladder,
};
