// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Prime curves, y^2 = x^3 + ax + b, above the seam.
 *
 * Doubling is cheaper where a is -3.  So a point moves to the curve's twin when it is
 * loaded, and comes back through ec_leave_twin().
 */
#include "ec/generic.h"
#include "ec/mul.h"

static void prime_init(struct ec_group *g)
{
	ec_init_mod_p(g);
	fp_num_from_hex_var(g->twin, FP_MAX_WORDS, g->curve->twin ?: "");
	g->on_twin = g->curve->twin && !fp_num_equal(g->twin, fp_num_one, g->words);
}

static void prime_prepare(struct ec_work *w)
{
	const struct ec_group *g = w->group;

	if (g->on_twin)
		ec_load(w, w->ctx.coeff, g->twin);
	else if (!g->curve->twin)
		ec_load(w, w->ctx.coeff, g->a);
}

static void prime_load(struct ec_work *w, void *p, const u32 *x, const u32 *y)
{
	ec_load(w, p, x);
	ec_load(w, ec_elem(w, p, 1), y);
	if (w->group->on_twin)
		ec_scale(w, p, p, w->ctx.coeff);
}

static void prime_store(struct ec_work *w, u32 *x, u32 *y, const void *p)
{
	ec_store(w, x, p);
	if (y)
		ec_store(w, y, ec_elem(w, p, 1));
}

/* The cofactor is 1, so every point on the curve has order n. */
static bool prime_is_valid_var(struct ec_work *w, const u32 *x, const u32 *y)
{
	const struct fp_prime *p = &w->group->p;

	if (!fp_num_less(x, p->m, p->words) || !fp_num_less(y, p->m, p->words))
		return false;
	ec_load(w, w->spare, x);
	ec_load(w, ec_elem(w, w->spare, 1), y);
	return ec_on_curve_mod_p(w, w->spare);
}

/*
 * Keep adding 2 p, which the co-Z addition holds at the Z of the sum.  The ratios
 * then lead from the inverse of the last Z to those of all the others.
 */
static void prime_odd_multiples_var(struct ec_work *w, void *table, const void *p,
				    unsigned int count, void *ratios)
{
	void *sum = w->acc, *twice = w->spare, *z = ec_elem(w, sum, 2);
	unsigned int i;

	ec_copy(w, table, p, 2);
	ec_lift(w, twice, p);
	ec_dbl(w, twice, 1);
	ec_copy(w, z, ec_elem(w, twice, 2), 1);
	ec_scale(w, sum, p, z);
	for (i = 1; i < count; i++) {
		ec_zadd(w, sum, twice, ec_elem(w, ratios, i));
		ec_copy(w, ec_elem(w, table, 2 * i), sum, 2);
	}

	ec_invert_mod_p_var(w, z, z);
	while (--i) {
		ec_scale(w, ec_elem(w, table, 2 * i), ec_elem(w, table, 2 * i), z);
		if (i > 1)
			ec_field_mul(w, z, z, ec_elem(w, ratios, i));
	}
}

static bool prime_mul_x(struct ec_work *w, u32 *x, u32 *k, const u32 *px,
			const u32 *py)
{
	if (w->impl->ladder && !fp_num_is_zero(px, w->group->words))
		ec_mul_coz(w, k, px, py);
	else
		ec_mul_window(w, k, px, py);
	return ec_result(w, x, NULL);
}

/* Try each r + i n below p against X / Z^2, which saves an inversion. */
static bool prime_x_is_var(struct ec_work *w, const void *p, const u32 *r)
{
	const struct ec_group *g = w->group;
	void *zz = w->elem[0], *t = w->elem[1];
	u32 x[FP_MAX_WORDS];

	ec_copy(w, zz, ec_elem(w, p, 2), 1);
	ec_leave_twin(w, zz);
	ec_field_mul(w, zz, zz, zz);
	memcpy(x, r, sizeof(x));
	for (; fp_num_less(x, g->p.m, FP_MAX_WORDS); fp_num_add(x, x, g->n.m, FP_MAX_WORDS)) {
		ec_load(w, t, x);
		ec_field_mul(w, t, t, zz);
		ec_sub(w, t, t, p);
		if (ec_is_zero(w, t))
			return true;
	}
	return false;
}

const struct ec_form ec_prime_form = {
	.generic	= &ec_generic_prime,
	.init		= prime_init,
	.prepare	= prime_prepare,
	.invert		= ec_invert_mod_p,
	.is_valid_var	= prime_is_valid_var,
	.on_curve	= ec_on_curve_mod_p,
	.load		= prime_load,
	.store		= prime_store,
	.odd_multiples_var = prime_odd_multiples_var,
	.mul_x		= prime_mul_x,
	.x_is_var	= prime_x_is_var,
};
