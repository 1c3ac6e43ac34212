// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The seam of rsa/, on crafted moduli and operands.  None needs to be prime. */
#include "test/user/rsa/cases.h"

#define CHAIN	6

static BIGNUM *crafted(unsigned int bits)
{
	const BIGNUM *limit = num_pow2(bits);

	if (!random_below(3))
		return extreme_limbs(bits, random_below(2));
	return num_mod(crafted_plain(limit, bits), limit);
}

static void put(u32 *r, const BIGNUM *a, unsigned int words)
{
	must(BN_bn2lebinpad(a, (u8 *)r, 4 * words) > 0);
}

static const BIGNUM *crafted_modulus(struct rsa_work *w, struct rsa_modulus *m, unsigned int bits)
{
	BIGNUM *value = crafted(bits);

	must(BN_set_bit(value, 0) && BN_set_bit(value, bits - 1));
	put(m->m, value, bits / 32);
	rsa_modulus_init(w, m, bits / 32);
	return value;
}

static void test_words(const struct subject *s, unsigned int i)
{
	unsigned int bits = engine.bits >> i % 2, words = bits / 32;
	struct rsa_work *w = rsa_work_new(&engine, false);
	const BIGNUM *a = crafted(bits), *b = i & 2 ? a : crafted(bits), *m;
	struct rsa_modulus modulus;

	m = crafted_modulus(w, &modulus, bits);
	expect_num(num_words(modulus.rr, words), num_mod(num_pow2(2 * bits), m));
	put(w->x, a, words);
	put(w->y, b, words);
	memset(w->product, UNWRITTEN, sizeof(w->product));
	rsa_mont_mul(w, &modulus, w->x, w->x, a == b ? w->x : w->y);
	expect_num(num_mod(num_mul(num_words(w->x, words), num_pow2(bits)), m), num_mod(num_mul(a, b), m));
	expect(unwritten((u8 *)(w->product + 2 * words), sizeof(w->product) - 8 * words));
	rsa_work_free(w);
}

/* Results come back as factors, in every place. */
static void test_pairs(const struct subject *s, unsigned int sample)
{
	struct rsa_work *w = rsa_work_new(&engine, true);
	unsigned int bits = engine.bits / 2, words = bits / 32, i, lane;
	const BIGNUM *r = num_pow2(bits + rsa_pair_excess(engine.impl, words)), *m[2], *value[3][2];
	struct rsa_modulus primes[2];

	for (lane = 0; lane < 2; lane++)
		m[lane] = crafted_modulus(w, &primes[lane], bits);
	rsa_pair_start(w, &primes[0], &primes[1]);
	for (i = 0; i < 3; i++) {
		for (lane = 0; lane < 2; lane++) {
			value[i][lane] = crafted(bits);
			put(w->x + lane * words, value[i][lane], words);
		}
		rsa_pair_load(w, &w->pair[i], w->x, w->x + words);
	}

	for (i = 0; i < CHAIN; i++) {
		unsigned int out = random_below(3), a = random_below(3), b = i % 2 ? a : random_below(3);

		rsa_pair_mul(w, &w->pair[out], &w->pair[a], &w->pair[b]);
		rsa_pair_store(w, w->y, w->y + words, &w->pair[out]);
		for (lane = 0; lane < 2; lane++) {
			const BIGNUM *got = num_words(w->y + lane * words, words);

			expect(BN_cmp(got, m[lane]) < 0);
			expect_num(num_mod(num_mul(got, r), m[lane]),
				   num_mod(num_mul(value[a][lane], value[b][lane]), m[lane]));
			value[out][lane] = got;
		}
	}
	rsa_work_free(w);
}

static void test_lookup(const struct subject *s, unsigned int sample)
{
	struct rsa_work *w = rsa_work_new(&engine, true);
	const struct rsa_modulus m = { .words = engine.bits / 64 };
	unsigned int words = rsa_pair_size(engine.impl, m.words) / 4, i;
	u32 indices[2], *got = (u32 *)w->pair;

	rsa_pair_start(w, &m, &m);
	random_bytes(w->table, RSA_TABLE_ENTRIES * w->pair_size);
	for (indices[0] = 0; indices[0] < RSA_TABLE_ENTRIES; indices[0]++) {
		indices[1] = (5 * indices[0] + 3) % RSA_TABLE_ENTRIES;
		memset(w->pair, UNWRITTEN, sizeof(w->pair));
		rsa_pair_lookup(w, w->pair, indices);
		for (i = 0; i < words; i++)
			expect(got[i] == ((u32 *)w->table)[words * indices[w->lanes ? i % 2 : 2 * i / words] + i]);
		expect(unwritten((u8 *)(got + words), sizeof(w->pair[0])));
	}
	rsa_work_free(w);
}

const struct test_case arithmetic_cases[] = {
	{ "products of words", ANY_RSA, test_words, 100000 },
	{ "chains of products of pairs", ANY_RSA, test_pairs, 50000 },
	{ "lookup", ANY_RSA, test_lookup, 10000, once },
	{ }
};
