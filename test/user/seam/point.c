// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The point formulas, and the tables that feed them. */
#include "test/user/seam/seam.h"

#define MAX_POINTS	32

const BIGNUM *scaled(const BIGNUM *a, unsigned int i, const BIGNUM *z)
{
	if (is_binary() || is_edwards())
		return f_mul(a, z);
	return f_mul(f_mul(a, f_sqr(z)), i ? z : num(1));
}

/* Back ends see a binary curve whose a is 0 or 1, where lambda differs by this. */
static const BIGNUM *shear(const BIGNUM *lambda)
{
	return f_add(lambda, num_words(w->group->binary.shear, FP_MAX_WORDS));
}

static void set_affine(struct row *r, struct point p)
{
	set(r, 0, p.x);
	set(r, 1, is_binary() ? shear(f_add(p.x, f_div(p.y, p.x))) : p.y);
}

/* Over GF(p) the formulas involve neither b nor d, so any pair will do as a point. */
static void craft_affine(struct row *r)
{
	set_affine(r, is_binary() ? random_point() : (struct point){ f_crafted(), f_crafted() });
}

/* Make @p of the affine @q. */
static void project(struct row *p, const struct row *q, const BIGNUM *z)
{
	if (is_edwards())
		set(p, 3, scaled(f_mul(q->value[0], q->value[1]), 3, z));
	set(p, 0, scaled(q->value[0], 0, z));
	set(p, 1, scaled(q->value[1], 1, z));
	set(p, 2, z);
}

static void craft_projective(struct row *p)
{
	craft_affine(p);
	if (is_edwards())
		set(p, 3, f_crafted());
	if (!is_binary())
		set(p, 2, nonzero());
	else if (random_below(2))
		project(p, p, nonzero());
	else
		project(p, p, f_div(nonzero(), p->value[0]));
}

static struct point from_lambda(const BIGNUM *x, const BIGNUM *l, const BIGNUM *z)
{
	if (BN_is_zero(z))
		return (struct point){ };
	z = f_div(num(1), z);
	x = f_mul(x, z);
	return (struct point){ x, f_mul(x, f_add(x, shear(f_mul(l, z)))) };
}

static void to_lambda(const BIGNUM *r[3], struct point p)
{
	r[0] = p.x ? f_sqr(p.x) : num(1);
	r[1] = p.x ? f_add(f_mul(p.x, shear(p.x)), p.y) : num(1);
	r[2] = p.x ?: num(0);
}

/*
 * Prime curves: the third point on the line through p with the slope rise / z,
 * where z = @run Z is the new Z and @qx, at the old Z, belongs to the second.
 */
static void third_point(const BIGNUM *p[3], const BIGNUM *qx, const BIGNUM *rise,
			const BIGNUM *run)
{
	const BIGNUM *x = f_sub(f_sqr(rise), scaled(f_add(p[0], qx), 0, run));

	p[1] = f_sub(f_mul(rise, f_sub(scaled(p[0], 0, run), x)), scaled(p[1], 1, run));
	p[0] = x;
	p[2] = f_mul(p[2], run);
}

/* The Edwards point whose coordinates are these two fractions. */
static void from_fractions(const BIGNUM *p[4], const BIGNUM *y, const BIGNUM *under_y,
			   const BIGNUM *x, const BIGNUM *under_x)
{
	p[0] = f_mul(y, under_x);
	p[1] = f_mul(x, under_y);
	p[2] = f_mul(under_x, under_y);
	p[3] = f_mul(x, y);
}

static void model_dbl(const BIGNUM *p[])
{
	struct point a;

	if (is_binary()) {
		a = from_lambda(p[0], p[1], p[2]);
		to_lambda(p, point_add(a, a));
	} else if (is_edwards()) {
		const BIGNUM *side = f_sub(f_sqr(p[0]), f_sqr(p[1]));

		from_fractions(p, f_add(f_sqr(p[0]), f_sqr(p[1])),
			       f_sub(f_mul(num(2), f_sqr(p[2])), side),
			       f_mul(num(2), f_mul(p[0], p[1])), side);
	} else {
		third_point(p, p[0], f_add(f_mul(num(3), f_sqr(p[0])),
					   f_mul(ref.curve->twin ? num_sub(ref.p, num(3)) : ref.a,
						 f_sqr(f_sqr(p[2])))),
			    f_add(p[1], p[1]));
	}
}

static void model_madd(const BIGNUM *p[], const BIGNUM *const q[2])
{
	const BIGNUM *x = scaled(q[0], 0, p[2]), *y = scaled(q[1], 1, p[2]);

	if (is_edwards())
		from_fractions(p, f_sub(p[3], f_mul(x, q[1])),
			       f_sub(f_mul(p[1], q[0]), f_mul(p[0], q[1])),
			       f_add(p[3], f_mul(x, q[1])),
			       f_sub(f_mul(p[0], q[0]), f_mul(p[1], q[1])));
	else if (!BN_cmp(x, p[0]) || BN_is_zero(p[2]))
		p[2] = num(0);
	else if (is_binary())
		to_lambda(p, point_add(from_lambda(p[0], p[1], p[2]),
				       from_lambda(q[0], q[1], num(1))));
	else
		third_point(p, x, f_sub(y, p[1]), f_sub(x, p[0]));
}

/* The native @p must be the point that its values give, with any Z. */
static bool expect_point(struct row *p)
{
	const BIGNUM *want[4];
	unsigned int i;

	memcpy(want, p->value, sizeof(want));
	read_back(p, w->coords);
	if (!expect(BN_is_zero(p->value[2]) == BN_is_zero(want[2])))
		return false;
	for (i = 0; i < w->coords; i++)
		if (i != 2 &&
		    !expect_num(scaled(p->value[i], i, want[2]), scaled(want[i], i, p->value[2])))
			return false;
	return true;
}

static bool step_dbl(struct row *p, struct row *q)
{
	unsigned int count = random_below(2) ? 1 : 1 + random_below(6);

	ec_dbl(w, p->native, count);
	while (count--)
		model_dbl(p->value);
	return expect_point(p);
}

static bool step_madd(struct row *p, struct row *q)
{
	ec_madd(w, p->native, q->native);
	model_madd(p->value, q->value);
	return expect_point(p) && expect_num(get(q, 0), q->value[0]) &&
	       expect_num(get(q, 1), q->value[1]);
}

static bool step_negate(struct row *p, struct row *q)
{
	u32 mask = random_below(4) ? ~0U : 0;

	ec_negate(w, q->native, mask);
	if (mask)
		q->value[1] = f_sub(num(is_binary()), q->value[1]);
	return expect_num(get(q, 0), q->value[0]) && expect_num(get(q, 1), q->value[1]);
}

/* q = the first two coordinates of p or q, scaled by a new number or by p's Z. */
static bool step_scale(struct row *p, struct row *q)
{
	struct row *from = random_below(2) ? p : q;
	struct row *factor = random_below(2) ? p : q;
	unsigned int i;

	/* Only the inverse of Z keeps q on a binary curve. */
	if (is_binary() && !BN_is_zero(p->value[2])) {
		set(q, 2, f_div(num(1), p->value[2]));
		factor = q;
		for (i = 0; i < 2; i++)
			copy(q, i, p, i);
	} else {
		set(q, 2, f_crafted());
	}
	ec_scale(w, q->native, from->native, at(factor, 2));
	for (i = 0; i < 2; i++)
		q->value[i] = scaled(from->value[i], i, factor->value[2]);
	return expect_num(get(q, 0), q->value[0]) && expect_num(get(q, 1), q->value[1]);
}

static bool step_zadd(struct row *p, struct row *q)
{
	const BIGNUM *x = q->value[0], *y = q->value[1], *z = p->value[2];

	ec_zadd(w, p->native, q->native, at(q, 2));
	third_point(p->value, x, f_sub(y, p->value[1]), f_sub(x, p->value[0]));
	read_back(q, 3);
	return expect_point(p) && expect_num(p->value[2], f_mul(z, q->value[2])) &&
	       expect_num(q->value[0], scaled(x, 0, q->value[2])) &&
	       expect_num(q->value[1], scaled(y, 1, q->value[2]));
}

/* Over GF(p), any result may be any operand. */
static bool step_shuffle(struct row *p, struct row *q)
{
	struct row *rows[3];
	unsigned int places[3], i;

	for (i = 0; i < 3; i++) {
		rows[i] = random_below(5) < 3 ? p : q;
		places[i] = random_below(rows[i] == p ? w->coords : 2);
	}
	if (random_below(2)) {
		copy(rows[0], places[0], rows[1], places[1]);
		return true;
	}
	ec_field_mul(w, at(rows[0], places[0]), at(rows[1], places[1]), at(rows[2], places[2]));
	rows[0]->value[places[0]] = f_mul(rows[1]->value[places[1]], rows[2]->value[places[2]]);
	return expect_num(get(rows[0], places[0]), rows[0]->value[places[0]]);
}

static const struct step {
	const char *name;
	bool (*run)(struct row *p, struct row *q);
} steps[] = {
	{ "dbl", step_dbl }, { "madd", step_madd }, { "negate", step_negate },
	{ "scale", step_scale }, { "mul", step_shuffle }, { "zadd", step_zadd },
};

/* How many of them each kind of curve has. */
static const unsigned int step_count[] = { [EC_PRIME] = 6, [EC_MONTGOMERY] = 5, [EC_BINARY] = 4 };

static bool take_step(const struct step *step, struct row *p, struct row *q)
{
	const BIGNUM *in[] = { q->value[0], q->value[1], p->value[0], p->value[1], p->value[2],
			       is_edwards() ? p->value[3] : NULL };
	static const char *const names[] = { "q0", "q1", "p0", "p1", "p2", "p3" };
	unsigned int i;

	if (step->run(p, q))
		return true;
	printf("# in %s of\n", step->name);
	for (i = 0; i < 2 + w->coords; i++)
		note_num(names[i], in[i]);
	return false;
}

static void test_formulas(const struct subject *s, unsigned int i)
{
	struct row p, q;

	craft_projective(&p);
	craft_affine(&q);
	for (i = 0; i < step_count[s->curve->kind]; i++) {
		struct row p_copy = p, q_copy = q;

		take_step(&steps[i], &p_copy, &q_copy);
	}
}

static void test_chain(const struct subject *s, unsigned int i)
{
	const struct step *step = NULL;
	struct row p, q;

	craft_projective(&p);
	craft_affine(&q);
	for (i = 0; i < CHAIN; i++) {
		if (!step || random_below(3))
			step = &steps[random_below(step_count[s->curve->kind])];
		if (!take_step(step, &p, &q))
			return;
		if (BN_is_zero(p.value[2]))
			craft_projective(&p);
	}
}

/* Equal points, opposite points and Z = 0; the next step must keep Z at 0. */
static void test_exceptions(const struct subject *s, unsigned int i)
{
	struct row p, q;

	craft_affine(&q);
	project(&p, &q, nonzero());
	if (is_edwards())
		i = 0;	/* only equal points are exceptional */
	if (i % 3 == 1)
		take_step(&steps[2], &p, &q);
	if (i % 3 == 2)
		set(&p, 2, num(0));
	take_step(&steps[1], &p, &q);
	take_step(&steps[random_below(2)], &p, &q);
	expect(BN_is_zero(p.value[2]));
}

/* Negation must not let the limbs grow. */
static void test_negations(const struct subject *s, unsigned int i)
{
	struct row p, q;

	craft_projective(&p);
	craft_affine(&q);
	for (i = 0; i < 200; i++)
		ec_negate(w, q.native, ~0U);
	take_step(&steps[1], &p, &q);
}

static void test_lookup(const struct subject *s, unsigned int i)
{
	static u8 table[MAX_POINTS * 2 * EC_ELEM_MAX] __aligned(16);
	unsigned int count = MAX_POINTS >> i % 6;
	const BIGNUM *values[2 * MAX_POINTS];
	struct row r;

	for (i = 0; i < 2 * count; i++) {
		values[i] = num_random(s->curve->bits - 1);
		ec_load(w, ec_elem(w, table, i), words_of(values[i]));
	}
	for (i = 0; i < count; i++) {
		memset(&r, UNWRITTEN, sizeof(r));
		ec_lookup(w, r.native, table, count, i);
		expect_num(get(&r, 0), values[2 * i]);
		expect_num(get(&r, 1), values[2 * i + 1]);
		expect(unwritten(at(&r, 2), EC_ELEM_MAX));
	}
}

static int lookup_sizes(const struct subject *s)
{
	return 6;
}

/* Each entry in turn is fetched, and then added. */
static void test_tooth(const struct subject *s, unsigned int sample)
{
	static u8 table[EC_TOOTH_POINTS * 2 * EC_ELEM_MAX] __aligned(16);
	const BIGNUM *values[2 * EC_TOOTH_POINTS], *want[4];
	unsigned int i, index;
	struct row r;

	for (i = 0; i < 2 * EC_TOOTH_POINTS; i++) {
		values[i] = f_crafted();
		ec_load(w, ec_elem(w, table, i), words_of(values[i]));
	}
	craft_projective(&r);
	memcpy(want, r.value, sizeof(want));
	if (!is_edwards()) {
		set(&r, 2, f_sqr(want[2]));
		set(&r, 3, f_mul(r.value[2], want[2]));
	}
	set(&r, 4, f_crafted());
	set(&r, 5, f_crafted());

	for (index = 0; index < EC_TOOTH_POINTS; index++) {
		model_madd(want, r.value + 4);
		ec_tooth(w, r.native, table, index ^ sample % EC_TOOTH_POINTS);
		read_back(&r, 6);
		for (i = 0; i < 2; i++)
			expect_num(r.value[4 + i], values[2 * (index ^ sample % EC_TOOTH_POINTS) + i]);
		if (!expect(BN_is_zero(r.value[2]) == BN_is_zero(want[2])) || BN_is_zero(want[2]))
			continue;
		for (i = 0; i < w->coords; i++)
			if (i != 2)
				expect_num(scaled(r.value[i], i, want[2]),
					   f_mul(want[i], r.value[is_edwards() ? 2 : 2 + i]));
	}
}

const struct test_case point_cases[] = {
	{ "formulas", ANY_KIND, test_formulas, 400 },
	{ "chains of formulas", ANY_KIND, test_chain, 200 },
	{ "exceptional points", ANY_KIND, test_exceptions, 200 },
	{ "repeated negation", ANY_KIND, test_negations, 100 },
	{ "lookup", ANY_KIND, test_lookup, 1000, lookup_sizes },
	{ }
};

const struct test_case tooth_cases[] = {
	{ "adding while fetching", ANY_KIND, test_tooth, 30 },
	{ }
};
