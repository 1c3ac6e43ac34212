// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Public scalars: two interleaved width-w NAFs that share their doublings. */
#include "ec/mul.h"

/* Two tables of this width fill w->table. */
#define WIDTH		EC_WINDOW_BITS
#define POINTS		(1 << (WIDTH - 2))

/* Fill all EC_MAX_NAF digits of @naf; returns how many are significant. */
static unsigned int recode_var(s8 *naf, const u32 *k, unsigned int bits,
			       unsigned int width)
{
	unsigned int pos = 0, len = 0, carry = 0;

	memset(naf, 0, EC_MAX_NAF);
	while (pos <= bits) {
		int digit = (fp_num_bits(k, FP_MAX_WORDS, pos) & (BIT(width) - 1)) + carry;

		if (!(digit & 1)) {
			pos++;
			continue;
		}
		carry = digit >> (width - 1);
		naf[pos] = digit - (carry << width);
		len = pos + 1;
		pos += width;
	}

	/*
	 * The shorter top: 2^w - d is 2^(w - 1) + (2^(w - 1) - d), which has as
	 * many additions and one doubling less.
	 */
	if (len > width && naf[len - 1] == 1 && naf[len - 1 - width] < 0) {
		naf[len - 1 - width] += 1 << (width - 1);
		naf[--len] = 0;
		naf[len - 1] = 1;
	}
	return len;
}

/* Returns whether the sum is finite.  Unless @careful, "no" may be wrong. */
static bool sum_var(struct ec_work *w, const void *const *tables,
		    unsigned int len, bool careful)
{
	unsigned int doublings = 0, i;
	bool started = false;

	while (len--) {
		doublings += started;
		for (i = 0; i < 2; i++) {
			int digit = w->naf[i][len];
			const void *q;

			if (!digit)
				continue;
			q = ec_elem(w, tables[i], abs(digit) / 2 * 2);
			if (digit < 0) {
				ec_copy(w, w->addend, q, 2);
				ec_negate(w, w->addend, ~0U);
				q = w->addend;
			}
			ec_dbl(w, w->acc, doublings);
			doublings = 0;

			if (!started)
				ec_lift(w, w->acc, q);
			else if (careful)
				ec_add_var(w, w->acc, q);
			else
				ec_madd(w, w->acc, q);
			started = true;
		}
	}
	ec_dbl(w, w->acc, doublings);
	return started && !ec_is_zero(w, ec_elem(w, w->acc, 2));
}

bool ec_mul_double_var(struct ec_work *w, const u32 *u, const u32 *v,
		       const u32 *x, const u32 *y)
{
	const struct ec_group *g = w->group;
	const void *tables[2] = { g->odd_g, w->table };
	unsigned int g_width = EC_G_NAF_WIDTH, u_len, v_len;

	g->form->load(w, w->addend, x, y);
	g->form->odd_multiples(w, w->table, w->addend, POINTS, w->ratios);
	if (w->impl != g->impl) {
		void *odd_g = ec_elem(w, w->table, 2 * POINTS);

		g->form->load(w, w->addend, g->gx, g->gy);
		g->form->odd_multiples(w, odd_g, w->addend, POINTS, w->ratios);
		tables[0] = odd_g;
		g_width = WIDTH;
	}

	ec_pause(w);
	u_len = recode_var(w->naf[0], u, g->n.bits, g_width);
	v_len = recode_var(w->naf[1], v, g->n.bits, WIDTH);

	/*
	 * An exceptional addition makes Z zero, and it stays so.  Only crafted
	 * input gets there, so look once, at the end, and start again if need be.
	 */
	return sum_var(w, tables, max(u_len, v_len), false) ||
	       sum_var(w, tables, max(u_len, v_len), true);
}
