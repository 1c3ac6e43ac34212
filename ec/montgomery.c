// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Montgomery curves above the seam: the function of RFC 7748. */
#include "ec/generic.h"
#include "ec/work.h"

/* @k is clamped, so it has no more bits than p. */
static void montgomery_mul_x(struct ec_work *w, u32 *x, u32 *k, const u32 *px,
			     const u32 *py)
{
	ec_ladder_x(w, x, k, px, w->group->p.bits);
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
	.init		= ec_init_mod_p,
	.prepare	= montgomery_prepare,
	.invert		= ec_invert_mod_p,
	.mul_x		= montgomery_mul_x,
};
