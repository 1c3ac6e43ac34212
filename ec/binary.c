// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Binary curves, y^2 + xy = x^3 + ax^2 + b, above the seam. */
#include "ec/binary.h"
#include "ec/generic.h"
#include "ec/mul.h"

/* So many squarings make one call, and two count as one product. */
#define SQUARINGS	32U

static void add(struct ec_work *w, void *r, const void *a, const void *b)
{
	fp_binary_add(r, a, b, w->size / 4);
}

/* r = a^(2^count), for @count > 0. */
static void sqr(struct ec_work *w, void *r, const void *a, unsigned int count)
{
	for (; count; a = r) {
		unsigned int steps = min(count, SQUARINGS);

		ec_spend(w, steps / 2 + 1);
		w->impl->sqr(&w->ctx, r, a, steps);
		count -= steps;
	}
}

/*
 * r = the product, or else the sum, of a^(2^i) for i < @count, by Itoh and Tsujii's
 * chain: the first 2 k terms are the first k and their 2^k-th power.  Uses w->spare.
 */
static void conjugates(struct ec_work *w, void *r, const void *a,
		       unsigned int count, bool product)
{
	void *first = w->spare, *t = ec_elem(w, first, 1);
	unsigned int shift = fls(count) - 1, done = 1;

	ec_copy(w, first, a, 1);
	ec_copy(w, r, first, 1);
	while (done < count) {
		bool one_more = done < count >> shift;
		unsigned int step = one_more ? 1 : done;

		sqr(w, t, r, step);
		if (product)
			ec_field_mul(w, r, t, one_more ? first : r);
		else
			add(w, r, t, one_more ? first : r);
		done += step;
		shift -= !one_more;
	}
}

/* a^(2^m - 2) */
static void binary_invert(struct ec_work *w, void *r, const void *a)
{
	conjugates(w, r, a, w->group->binary.f.bits - 1, true);
	sqr(w, r, r, 1);
}

static bool in_range_var(const struct ec_group *g, const u32 *a)
{
	return !fp_num_bits(a, g->words, g->binary.f.bits);
}

/*
 * The points of order n are those that can be halved as often as 2 divides the
 * cofactor.  (x, y) has a half if Tr(x) = Tr(a).  If a is 0, that half has one in
 * turn if Tr(y + x h) = 0, where h^2 + h = x.
 *
 * The half-trace, the sum of x^(2^i) over even i < m, is such an h.  Since
 * Tr(x x^(2^i)) = Tr(x x^(2^(m - i))), the sum over all i < m / 2 gives the same
 * trace for half the squarings.
 */
static bool binary_is_valid_var(struct ec_work *w, const u32 *px, const u32 *py)
{
	const struct ec_group *g = w->group;
	const struct fp_binary *f = &g->binary.f;
	void *x = w->addend, *y = ec_elem(w, x, 1), *t = w->elem[0], *u = w->elem[1];

	if (!in_range_var(g, px) || !in_range_var(g, py) ||
	    fp_binary_trace(f, px) != fp_binary_trace(f, g->a))
		return false;

	/* ((x + a) x + y) x + y^2 = b */
	ec_load(w, x, px);
	ec_load(w, y, py);
	ec_load(w, t, g->a);
	add(w, t, t, x);
	ec_field_mul(w, t, t, x);
	add(w, t, t, y);
	ec_field_mul(w, t, t, x);
	sqr(w, u, y, 1);
	add(w, t, t, u);
	ec_store(w, w->num[0], t);
	if (!fp_num_equal(w->num[0], g->b, g->words))
		return false;
	if (g->curve->cofactor == 2)
		return true;

	conjugates(w, t, x, (f->bits + 1) / 2, false);
	ec_field_mul(w, t, t, x);
	add(w, t, t, y);
	ec_store(w, w->num[0], t);
	return !fp_binary_trace(f, w->num[0]);
}

/* (lambda^2 + lambda + a) x^2 = x^4 + b, with the constants of ec/binary.h */
static u32 binary_on_curve(struct ec_work *w, const void *p)
{
	const u32 *root_b = (u32 *)w->ctx.coeff, *a = ec_elem(w, root_b, 1);
	u32 *t = (u32 *)w->elem[0], *u = (u32 *)w->elem[1];
	const void *x = p, *lambda = ec_elem(w, p, 1);

	sqr(w, t, lambda, 1);
	add(w, t, t, lambda);
	t[0] ^= a[0] & 1;
	sqr(w, u, x, 1);
	ec_field_mul(w, t, t, u);
	add(w, u, x, root_b);
	sqr(w, u, u, 2);
	add(w, t, t, u);
	return ec_is_zero(w, t);
}

static void binary_load(struct ec_work *w, void *p, const u32 *x, const u32 *y)
{
	void *lambda = ec_elem(w, p, 1), *t = w->elem[0];

	ec_load(w, p, x);
	ec_load(w, lambda, y);
	binary_invert(w, t, p);
	ec_field_mul(w, lambda, lambda, t);
	add(w, lambda, lambda, p);
	ec_load(w, t, w->group->binary.shear);
	add(w, lambda, lambda, t);
}

static void binary_store(struct ec_work *w, u32 *x, u32 *y, const void *p)
{
	void *t = w->elem[0];

	ec_store(w, x, p);
	if (!y)
		return;
	ec_load(w, t, w->group->binary.shear);
	add(w, t, t, ec_elem(w, p, 1));
	add(w, t, t, p);
	ec_field_mul(w, t, t, p);
	ec_store(w, y, t);
}

/*
 * Adding p twice costs less than making 2 p affine.  Each entry is scaled by the
 * product of the Zs before it, so the inverse of that up to its own Z finishes it.
 */
static void binary_odd_multiples(struct ec_work *w, void *table, const void *p,
				 unsigned int count, void *zs)
{
	void *sum = w->acc, *z = ec_elem(w, sum, 2), *all = w->elem[0];
	unsigned int i;

	ec_copy(w, table, p, 2);
	ec_copy(w, all, w->one, 1);
	ec_lift(w, sum, p);
	for (i = 1; i < count; i++) {
		if (i == 1)
			ec_dbl(w, sum, 1);
		else
			ec_madd(w, sum, p);
		ec_madd(w, sum, p);
		ec_scale(w, ec_elem(w, table, 2 * i), sum, all);
		ec_copy(w, ec_elem(w, zs, i), z, 1);
		ec_field_mul(w, all, all, z);
	}

	binary_invert(w, all, all);
	while (--i) {
		ec_scale(w, ec_elem(w, table, 2 * i), ec_elem(w, table, 2 * i), all);
		ec_field_mul(w, all, all, ec_elem(w, zs, i));
	}
}

/* The ladder's step is right about infinity, so it can start there. */
static bool binary_mul_x(struct ec_work *w, u32 *x, u32 *k, const u32 *px,
			 const u32 *py)
{
	void *z = ec_elem(w, w->table, 1);

	ec_ladder_x(w, k, px, w->group->n.bits);
	binary_invert(w, z, z);
	ec_field_mul(w, z, z, w->table);
	ec_store(w, x, z);
	ec_pause(w);
	return true;
}

/* Try each r + i n below 2^m against X / Z, which saves an inversion. */
static bool binary_x_is_var(struct ec_work *w, const void *p, const u32 *r)
{
	const struct ec_group *g = w->group;
	void *t = w->elem[0];
	u32 x[FP_MAX_WORDS];

	memcpy(x, r, sizeof(x));
	for (; in_range_var(g, x); fp_num_add(x, x, g->n.m, FP_MAX_WORDS)) {
		ec_load(w, t, x);
		ec_field_mul(w, t, t, ec_elem(w, p, 2));
		if (ec_equal(w, t, p))
			return true;
	}
	return false;
}

/* The fourth root is b^(2^(m - 2)), and the shear is the half-trace of a. */
static void binary_init(struct ec_group *g)
{
	struct ec_binary *c = &g->binary;
	u32 scratch[FP_BINARY_SQR_SCRATCH];
	unsigned int i;

	fp_binary_init_var(&c->f, g->curve->p);
	memcpy(c->root_b, g->b, sizeof(c->root_b));
	memcpy(c->shear, g->a, sizeof(c->shear));
	for (i = 1; i < c->f.bits; i++) {
		if (i > 1)
			fp_binary_sqr(&c->f, c->root_b, c->root_b, scratch);
		fp_binary_sqr(&c->f, c->shear, c->shear, scratch);
		if (i % 2 == 0)
			fp_binary_add(c->shear, c->shear, g->a, c->f.words);
	}
	c->koblitz = !strcmp(g->curve->b, "1");
}

static void binary_prepare(struct ec_work *w)
{
	const struct ec_group *g = w->group;

	ec_load(w, w->ctx.coeff, g->binary.root_b);
	memset(ec_elem(w, w->ctx.coeff, 1),
	       fp_binary_trace(&g->binary.f, g->a) ? 0xff : 0, w->size);
	w->ctx.koblitz = g->binary.koblitz;
}

const struct ec_form ec_binary_form = {
	.generic	= &ec_generic_binary,
	.init		= binary_init,
	.prepare	= binary_prepare,
	.invert		= binary_invert,
	.is_valid_var	= binary_is_valid_var,
	.on_curve	= binary_on_curve,
	.load		= binary_load,
	.store		= binary_store,
	.odd_multiples_var = binary_odd_multiples,
	.mul_x		= binary_mul_x,
	.x_is_var	= binary_x_is_var,
};
