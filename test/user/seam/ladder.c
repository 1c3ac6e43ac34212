// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The ladders. */
#include "test/user/seam/seam.h"

/*
 * A step of the co-Z ladder, by the chord and the tangent.  With Z = 1 the points are
 * (X, Y / 2), on the curve y^2 = x^3 + a2 x^2 + a4 x + a6 that meets their line at x = 0.
 */
static bool model_coz(const BIGNUM *v[5], bool exchange)
{
	const BIGNUM *x[] = { f_add(v[0], v[1]), v[0] }, *y[] = { f_sub(v[2], v[3]), v[2] };
	const BIGNUM *x0 = x[exchange], *x1 = x[!exchange], *slope, *a2, *z;
	const BIGNUM *y0 = f_div(y[exchange], num(2)), *y1 = f_div(y[!exchange], num(2));
	unsigned int i;

	if (BN_is_zero(v[1]) || BN_is_zero(y0))
		return false;
	slope = f_div(f_sub(y0, y1), f_sub(x0, x1));
	a2 = f_sub(f_sqr(slope), f_add(x0, x1));
	z = f_mul(y[exchange], f_sub(x1, x0));
	for (i = 0; i < 2; i++) {
		const BIGNUM *m = i ? f_div(f_add(y0, y1), f_sub(x0, x1)) :
				      f_add(slope, f_div(f_mul(x0, f_sub(x0, x1)), f_add(y0, y0)));

		x[i] = f_sub(f_sub(f_sqr(m), a2), f_add(x0, i ? x1 : x0));
		y[i] = f_add(y0, f_mul(m, f_sub(x[i], x0)));
		y[i] = scaled(f_mul(y[i], i ? num(2) : f_sub(num(0), num(2))), 1, z);
		x[i] = scaled(x[i], 0, z);
	}
	v[0] = x[1];
	v[1] = f_sub(x[0], x[1]);
	v[2] = y[1];
	v[3] = f_sub(y[1], y[0]);
	v[4] = f_sqr(v[1]);
	return true;
}

static void test_coz(const struct subject *s, unsigned int sample)
{
	unsigned int count = sample % 16 ? 1 + random_below(3) : 32, i;
	u32 swaps = random_word();
	struct row r;

	for (i = 0; i < 4; i++)
		set(&r, i, i == 1 ? nonzero() : f_crafted());
	ec_field_mul(w, at(&r, 4), at(&r, 1), at(&r, 1));
	ec_spend(w, 1);
	w->impl->ladder(&w->ctx, r.native, swaps, count);
	for (; count--; swaps <<= 1)
		if (!model_coz(r.value, swaps >> 31))
			return;
	for (i = 0; i < 5; i++)
		expect_num(get(&r, i), r.value[i]);
}

static bool step_ladder(struct row *r, unsigned int count)
{
	u32 swaps = random_word();
	const BIGNUM *want[5];
	unsigned int i;

	ec_spend(w, 1);
	w->impl->ladder(&w->ctx, r->native, swaps, count);
	for (; count--; swaps <<= 1) {
		for (i = 0; i < 5; i++)
			want[i] = r->value[i < 4 ? i ^ (swaps >> 31 << 1) : i];
		ref_ladder_step(want);
		memcpy(r->value, want, sizeof(want));
	}
	read_back(r, 5);
	for (i = 0; i < 4; i++)
		if (!expect(BN_is_zero(r->value[i]) == BN_is_zero(want[i])))
			return false;
	return expect_num(f_mul(r->value[0], want[1]), f_mul(r->value[1], want[0])) &&
	       expect_num(f_mul(r->value[2], want[3]), f_mul(r->value[3], want[2])) &&
	       expect_num(r->value[4], want[4]);
}

static void test_ladder(const struct subject *s, unsigned int sample)
{
	unsigned int i;
	struct row r;

	for (i = 0; i < 5; i++)
		set(&r, i, f_crafted());
	if (!step_ladder(&r, 1) || !step_ladder(&r, sample % 16 ? 1 + random_below(3) : 32))
		return;
	ec_field_mul(w, at(&r, 4), at(&r, 0), at(&r, 1));
	expect_num(get(&r, 4), f_mul(r.value[0], r.value[1]));
}

const struct test_case ladder_cases[] = {
	{ "ladder", BINARY | MONTGOMERY, test_ladder, 400 },
	{ "co-Z ladder", PRIME, test_coz, 400 },
	{ }
};
