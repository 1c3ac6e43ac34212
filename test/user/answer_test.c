// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* A back end that fails its known answer is logged and never used. */
#include <unistd.h>

#include "test/user/lib/check.h"
#include "test/user/lib/ref.h"

/* The only back ends that ec/ sees besides the portable one: see answer_test.mk. */
static struct ec_impl vector, scalar;
static const struct ec_impl *const offered[] = { &vector, &scalar, NULL };
const struct ec_impl *const *const __wrap_ec_arch_impls[] = { offered, NULL };

static const struct ec_impl *portable;
static unsigned int wrong_calls;
static char log_text[1024];

static void spoil(void *element)
{
	*(u8 *)element ^= 1;
	wrong_calls++;
}

#define WRONG(op, victim, parameters, ...)			\
	static void wrong_##op parameters			\
	{							\
		portable->op(c, __VA_ARGS__);			\
		spoil(victim);					\
	}							\
								\
	static bool plant_##op(struct ec_impl *impl)		\
	{							\
		impl->op = wrong_##op;				\
		return portable->op;				\
	}

WRONG(load, r, (struct ec_ctx *c, void *r, const u32 *a), r, a)
WRONG(store, r, (struct ec_ctx *c, u32 *r, const void *a), r, a)
WRONG(mul, r, (struct ec_ctx *c, void *r, const void *a, const void *b), r, a, b)
WRONG(sub, r, (struct ec_ctx *c, void *r, const void *a, const void *b), r, a, b)
WRONG(sqr, r, (struct ec_ctx *c, void *r, const void *a, u32 count), r, a, count)
WRONG(dbl, p, (struct ec_ctx *c, void *p, u32 count), p, count)
WRONG(madd, p, (struct ec_ctx *c, void *p, const void *q), p, q)
WRONG(scale, r, (struct ec_ctx *c, void *r, const void *p, const void *z), r, p, z)
WRONG(negate, p, (struct ec_ctx *c, void *p, u32 mask), p, mask)
WRONG(equation, r, (struct ec_ctx *c, void *r, const void *p, const void *terms), r, p, terms)
WRONG(tooth, p, (struct ec_ctx *c, void *p, const void *table, u32 index), p, table, index)
WRONG(zadd, q, (struct ec_ctx *c, void *p, void *q, void *ratio), p, q, ratio)
WRONG(ladder, state, (struct ec_ctx *c, void *state, u32 swaps, u32 count), state, swaps, count)

static const struct plant {
	unsigned int kinds;
	bool (*put)(struct ec_impl *impl);
} plants[] = {
	{ WEIERSTRASS, plant_mul }, { ANY_KIND, plant_ladder }, { PRIME, plant_sub },
	{ WEIERSTRASS, plant_dbl }, { WEIERSTRASS, plant_madd }, { WEIERSTRASS, plant_scale },
	{ WEIERSTRASS, plant_negate }, { PRIME, plant_zadd }, { ANY_KIND, plant_load },
	{ ANY_KIND, plant_store }, { BINARY, plant_sqr }, { PRIME, plant_tooth },
	{ PRIME | MONTGOMERY, plant_equation },
};

/* Offer the portable code twice more, under other names. */
static void offer(const struct ec_curve *curve)
{
	vector.level = ECC_GENERIC;
	scalar.level = ECC_GENERIC;
	portable = ec_impl_at(curve, 0, 0);

	scalar = *portable;
	scalar.name = "second";
	scalar.field = curve->field;
	scalar.level = ECC_SCALAR;
	vector = scalar;
	vector.name = "first";
	vector.level = ECC_SIMD;
	vector.slice = 100;
}

static struct ec_group *create_logged(const struct ec_curve *curve)
{
	int saved = dup(STDERR_FILENO);
	FILE *log = tmpfile();
	struct ec_group *g;

	must(log && dup2(fileno(log), STDERR_FILENO) >= 0);
	g = ec_group_create(curve, ECC_SIMD);
	must(dup2(saved, STDERR_FILENO) >= 0);
	close(saved);
	rewind(log);
	log_text[fread(log_text, 1, sizeof(log_text) - 1, log)] = '\0';
	fclose(log);
	return g;
}

static bool logged(const struct ec_impl *impl)
{
	char words[128];

	snprintf(words, sizeof(words), "%s: the %s back end (%s) failed its known answer",
		 ref.curve->name, ecc_level_name(impl->level), impl->name);
	return strstr(log_text, words);
}

static void expect_choice(const struct subject *s, const struct ec_impl *impl,
			  const struct ec_impl *fallback)
{
	struct ec_group *g = create_logged(s->curve);
	u8 *d = bytes_of(num(1)), *pub = buffer(2 * s->len);

	if (!expect(!IS_ERR(g)))
		return;
	expect(g->impl == impl && g->fallback == fallback);
	expect(logged(&vector) == (impl != &vector) && logged(&scalar) == (fallback != &scalar));

	wrong_calls = 0;
	expect(!ec_public_key(g, pub, d, NULL));
	expect_bytes(pub, s->curve->kind == EC_MONTGOMERY ? ref_montgomery(d, bytes_of(ref.g.x)) :
							    bytes_of_point(ref.g),
		     ec_public_len(s->curve));
	expect(!wrong_calls && ec_group_served(g, impl->level) == 1);
	ec_group_destroy(g);
}

static void test_first_choice(const struct subject *s, unsigned int i)
{
	offer(s->curve);
	if ((plants[i].kinds & BIT(s->curve->kind)) && expect(plants[i].put(&vector)))
		expect_choice(s, &scalar, &scalar);
}

static int plant_count(const struct subject *s)
{
	return ARRAY_SIZE(plants);
}

static void test_fallback(const struct subject *s, unsigned int i)
{
	offer(s->curve);
	expect_choice(s, &vector, &scalar);
	plant_ladder(&scalar);
	expect_choice(s, &vector, portable);
	plant_ladder(&vector);
	expect_choice(s, portable, portable);
}

static void test_none(const struct subject *s, unsigned int i)
{
	struct ec_curve curve = *s->curve;

	offer(&curve);
	curve.answer = "1";
	expect(PTR_ERR(create_logged(&curve)) == -ELIBBAD);
	expect(logged(&vector) && logged(&scalar) && logged(portable));
}

static const struct test_case cases[] = {
	{ "a wrong operation is logged and not used", ANY_KIND, test_first_choice, 60, plant_count },
	{ "so is a wrong fallback", ANY_KIND, test_fallback, 8, once },
	{ "with no right answer there is no group", ANY_KIND, test_none, 8, once },
	{ }
};

/* The first curve of each kind. */
static void test_curve(struct subject *s)
{
	static unsigned int kinds_seen;

	if (!(kinds_seen & BIT(s->curve->kind)))
		run_cases(s, cases);
	kinds_seen |= BIT(s->curve->kind);
}

int main(void)
{
	for_each_curve(test_curve);
	return finish();
}
