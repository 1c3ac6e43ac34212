// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Montgomery curves above the seam: the function of RFC 7748.
 *
 * Shared secrets take the ladder.  Public keys take the comb of the prime curves
 * where the back end can add points, for u + a / 3 is the x of a Weierstrass curve.
 */
#include "ec/generic.h"
#include "ec/mul.h"

/* shift = a / 3, and the model's coefficient is 1 - a^2 / 3. */
static void montgomery_init(struct ec_group *g)
{
	struct ec_model *m = &g->model;
	u32 t[FP_MAX_WORDS] = { 3 };

	ec_init_mod_p(g);
	fp_invert(&g->p, t, t);
	fp_to_mont(&g->p, m->a, g->a);
	fp_mont_mul(&g->p, m->shift, m->a, t);
	fp_mont_mul(&g->p, m->a, m->a, m->shift);
	fp_num_from_hex_var(t, FP_MAX_WORDS, "1");
	fp_sub(&g->p, m->a, t, m->a);
}

/* The ladder's (a + 2) / 4, for a small a; then the model's coefficient. */
static void montgomery_prepare(struct ec_work *w)
{
	memset(w->num[0], 0, sizeof(w->num[0]));
	w->num[0][0] = (w->group->a[0] + 2) / 4;
	ec_load(w, w->ctx.coeff, w->num[0]);
	ec_load(w, ec_elem(w, w->ctx.coeff, 1), w->group->model.a);
}

static void montgomery_load(struct ec_work *w, void *p, const u32 *x, const u32 *y)
{
	fp_add(&w->group->p, w->num[0], x, w->group->model.shift);
	ec_load(w, p, w->num[0]);
	ec_load(w, ec_elem(w, p, 1), y);
}

/* No protocol on these curves wants v. */
static void montgomery_store(struct ec_work *w, u32 *x, u32 *y, const void *p)
{
	ec_store(w, x, p);
	fp_sub(&w->group->p, x, x, w->group->model.shift);
}

/* @k is clamped, so it has no more bits than p. */
static void montgomery_mul_x(struct ec_work *w, u32 *x, u32 *k, const u32 *px,
			     const u32 *py)
{
	ec_ladder_x(w, x, k, px, w->group->p.bits);
}

void ec_montgomery_mul_base(struct ec_work *w, u32 *x, u32 *k)
{
	const struct ec_group *g = w->group;
	unsigned int len = ec_field_len(g->curve), i;
	u32 infinite;

	if (w->impl != g->impl || !g->comb.table) {
		montgomery_mul_x(w, x, k, g->gx, NULL);
		return;
	}

	fp_num_to_be(w->ratios, k, len);
	memset(k, 0, FP_MAX_WORDS * sizeof(*k));
	fp_num_reduce_be(k, g->n.m, g->n.bits, w->ratios, len);

	/* One clamped X448 scalar is 4 n, and the ladder gives infinity as 0. */
	infinite = fp_num_is_zero(k, g->n.words);
	k[0] |= infinite & 1;
	ec_mul_base(w, k);
	ec_result(w, x, NULL);
	for (i = 0; i < g->words; i++)
		x[i] &= ~infinite;
}

const struct ec_form ec_montgomery_form = {
	.generic	= &ec_generic_montgomery,
	.init		= montgomery_init,
	.prepare	= montgomery_prepare,
	.invert		= ec_invert_mod_p,
	.load		= montgomery_load,
	.store		= montgomery_store,
	.mul_x		= montgomery_mul_x,
};
