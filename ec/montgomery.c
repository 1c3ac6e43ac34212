// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Montgomery curves above the seam: the function of RFC 7748. */
#include "ec/generic.h"
#include "ec/work.h"

/* @k is clamped, so it has no more bits than p. */
static void montgomery_mul_x(struct ec_work *w, u32 *x, u32 *k, const u32 *px,
			     const u32 *py)
{
	static const u32 zero[FP_MAX_WORDS];
	void *x0 = w->table, *z0 = ec_elem(w, x0, 1), *x1 = ec_elem(w, x0, 2);

	ec_copy(w, x0, w->one, 1);
	ec_load(w, z0, zero);
	ec_load(w, x1, px);
	ec_copy(w, ec_elem(w, x0, 3), w->one, 1);
	ec_copy(w, ec_elem(w, x0, 4), x1, 1);
	ec_ladder(w, x0, k, w->group->p.bits);

	ec_invert_mod_p(w, z0, z0);
	ec_mul(w, x0, x0, z0);
	ec_store(w, x, x0);
	ec_pause(w);
}

/* The ladder's constant, (a + 2) / 4; a is small. */
static void montgomery_prepare(struct ec_work *w)
{
	memset(w->num[0], 0, sizeof(w->num[0]));
	w->num[0][0] = (w->group->a[0] + 2) / 4;
	ec_load(w, w->ctx.coeff, w->num[0]);
}

const struct ec_form ec_montgomery_form = {
	.generic	= &ec_generic_mod_p,
	.prepare	= montgomery_prepare,
	.invert		= ec_invert_mod_p,
	.mul_x		= montgomery_mul_x,
};
