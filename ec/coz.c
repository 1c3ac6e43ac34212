// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * k P on a prime curve, by Hamburg's co-Z ladder.
 *
 * Its two points sum to -P, and share a Z that is never computed.  Point i is held as
 * Xi = (xi - x(P)) Z^2 and Yi = 2 yi Z^3, and the state is
 *
 *	X1, X0 - X1, Y1, Y1 - Y0, (X0 - X1)^2.
 *
 * A step doubles point 0, and subtracts it from point 1.  That is right unless either
 * result is infinity.
 */
#include "ec/mul.h"

/* The elements of w->table. */
enum { X1, X_GAP, Y1, Y_GAP, X_GAP_SQUARED, ZERO, MINUS, X_OVER, X_UNDER, Y_OVER, Y_UNDER };

static void *at(struct ec_work *w, unsigned int i)
{
	return ec_elem(w, w->table, i);
}

/* r = a + times b */
static void add_times(struct ec_work *w, void *r, const void *a, const void *b,
		      unsigned int times)
{
	ec_sub(w, at(w, MINUS), at(w, ZERO), b);
	for (; times--; a = r)
		ec_sub(w, r, a, at(w, MINUS));
}

/*
 * k and -k give the same x.  With s the smaller of them, make k the one of 2 n - s and
 * 3 n - s that has one bit more than n.  If s > 2, none of its prefixes is 0 or -1 mod n,
 * so no point is infinity; nor is it (n - 1) / 2, so the last two differ.
 *
 * Sets the masks @small[i] if s is i + 1.
 */
static void lengthen(struct ec_work *w, u32 *k, u32 *small)
{
	const struct fp_prime *n = &w->group->n;
	u32 *rest = w->num[0];
	unsigned int i;

	fp_num_sub(rest, n->m, k, FP_MAX_WORDS);
	fp_num_cswap(k, rest, fp_num_less(k, rest, n->words), n->words);
	for (i = 0; i < 2; i++) {
		fp_num_sub(rest, rest, fp_num_one, n->words);
		small[i] = fp_num_is_zero(rest, n->words);
	}
	fp_num_add(k, k, n->m, FP_MAX_WORDS);
	fp_num_cadd(k, n->m, ~fp_mask_bit(fp_num_bits(k, FP_MAX_WORDS, n->bits)), FP_MAX_WORDS);
}

/* Start from P and -2 P.  Leaves P in w->addend and 2 P in w->acc. */
static void start(struct ec_work *w, const u32 *px, const u32 *py)
{
	void *twice = w->acc, *once = w->spare;
	unsigned int i;

	w->group->form->load(w, w->addend, px, py);
	ec_lift_randomly(w, twice, w->addend);
	ec_dbl(w, twice, 1);
	ec_scale(w, once, w->addend, ec_elem(w, twice, 2));

	ec_sub(w, at(w, ZERO), once, once);
	ec_sub(w, at(w, X1), twice, once);
	ec_sub(w, at(w, X_GAP), once, twice);
	ec_field_mul(w, at(w, X_GAP_SQUARED), at(w, X_GAP), at(w, X_GAP));
	for (i = 0; i < 2; i++)
		ec_sub(w, at(w, Y1), at(w, i ? Y1 : ZERO), ec_elem(w, twice, 1));
	for (i = 0; i < 2; i++)
		ec_sub(w, at(w, Y_GAP), at(w, i ? Y_GAP : Y1), ec_elem(w, once, 1));
}

/*
 * The three points lie on a line, which meets X = 0 at the Y of P.  So y0 / y(P) is
 * Y0 (X0 - X1) over Y1 (X0 - X1) + (Y1 - Y0) X1.
 */
static void y_as_fraction(struct ec_work *w, u32 exchange)
{
	void *over = at(w, Y_OVER), *under = at(w, Y_UNDER);

	ec_field_mul(w, under, at(w, Y1), at(w, X_GAP));
	ec_field_mul(w, over, at(w, Y_GAP), at(w, X1));
	add_times(w, under, under, over, 1);

	ec_sub(w, over, at(w, Y1), at(w, Y_GAP));
	fp_num_cmov(over, at(w, Y1), exchange, w->size / 4);
	ec_field_mul(w, over, over, at(w, X_GAP));
	ec_field_mul(w, over, over, ec_elem(w, w->addend, 1));
}

/*
 * That line's slope squared is the sum of their x.  With g = 4 (X0 - X1)^2, that makes
 * (Y1 - Y0)^2 - g X0 - g X1 equal to 3 x(P) g Z^2.  This destroys the state.
 */
static void x_as_fraction(struct ec_work *w, u32 exchange)
{
	void *x0 = at(w, X_OVER), *x1 = at(w, X1), *g = at(w, X_GAP_SQUARED);
	void *under = at(w, X_UNDER);

	add_times(w, x0, x1, at(w, X_GAP), 1);
	fp_num_cswap(x0, x1, exchange, w->size / 4);
	add_times(w, g, g, g, 3);
	ec_field_mul(w, x0, x0, g);
	ec_field_mul(w, x1, x1, g);
	ec_field_mul(w, under, at(w, Y_GAP), at(w, Y_GAP));
	ec_sub(w, under, under, x0);
	ec_sub(w, under, under, x1);
	add_times(w, x0, under, x0, 3);
	ec_field_mul(w, x0, x0, w->addend);
}

/* The Z of @p is the product of the two denominators. */
static void join_fractions(struct ec_work *w, void *p)
{
	void *y = ec_elem(w, p, 1), *z = ec_elem(w, p, 2), *t = w->elem[0];

	ec_field_mul(w, z, at(w, X_UNDER), at(w, Y_UNDER));
	ec_field_mul(w, t, z, at(w, Y_UNDER));
	ec_field_mul(w, p, t, at(w, X_OVER));
	ec_field_mul(w, y, t, at(w, Y_OVER));
	ec_field_mul(w, y, y, at(w, X_UNDER));
	ec_field_mul(w, y, y, at(w, X_UNDER));
}

static void replace_result(struct ec_work *w, u32 mask)
{
	fp_num_cmov((u32 *)w->acc, (u32 *)w->spare, mask, 3 * w->size / 4);
}

void ec_mul_coz(struct ec_work *w, u32 *k, const u32 *x, const u32 *y)
{
	u32 *small = w->num[1], exchange;

	lengthen(w, k, small);
	start(w, x, y);
	exchange = ec_ladder(w, w->table, k, w->group->n.bits);
	y_as_fraction(w, exchange);
	x_as_fraction(w, exchange);

	join_fractions(w, w->spare);
	replace_result(w, ~small[1]);
	ec_lift(w, w->spare, w->addend);
	replace_result(w, small[0]);
}
