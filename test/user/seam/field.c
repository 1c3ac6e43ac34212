// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Elements, and the operations on them alone. */
#include "test/user/seam/seam.h"

void set(struct row *r, unsigned int i, const BIGNUM *value)
{
	ec_load(w, at(r, i), words_of(value));
	r->value[i] = value;
}

void copy(struct row *r, unsigned int i, struct row *from, unsigned int j)
{
	memmove(at(r, i), at(from, j), w->size);
	r->value[i] = from->value[j];
}

const BIGNUM *get(struct row *r, unsigned int i)
{
	unsigned int words = w->group->words;
	u32 out[FP_MAX_WORDS + 1];

	memset(out, UNWRITTEN, sizeof(out));
	ec_store(w, out, at(r, i));
	ec_pause(w);
	expect(unwritten((u8 *)(out + words), sizeof(out) - 4 * words));
	return num_words(out, words);
}

void read_back(struct row *r, unsigned int count)
{
	while (count--) {
		r->value[count] = get(r, count);
		expect(BN_cmp(r->value[count], is_binary() ? num_pow2(ref.curve->bits) : ref.p) < 0);
	}
}

const BIGNUM *nonzero(void)
{
	const BIGNUM *a;

	do
		a = f_crafted();
	while (BN_is_zero(a));
	return a;
}

static void test_load_store(const struct subject *s, unsigned int i)
{
	struct row r;

	memset(&r, UNWRITTEN, sizeof(r));
	set(&r, 0, f_crafted());
	expect_num(get(&r, 0), r.value[0]);
	expect(unwritten(at(&r, 1), EC_ELEM_MAX));
}

static void test_mul(const struct subject *s, unsigned int i)
{
	struct row r;

	for (i = 0; i < 3; i++)
		set(&r, i, f_crafted());

	/* The product is crafted too. */
	if (!BN_is_zero(r.value[0]) && !random_below(4))
		set(&r, 1, f_div(r.value[1], r.value[0]));

	for (i = 0; i < 4; i++) {
		unsigned int a = i ? random_below(3) : 0, b = i ? random_below(3) : 1;
		unsigned int out = random_below(3);
		const BIGNUM *x = r.value[a], *y = r.value[b];

		ec_field_mul(w, at(&r, out), at(&r, a), at(&r, b));
		r.value[out] = f_mul(x, y);
		if (!expect_num(get(&r, out), r.value[out])) {
			note_num("a", x);
			note_num("b", y);
			return;
		}
	}
}

static void test_sub(const struct subject *s, unsigned int i)
{
	struct row r;

	for (i = 0; i < 3; i++)
		set(&r, i, f_crafted());
	for (i = 0; i < CHAIN; i++) {
		unsigned int a = random_below(3), b = random_below(3), out = random_below(3);

		ec_sub(w, at(&r, out), at(&r, a), at(&r, b));
		r.value[out] = f_sub(r.value[a], r.value[b]);
		expect_num(get(&r, out), r.value[out]);
	}
}

static void test_sqr(const struct subject *s, unsigned int i)
{
	unsigned int count = i % 16 ? 1 + random_below(3) : 1 + random_below(100), out = i / 2 % 2;
	struct row r;

	set(&r, 0, f_crafted());
	ec_spend(w, 1);
	w->impl->sqr(&w->ctx, at(&r, out), at(&r, 0), count);
	while (count--)
		r.value[0] = f_sqr(r.value[0]);
	expect_num(get(&r, out), r.value[0]);
}

/* Differences are as lazily reduced as elements get. */
static void test_equation(const struct subject *s, unsigned int i)
{
	const BIGNUM **v, *sum;
	struct row r;

	for (i = 0; i < 6; i++)
		set(&r, i, f_crafted());
	for (i = 0; w->impl->sub && i < CHAIN; i++)
		ec_sub(w, at(&r, random_below(6)), at(&r, random_below(6)), at(&r, random_below(6)));
	read_back(&r, 6);

	v = r.value;
	if (is_edwards())
		sum = f_sub(f_add(f_add(f_sqr(v[2]), f_mul(v[5], f_sqr(v[3]))), f_sqr(v[1])), f_sqr(v[0]));
	else
		sum = f_sub(f_add(f_mul(f_add(f_sqr(v[0]), v[4]), v[0]), v[5]), f_sqr(v[1]));
	ec_spend(w, 5);
	w->impl->equation(&w->ctx, w->elem[0], at(&r, 0), at(&r, 4));
	ec_copy(w, at(&r, 0), w->elem[0], 1);
	expect_num(get(&r, 0), sum);
}

static void test_invert(const struct subject *s, unsigned int i)
{
	struct row r;

	set(&r, 0, i == 1 ? num(0) : nonzero());
	w->group->form->invert(w, at(&r, i % 2), at(&r, 0));
	expect_num(get(&r, i % 2), i == 1 ? num(0) : f_div(num(1), r.value[0]));
	if (is_binary())
		return;
	ec_invert_mod_p_var(w, at(&r, 2), at(&r, i % 2));
	expect_num(get(&r, 2), r.value[0]);
	set(&r, 0, r.value[0]);
	ec_invert_mod_p_var(w, at(&r, 0), at(&r, 0));
	expect_num(get(&r, 0), i == 1 ? num(0) : f_div(num(1), r.value[0]));
}

const struct test_case field_cases[] = {
	{ "load and store", ANY_KIND, test_load_store, 2000 },
	{ "mul", ANY_KIND, test_mul, 2000 },
	{ "invert", ANY_KIND, test_invert, 200 },
	{ }
};

const struct test_case sub_cases[] = {
	{ "sub", ANY_KIND, test_sub, 400 },
	{ }
};

const struct test_case equation_cases[] = {
	{ "equation", ANY_KIND, test_equation, 400 },
	{ }
};

const struct test_case sqr_cases[] = {
	{ "sqr", ANY_KIND, test_sqr, 2000 },
	{ }
};
