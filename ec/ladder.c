// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The steps of any ladder, and the x-only ladder of Montgomery and binary curves. */
#include "ec/work.h"

#define LADDER_PRODUCTS	10

u32 ec_ladder(struct ec_work *w, void *state, const u32 *k, unsigned int bits)
{
	u32 last = 0;

	/* Rather than swap back after each step, swap where two bits differ. */
	while (bits) {
		unsigned int steps = ecc_section_spend_steps(&w->section, LADDER_PRODUCTS,
							     min(bits, 32U));
		u32 top = fp_num_bits(k, FP_MAX_WORDS, (int)bits - 32);

		w->impl->ladder(&w->ctx, state, top ^ (top >> 1 | last << 31), steps);
		last = top >> (32 - steps);
		bits -= steps;
	}
	return fp_mask_bit(last);
}

void ec_ladder_x(struct ec_work *w, const u32 *k, const u32 *px, unsigned int bits)
{
	void *x0 = w->table, *z0 = ec_elem(w, x0, 1), *x1 = ec_elem(w, x0, 2);
	void *z1 = ec_elem(w, x0, 3), *x = ec_elem(w, x0, 4);

	ec_load_factor(w, x0);
	ec_load(w, z0, fp_num_zero);
	ec_load(w, x, px);
	ec_copy(w, z1, x0, 1);
	ec_field_mul(w, x1, x, z1);
	fp_num_cswap(x0, x1, ec_ladder(w, x0, k, bits), 2 * w->size / 4);
}
