// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Whole point operations, made of the incomplete formulas of a back end. */
#include "ec/mul.h"

void ec_lift(struct ec_work *w, void *p, const void *q)
{
	ec_copy(w, p, q, 2);
	ec_copy(w, ec_elem(w, p, 2), w->one, 1);
	if (w->group->form->extended)
		ec_field_mul(w, ec_elem(w, p, 3), p, ec_elem(w, p, 1));
}

void ec_lift_randomly(struct ec_work *w, void *p, const void *q)
{
	void *z = ec_elem(w, p, 2);

	ec_load_factor(w, z);
	ec_scale(w, p, q, z);
	if (w->group->form->extended)
		ec_field_mul(w, ec_elem(w, p, 3), p, ec_elem(w, q, 1));
}

void ec_add_last(struct ec_work *w)
{
	ec_lift(w, w->spare, w->addend);
	ec_dbl(w, w->spare, 1);
	ec_madd(w, w->acc, w->addend);
	fp_num_cmov((u32 *)w->acc, (u32 *)w->spare,
		    ec_is_zero(w, ec_elem(w, w->acc, 2)), w->coords * w->size / 4);
}

void ec_add_var(struct ec_work *w, void *p, const void *q)
{
	void *z = ec_elem(w, p, 2);

	if (ec_is_zero(w, z)) {
		ec_lift(w, p, q);
		return;
	}

	/* The formula is right about opposite points, but not about equal ones. */
	ec_scale(w, w->spare, q, z);
	if (ec_equal(w, p, w->spare) &&
	    ec_equal(w, ec_elem(w, p, 1), ec_elem(w, w->spare, 1)))
		ec_dbl(w, p, 1);
	else
		ec_madd(w, p, q);
}

void ec_normalize(struct ec_work *w, void *out, const void *in, unsigned int count)
{
	void *all = w->elem[0], *one = w->elem[1];
	unsigned int i;

	/* Until its turn comes, out[i] holds the product of the Zs before it. */
	ec_copy(w, all, ec_elem(w, in, 2), 1);
	for (i = 1; i < count; i++) {
		ec_copy(w, ec_elem(w, out, 2 * i), all, 1);
		ec_field_mul(w, all, all, ec_elem(w, ec_point(w, in, i), 2));
	}
	w->group->form->invert(w, all, all);
	while (--i) {
		ec_field_mul(w, one, all, ec_elem(w, out, 2 * i));
		ec_field_mul(w, all, all, ec_elem(w, ec_point(w, in, i), 2));
		ec_scale(w, ec_elem(w, out, 2 * i), ec_point(w, in, i), one);
	}
	ec_scale(w, out, in, all);
}

bool ec_result(struct ec_work *w, u32 *x, u32 *y)
{
	u32 sound;

	ec_leave_twin(w, ec_elem(w, w->acc, 2));
	ec_normalize(w, w->addend, w->acc, 1);
	w->group->form->store(w, x, y, w->addend);
	sound = w->group->form->on_curve(w, w->addend);
	ec_pause(w);
	/* Only a fault fails this, whatever the scalar. */
	return fp_declassify(sound);
}
