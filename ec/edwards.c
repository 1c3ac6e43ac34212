// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* -x^2 + y^2 = 1 + d x^2 y^2 over GF(2^255 - 19), where d = -121665 / 121666 is ec_group::b. */
#include "ec/edwards.h"

/* A square root of -1. */
static const u32 edwards_i[EC_EDWARDS_WORDS] = {
	0x4a0ea0b0, 0xc4ee1b27, 0xad2fe478, 0x2f431806,
	0x3dfbd7a7, 0x2b4d0099, 0x4fc1df0b, 0x2b832480,
};

/* r = a^(2^count) */
static void square(struct ec_work *w, void *r, const void *a, unsigned int count)
{
	for (; count; a = r) {
		unsigned int steps = ecc_section_spend_steps(&w->section, 2, count);

		w->impl->sqr(&w->ctx, r, a, steps);
		count -= steps;
	}
}

/* r = a^((p - 5) / 8), and that exponent is 4 (2^250 - 1) + 1.  Uses w->elem. */
static void power(struct ec_work *w, void *r, const void *a)
{
	const unsigned int ones = 250;
	int bit;

	ec_copy(w, r, a, 1);
	for (bit = fls(ones) - 2; bit >= 0; bit--) {
		square(w, w->elem[0], r, ones >> (bit + 1));
		ec_field_mul(w, r, r, w->elem[0]);
		if (ones & BIT(bit)) {
			square(w, r, r, 1);
			ec_field_mul(w, r, r, a);
		}
	}
	square(w, r, r, 2);
	ec_field_mul(w, r, r, a);
}

/* x^2 is u / v, with u = y^2 - 1 and v = d y^2 + 1.  Then u (u v)^((p - 5) / 8) is x or x / i. */
bool ec_edwards_solve_var(struct ec_work *w, struct ec_eddsa_point *p)
{
	void *u = w->table, *v = ec_elem(w, u, 1), *x = ec_elem(w, u, 2), *t = ec_elem(w, u, 3);
	unsigned int tries;

	ec_load(w, u, p->y);
	square(w, u, u, 1);
	ec_load(w, v, w->group->b);
	ec_field_mul(w, v, v, u);
	ec_sub(w, t, u, u);
	ec_sub(w, t, t, w->one);
	ec_sub(w, v, v, t);
	ec_sub(w, u, u, w->one);

	ec_field_mul(w, t, u, v);
	power(w, x, t);
	ec_field_mul(w, x, x, u);
	for (tries = 0; tries < 2; tries++) {
		square(w, t, x, 1);
		ec_field_mul(w, t, t, v);
		if (ec_equal(w, t, u)) {
			ec_store(w, p->x, x);
			return true;
		}
		ec_load(w, t, edwards_i);
		ec_field_mul(w, x, x, t);
	}
	return false;
}

/* In the Montgomery form of fp/prime.h, with T Z = X Y. */
struct extended {
	u32 x[EC_EDWARDS_WORDS], y[EC_EDWARDS_WORDS], z[EC_EDWARDS_WORDS], t[EC_EDWARDS_WORDS];
};

static void extend(const struct fp_prime *f, struct extended *r, const struct ec_eddsa_point *p)
{
	fp_to_mont(f, r->x, p->x);
	fp_to_mont(f, r->y, p->y);
	fp_to_mont(f, r->z, fp_num_one);
	fp_mont_mul(f, r->t, r->x, r->y);
}

/* p += q, by add-2008-hwcd.  It is complete, since d is not a square. */
static noinline void add(const struct ec_group *g, struct extended *p, const struct extended *q)
{
	const struct fp_prime *f = &g->p;
	struct extended s;	/* E, H, G and F of that formula */
	u32 t[EC_EDWARDS_WORDS];

	fp_mont_mul(f, s.x, p->x, q->y);
	fp_mont_mul(f, t, p->y, q->x);
	fp_add(f, s.x, s.x, t);
	fp_mont_mul(f, s.y, p->y, q->y);
	fp_mont_mul(f, t, p->x, q->x);
	fp_add(f, s.y, s.y, t);

	fp_to_mont(f, t, g->b);
	fp_mont_mul(f, t, t, p->t);
	fp_mont_mul(f, t, t, q->t);
	fp_mont_mul(f, s.z, p->z, q->z);
	fp_sub(f, s.t, s.z, t);
	fp_add(f, s.z, s.z, t);

	fp_mont_mul(f, p->x, s.x, s.t);
	fp_mont_mul(f, p->y, s.y, s.z);
	fp_mont_mul(f, p->z, s.z, s.t);
	fp_mont_mul(f, p->t, s.x, s.y);
}

void ec_edwards_sum_var(struct ec_work *w, struct ec_eddsa_point *r,
			const u32 *u, const struct ec_eddsa_point *p,
			const u32 *v, const struct ec_eddsa_point *q)
{
	static const struct ec_eddsa_point neutral = { .y = { 1 } };
	struct extended *sum = (void *)w->table, *first = sum + 1, *second = sum + 2;
	const struct fp_prime *f = &w->group->p;
	unsigned int bit = w->group->n.bits;

	extend(f, sum, &neutral);
	extend(f, first, p);
	extend(f, second, q);
	while (bit--) {
		add(w->group, sum, sum);
		if (fp_num_bits(u, EC_EDWARDS_WORDS, bit) & 1)
			add(w->group, sum, first);
		if (fp_num_bits(v, EC_EDWARDS_WORDS, bit) & 1)
			add(w->group, sum, second);
	}
	fp_divide_var(f, r->x, sum->x, sum->z);
	fp_divide_var(f, r->y, sum->y, sum->z);
}
