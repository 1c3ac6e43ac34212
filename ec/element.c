// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* What takes more than one call across the seam, on elements and on points. */
#include "ec/work.h"

#define DBL_PRODUCTS	8

void ec_load_factor(struct ec_work *w, void *r)
{
	u64 rest = w->factor;
	u32 *words = r;
	unsigned int i;

	for (i = 0; i < w->size / 4; i++, rest >>= EC_SMALL_BITS)
		words[i] = rest & (BIT(EC_SMALL_BITS) - 1);
}

void ec_load_terms(struct ec_work *w, void *r)
{
	const struct ec_group *g = w->group;

	if (w->impl == g->impl) {
		ec_copy(w, r, g->terms, 2);
	} else {
		ec_load(w, r, g->a);
		ec_load(w, ec_elem(w, r, 1), g->b);
	}
}

u32 ec_on_curve_mod_p(struct ec_work *w, const void *p)
{
	ec_load_terms(w, w->ratios);
	ec_spend(w, 5);
	w->impl->equation(&w->ctx, w->elem[0], p, w->ratios);
	return ec_is_zero(w, w->elem[0]);
}

u32 ec_is_zero(struct ec_work *w, const void *a)
{
	ec_store(w, w->num[0], a);
	return fp_num_is_zero(w->num[0], w->group->words);
}

u32 ec_equal(struct ec_work *w, const void *a, const void *b)
{
	ec_store(w, w->num[0], a);
	ec_store(w, w->num[1], b);
	return fp_num_equal(w->num[0], w->num[1], w->group->words);
}

void ec_divide_mod_p(struct ec_work *w, u32 *r, const void *a, const void *b)
{
	ec_store(w, w->num[0], a);
	ec_store(w, w->num[1], b);
	ec_pause(w);
	fp_divide(&w->group->p, r, w->num[0], w->num[1]);
}

void ec_invert_mod_p(struct ec_work *w, void *r, const void *a)
{
	ec_store(w, w->num[0], a);
	ec_pause(w);
	fp_invert(&w->group->p, w->num[0], w->num[0]);
	ec_load(w, r, w->num[0]);
}

void ec_invert_mod_p_var(struct ec_work *w, void *r, const void *a)
{
	ec_store(w, w->num[0], a);
	ec_pause(w);
	fp_divide_var(&w->group->p, w->num[0], fp_num_one, w->num[0]);
	ec_load(w, r, w->num[0]);
}

void ec_dbl(struct ec_work *w, void *p, unsigned int count)
{
	while (count) {
		unsigned int steps = ecc_section_spend_steps(&w->section, DBL_PRODUCTS, count);

		w->impl->dbl(&w->ctx, p, steps);
		count -= steps;
	}
}

void ec_scan(void *r, const void *table, unsigned int size, unsigned int count, u32 index)
{
	unsigned int longs = 2 * size / sizeof(long), i, j;
	const unsigned long *entry = table;
	unsigned long *kept = r;

	memset(r, 0, 2 * size);
	for (i = 0; i < count; i++, entry += longs) {
		unsigned long mask = (s32)fp_mask_zero(i ^ index);

		for (j = 0; j < longs; j += 2) {
			kept[j] |= entry[j] & mask;
			kept[j + 1] |= entry[j + 1] & mask;
		}
	}
}
