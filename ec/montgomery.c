// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Montgomery curves above the seam: the function of RFC 7748.
 *
 * Shared secrets take the ladder.  Public keys take the comb where the back end
 * can add points.  It does so on the twisted Edwards curve whose points are
 * y = (u - 1) / (u + 1) and x = root u / v, where root^2 = -(a + 2):
 * -x^2 + y^2 = 1 + d x^2 y^2, with d = (2 - a) / (2 + a).
 */
#include "ec/generic.h"
#include "ec/mul.h"

static void montgomery_init(struct ec_group *g)
{
	u32 two[FP_MAX_WORDS] = { 2 };

	ec_init_mod_p(g);
	fp_sub(&g->p, g->b, two, g->a);
	fp_add(&g->p, two, two, g->a);
	fp_divide_var(&g->p, g->b, g->b, two);
}

static void montgomery_load(struct ec_work *w, void *p, const u32 *u, const u32 *v)
{
	const struct fp_prime *f = &w->group->p;
	u32 *y = w->num[0], *x = w->num[1];

	ec_pause(w);
	fp_sub(f, y, u, fp_num_one);
	fp_add(f, x, u, fp_num_one);
	fp_divide(f, y, y, x);

	fp_num_from_hex_var(x, FP_MAX_WORDS, w->group->curve->root);
	fp_to_mont(f, x, x);
	fp_mont_mul(f, x, x, u);
	fp_divide(f, x, x, v);

	ec_load(w, p, y);
	ec_load(w, ec_elem(w, p, 1), x);
}

/*
 * Adding p twice costs no more than making 2 p affine would.  Each entry is scaled by the
 * Zs before it, so that one inversion serves all.  Only a p of small order meets an
 * exception, and then all entries but the first are (0, 0), as is any sum with them.
 */
static void montgomery_odd_multiples_var(struct ec_work *w, void *table, const void *p,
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
		ec_field_mul(w, all, all, z);
		ec_copy(w, ec_elem(w, zs, i), z, 1);
	}

	ec_invert_mod_p_var(w, all, all);
	while (--i) {
		ec_scale(w, ec_elem(w, table, 2 * i), ec_elem(w, table, 2 * i), all);
		ec_field_mul(w, all, all, ec_elem(w, zs, i));
	}
}

/* @k is clamped, so it has no more bits than p. */
static bool montgomery_mul_x(struct ec_work *w, u32 *x, u32 *k, const u32 *px,
			     const u32 *py)
{
	ec_ladder_x(w, k, px, w->group->p.bits);
	ec_divide_mod_p(w, x, w->table, ec_elem(w, w->table, 1));
	return true;
}

bool ec_montgomery_mul_base(struct ec_work *w, u32 *x, u32 *k)
{
	const struct ec_group *g = w->group;
	unsigned int len = ec_field_len(g->curve);
	u32 *y = w->num[0], *z = w->num[1], sound;

	if (w->impl != g->impl || !g->comb.table)
		return montgomery_mul_x(w, x, k, g->gx, NULL);

	fp_num_to_be(w->ratios, k, len);
	memset(k, 0, FP_MAX_WORDS * sizeof(*k));
	fp_num_reduce_be(k, g->n.m, g->n.bits, w->ratios, len);

	/*
	 * u = (Z + Y) / (Z - Y).  One clamped X448 scalar is 4 n.  The comb takes
	 * 0 as n, which gives Y = Z, and so the ladder's 0 for infinity.
	 */
	ec_mul_base(w, k);
	sound = ec_on_curve_mod_p(w, w->acc);
	ec_store(w, y, w->acc);
	ec_store(w, z, ec_elem(w, w->acc, 2));
	ec_pause(w);
	fp_add(&g->p, x, z, y);
	fp_sub(&g->p, z, z, y);
	fp_divide(&g->p, x, x, z);
	/* Only a fault fails this, whatever the scalar. */
	return fp_declassify(sound);
}

const struct ec_form ec_montgomery_form = {
	.generic	= &ec_generic_montgomery,
	.extended	= true,
	.init		= montgomery_init,
	.invert		= ec_invert_mod_p,
	.load		= montgomery_load,
	.odd_multiples_var = montgomery_odd_multiples_var,
	.mul_x		= montgomery_mul_x,
};
