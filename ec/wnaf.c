// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Public scalars: two interleaved width-w NAFs that share their doublings. */
#include "ec/mul.h"

/* Two tables of this width fill w->table. */
#define WIDTH		EC_WINDOW_BITS
#define POINTS		(1 << (WIDTH - 2))

/*
 * List the digits of @k that are not zero, lowest first, behind one at place -1 that
 * ends every walk down.  Returns the highest.
 */
static const struct ec_digit *recode_var(struct ec_digit *top, const u32 *k, unsigned int bits,
					 unsigned int width)
{
	unsigned int pos = 0, carry = 0;

	*top = (struct ec_digit){ -1, 0 };
	while (pos <= bits) {
		u32 window = fp_num_bits(k, FP_MAX_WORDS, pos);
		unsigned int skip = __ffs((window ^ -carry) | BIT(16));
		int digit = (window >> skip & (BIT(width) - 1)) + carry;

		pos += skip;
		if (!(digit & 1))
			continue;
		carry = digit >> (width - 1);
		*++top = (struct ec_digit){ pos, digit - (carry << width) };
		pos += width;
	}

	/*
	 * The shorter top: 2^w - d is 2^(w - 1) + (2^(w - 1) - d), which has as
	 * many additions and one doubling less.
	 */
	if (top->value == 1 && top[-1].value < 0 && top[-1].place + width == top->place) {
		top[-1].value += 1 << (width - 1);
		top->place--;
	}
	return top;
}

/*
 * Returns whether the sum is finite.  Unless @careful, "no" may be wrong.  Where it can,
 * this turns the sum's sign to suit a digit, which saves a copy of the table's entry.
 */
static bool sum_var(struct ec_work *w, const void *const *tables,
		    const struct ec_digit *const *tops, bool careful)
{
	const struct ec_digit *next[2] = { tops[0], tops[1] };
	bool turns = w->group->curve->kind == EC_PRIME, turned = false;
	int place = -1;

	for (;;) {
		unsigned int i = next[1]->place > next[0]->place;
		const struct ec_digit *digit = next[i]--;
		const void *q;

		if (digit->place < 0)
			break;
		q = ec_elem(w, tables[i], abs(digit->value) - 1);
		if (turns && turned != (digit->value < 0)) {
			if (place >= 0)
				ec_negate(w, w->acc, ~0U);
			turned = !turned;
		} else if (!turns && digit->value < 0) {
			ec_copy(w, w->addend, q, 2);
			ec_negate(w, w->addend, ~0U);
			q = w->addend;
		}
		if (place < 0) {
			ec_lift(w, w->acc, q);
		} else {
			ec_dbl(w, w->acc, place - digit->place);
			if (careful)
				ec_add_var(w, w->acc, q);
			else
				ec_madd(w, w->acc, q);
		}
		place = digit->place;
	}
	if (place < 0)
		return false;
	if (turned)
		ec_negate(w, w->acc, ~0U);
	ec_dbl(w, w->acc, place);
	return !ec_is_zero(w, ec_elem(w, w->acc, 2));
}

static bool mul_pair_var(struct ec_work *w, const u32 *u, const void *odd_g, unsigned int width,
			 const u32 *v, bool retry)
{
	const struct ec_group *g = w->group;
	const void *tables[2] = { odd_g, w->table };
	const struct ec_digit *tops[2];

	g->form->odd_multiples_var(w, w->table, w->addend, POINTS, w->ratios);
	if (w->impl != g->impl) {
		void *native = ec_elem(w, w->table, 2 * POINTS);

		g->form->load(w, w->addend, g->gx, g->gy);
		g->form->odd_multiples_var(w, native, w->addend, POINTS, w->ratios);
		tables[0] = native;
		width = WIDTH;
	}

	ec_pause(w);
	tops[0] = recode_var(w->naf[0], u, g->n.bits, width);
	tops[1] = recode_var(w->naf[1], v, g->n.bits, WIDTH);

	/*
	 * An exceptional addition makes Z zero, and it stays so.  Only crafted
	 * input gets there, so look once, at the end, and start again if need be.
	 */
	return sum_var(w, tables, tops, false) || (retry && sum_var(w, tables, tops, true));
}

bool ec_mul_pair_var(struct ec_work *w, const u32 *u, const void *odd_g, unsigned int width,
		     const u32 *v)
{
	return mul_pair_var(w, u, odd_g, width, v, false);
}

bool ec_mul_double_var(struct ec_work *w, const u32 *u, const u32 *v,
		       const u32 *x, const u32 *y)
{
	const struct ec_group *g = w->group;

	g->form->load(w, w->addend, x, y);
	return mul_pair_var(w, u, g->odd_g, g->naf_width, v, true);
}
