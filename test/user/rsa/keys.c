// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Whole keys: the two primitives, what is refused, and faults. */
#include "test/user/rsa/cases.h"

#define F4	65537

u8 *random_seed(void)
{
	u8 *seed = buffer(engine.bits / 8);

	random_bytes(seed, engine.bits / 8);
	return seed;
}

int load(struct loaded *loaded, const struct rsa_numbers *numbers)
{
	struct rsa_parts parts = rsa_parts_of(numbers);

	return rsa_public_init_var(&loaded->pub, &engine, parts.n, parts.e) ?:
	       rsa_private_init(&loaded->key, &loaded->pub, &parts, random_seed());
}

static const BIGNUM *power(const BIGNUM *a, const BIGNUM *e, const BIGNUM *m)
{
	BIGNUM *r = num(0);

	must(BN_mod_exp(r, a, e, m, ref.ctx));
	return r;
}

/* @y is the private operation's result, which spares the reference that work. */
static void expect_both_ways(const struct subject *s, const struct loaded *loaded,
			     const struct rsa_numbers *key, const BIGNUM *y, const u8 *seed)
{
	const BIGNUM *x = power(y, key->of[E], key->of[N]);
	unsigned long served = rsa_engine_served(&engine, s->impl->level);
	u8 *bytes = big_endian(y, s->len);

	expect(!rsa_public_op(&loaded->pub, bytes, bytes));
	expect_num(num_be(bytes, s->len), x);
	expect(!rsa_private_op(&loaded->key, &loaded->pub, bytes, bytes, seed));
	expect_num(num_be(bytes, s->len), y);
	expect(rsa_engine_served(&engine, s->impl->level) == served + 1);
}

static void test_primitives(const struct subject *s, unsigned int i)
{
	const BIGNUM *exponents[] = { num(F4), num(3), num_hex("ffffffff"), power(num(3), num(161), num_pow2(256)) };
	struct rsa_numbers key = rsa_numbers((i + 1) % RSA_KEY_KINDS, exponents[i / RSA_KEY_KINDS % 4]);
	struct loaded loaded;

	if (expect(!load(&loaded, &key)))
		expect_both_ways(s, &loaded, &key, i % 3 ? crafted_below(key.of[N]) :
				 num_mod(num_random(engine.bits), key.of[N]), random_seed());
}

/* Results that are 0 or equal mod the two primes; and a generator that is stuck. */
static void test_edges(const struct subject *s, unsigned int i)
{
	struct rsa_numbers key = rsa_numbers(2 + i % 2, num(F4));
	const BIGNUM *results[] = { num(0), num(1), key.of[P], key.of[Q], num_sub(key.of[N], num(1)),
				    num_sub(key.of[N], key.of[Q]), num_sub(key.of[P], num(1)) };
	struct loaded loaded;
	u8 *out = buffer(s->len);

	if (!expect(!load(&loaded, &key)))
		return;
	expect_both_ways(s, &loaded, &key, results[i / 2], memset(buffer(s->len), -(i % 2), s->len));
	expect(rsa_public_op(&loaded.pub, out, big_endian(key.of[N], s->len)) == -EINVAL);
	expect(rsa_private_op(&loaded.key, &loaded.pub, out, big_endian(key.of[N], s->len), out) == -EINVAL);
	expect(unwritten(out, s->len));
}

static int edge_count(const struct subject *s)
{
	return 14;
}

static void test_refusals(const struct subject *s, unsigned int i)
{
	static const struct rsa_private wiped;
	struct rsa_numbers key = rsa_numbers(0, num(F4));
	const BIGNUM **of = key.of, *two = num(2), *half = num_pow2(engine.bits / 2);
	const struct { enum rsa_part part; const BIGNUM *value; int err; } changes[] = {
		{ DP, num_add(of[DP], two), -EKEYREJECTED }, { N, num_shr(of[N], 1), -EOPNOTSUPP },
		{ N, num_add(num_mul(of[N], two), num(1)), -EOPNOTSUPP }, { N, num_add(of[N], num(1)), -EINVAL },
		{ E, num(0), -ERANGE }, { E, num(1), -ERANGE }, { E, num(F4 + 1), -ERANGE },
		{ E, num_add(num_pow2(256), num(F4)), -ERANGE }, { P, num_shr(of[P], 1), -EDOM },
		{ Q, num_add(of[Q], half), -EDOM }, { N, num_add(of[N], two), -EKEYREJECTED },
		{ Q, of[P], -EKEYREJECTED }, { E, num(3), -EKEYREJECTED }, { D, num(0), -EKEYREJECTED },
		{ D, num_add(of[D], num_sub(of[P], num(1))), -EKEYREJECTED },
		{ DQ, num_add(of[DQ], half), -EKEYREJECTED }, { DQ, of[DP], -EKEYREJECTED },
		{ QINV, num_add(of[QINV], num(1)), -EKEYREJECTED }, { QINV, num_add(of[QINV], half), -EKEYREJECTED },
	};
	struct loaded loaded;

	must(i < ARRAY_SIZE(changes));
	of[changes[i].part] = changes[i].value;
	memset(&loaded, UNWRITTEN, sizeof(loaded));
	expect(load(&loaded, &key) == changes[i].err);
	if (changes[i].err == -EKEYREJECTED || changes[i].err == -EDOM)
		expect(!memcmp(&loaded.key, &wiped, sizeof(wiped)));
}

static int refusal_count(const struct subject *s)
{
	return 19;
}

/* A glitch in one product, mod one prime. */

static const struct rsa_impl *honest;
static const struct rsa_lanes *honest_lanes;
static unsigned int victim, countdown;

static void glitched_reduce(u32 *r, u32 *t, const struct rsa_modulus *m)
{
	honest->words->reduce(r, t, m);
	if (!honest->lanes && m->words == engine.bits / 64 && !--countdown)
		r[3] ^= 4;
}

static void glitched_sqr(struct rsa_lanes_ctx *c, void *r, const void *a)
{
	honest_lanes->sqr(c, r, a);
	if (!--countdown)
		((union rsa_pair *)r)->limbs[3][victim] ^= 4;
}

static void expect_withheld(const struct subject *s, const struct loaded *loaded)
{
	u8 *in = random_seed(), *out = buffer(s->len);

	in[0] = 0;
	expect(rsa_private_op(&loaded->key, &loaded->pub, out, in, random_seed()) == -EIO);
	expect(unwritten(out, s->len));
}

static void test_glitch(const struct subject *s, unsigned int i)
{
	struct rsa_numbers key = rsa_numbers(0, num(F4));
	struct rsa_words words = *engine.impl->words;
	struct rsa_impl glitched = *engine.impl;
	struct rsa_lanes lanes[RSA_SIZES];
	struct rsa_trial trial;
	struct loaded loaded;

	must(!load(&loaded, &key));
	honest = engine.impl;
	words.reduce = glitched_reduce;
	glitched.words = &words;
	if (honest->lanes) {
		honest_lanes = &honest->lanes[engine.bits / 1024 - 2];
		glitched.lanes = memcpy(lanes, honest->lanes, sizeof(lanes));
		lanes[engine.bits / 1024 - 2].sqr = glitched_sqr;
	}
	engine.impl = &glitched;
	victim = i % 2;
	/* Past the table, since not every entry need be used. */
	countdown = 200 + random_below(800);
	expect_withheld(s, &loaded);
	if (!i) {
		countdown = 500;
		expect(rsa_engine_check(&engine) == -ELIBBAD);
		expect(rsa_engine_try(&engine, ECC_GENERIC, 1, &trial) == -ENOENT);
	}
	engine.impl = honest;
}

static void test_flipped_bit(const struct subject *s, unsigned int i)
{
	struct rsa_numbers key = rsa_numbers(0, num(F4));
	struct loaded loaded;
	u32 *places[] = { loaded.key.exponent[i % 2], loaded.key.prime[i % 2].m,
			  loaded.key.prime[i % 2].rr, loaded.key.qinv };

	must(!load(&loaded, &key));
	places[i / 2 % ARRAY_SIZE(places)][random_below(engine.bits / 64)] ^= BIT(1 + random_below(30));
	expect_withheld(s, &loaded);
}

const struct test_case key_cases[] = {
	{ "both primitives", ANY_RSA, test_primitives, 2100 },
	{ "results at the edges", ANY_RSA, test_edges, 1100, edge_count },
	{ "keys that are refused", ANY_RSA, test_refusals, 2100, refusal_count },
	{ "a glitch in one half never leaves", ANY_RSA, test_glitch, 1100 },
	{ "nor does a flipped bit of the key", ANY_RSA, test_flipped_bit, 600 },
	{ }
};
