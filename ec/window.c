// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Secret scalars: signed binary digits, and fixed windows of them. */
#include "ec/mul.h"

u32 ec_recode(struct ec_work *w, u32 *k)
{
	const struct fp_prime *n = &w->group->n;
	u32 even = ~fp_mask_bit(k[0]);
	unsigned int i;

	/* Only odd numbers have such digits, and n - k is odd if k is not. */
	fp_num_sub(w->num[0], n->m, k, n->words);
	fp_num_cmov(k, w->num[0], even, n->words);

	for (i = 0; i < n->words; i++)
		k[i] = fp_num_bits(k, n->words, 32 * i + 1);
	k[(n->bits - 1) / 32] |= 1U << ((n->bits - 1) % 32);
	return even;
}

void ec_mul_window(struct ec_work *w, u32 *k, const u32 *x, const u32 *y)
{
	const struct ec_form *form = w->group->form;
	unsigned int bits = w->group->n.bits;
	unsigned int pos = (bits - 1) / EC_WINDOW_BITS * EC_WINDOW_BITS;
	u32 negate = ec_recode(w, k);

	form->load(w, w->addend, x, y);
	form->odd_multiples_var(w, w->table, w->addend, EC_WINDOW_POINTS, w->ratios);

	ec_fetch(w, w->addend, w->table, fp_num_bits(k, FP_MAX_WORDS, pos), bits - pos, negate);
	ec_lift_randomly(w, w->acc, w->addend);
	while (pos) {
		pos -= EC_WINDOW_BITS;
		ec_dbl(w, w->acc, EC_WINDOW_BITS);
		ec_fetch(w, w->addend, w->table, fp_num_bits(k, FP_MAX_WORDS, pos),
			 EC_WINDOW_BITS, negate);
		/* The last one does meet equal points: P-384 with k = 38. */
		if (pos)
			ec_madd(w, w->acc, w->addend);
		else
			ec_add_last(w);
	}
}
