// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Each curve's row, and the portable arithmetic modulo its p and n. */
#include <openssl/objects.h>

#include "test/user/lib/check.h"
#include "test/user/lib/ref.h"

#define MAX_DIVIDEND	200

static struct ec_group group;

static void test_parameters(const struct subject *s, unsigned int i)
{
	const struct ec_curve *c = s->curve;
	const char *nist = EC_curve_nid2nist(ref.nid);
	char name[32];

	expect_num(num_hex(c->p), ref.p);
	expect_num(num_hex(c->a), ref.a);
	expect_num(num_hex(c->b), ref.b);
	expect_num(num_hex(c->gx), ref.g.x);
	expect_num(num_hex(c->gy), ref.g.y);
	expect_num(num_hex(c->n), ref.n);
	expect_num(num(c->cofactor), EC_GROUP_get0_cofactor(ref.group));
	expect(c->bits == EC_GROUP_get_degree(ref.group));

	/* Whoever adds a prime curve names it. */
	if (nist)
		snprintf(name, sizeof(name), "nist-%c%s", nist[0], nist + 2);
	if (nist || c->kind == EC_BINARY)
		expect(!strcasecmp(c->name, nist ? name : OBJ_nid2sn(ref.nid)));
	expect(ref.nid != NID_undef || (strncmp(c->name, "nist-", 5) && strncmp(c->name, "brainpool-", 10)));
}

/* libcrypto has no such parameters to show, but n pins them all. */
static void test_montgomery_parameters(const struct subject *s, unsigned int i)
{
	const BIGNUM *trace = num_sub(num_add(ref.p, num(1)),
				      num_mul(ref.n, num(s->curve->cofactor)));

	expect(s->curve->bits == BN_num_bits(ref.p));
	expect(BN_check_prime(ref.p, ref.ctx, NULL) == 1);
	expect(BN_check_prime(ref.n, ref.ctx, NULL) == 1);
	expect(BN_cmp(num_mul(trace, trace), num_mul(ref.p, num(4))) <= 0);
	expect_num(ref_ladder(num_add(ref.n, num(1)), ref.g.x), ref.g.x);
	expect(!s->curve->oid_len == (ref.nid == NID_undef));
}

static const BIGNUM *key_of_seed(const u8 *seed)
{
	return num_add(num_mod(num_be(seed, ec_seed_len(ref.curve)), num_sub(ref.n, num(1))),
		       num(1));
}

static void test_answer(const struct subject *s, unsigned int i)
{
	u8 seed[EC_MAX_SEED_LEN];
	const BIGNUM *x;

	for (i = 0; i < sizeof(seed); i++)
		seed[i] = 157 * i + 91;
	if (s->curve->kind == EC_MONTGOMERY)
		x = num_of(ref_montgomery(seed, bytes_of(ref.g.x)));
	else
		x = point_mul(key_of_seed(seed), ref.g).x;
	expect_num(num_hex(s->curve->answer), num_mod(x, num_pow2(128)));
	if (s->curve->kind == EC_MONTGOMERY)
		expect(BN_is_zero(f_add(f_sqr(num_hex(s->curve->root)), f_add(ref.a, num(2)))));
	expect(s->curve->order_bits == BN_num_bits(ref.n));
	expect(s->len <= EC_MAX_LEN && ec_seed_len(s->curve) <= EC_MAX_SEED_LEN);
	expect(ec_curve_find(s->curve->name) == s->curve);
}

/* n and p in turn. */
static const struct fp_prime *modulus(unsigned int i)
{
	return i % 2 && ref.curve->kind != EC_BINARY ? &group.p : &group.n;
}

static void test_arithmetic(const struct subject *s, unsigned int i)
{
	const struct fp_prime *f = modulus(i);
	const BIGNUM *m = num_words(f->m, FP_MAX_WORDS);
	const BIGNUM *a = crafted_below(m), *b = crafted_below(m);
	u32 *r = words_of(a);

	fp_add(f, r, r, words_of(b));
	expect_num(num_words(r, f->words), num_mod(num_add(a, b), m));
	fp_sub(f, r, words_of(a), words_of(b));
	expect_num(num_words(r, f->words), num_mod(num_sub(a, b), m));
	fp_mont_mul(f, r, words_of(a), words_of(b));
	fp_to_mont(f, r, r);
	expect_num(num_words(r, f->words), num_mod(num_mul(a, b), m));
	expect(fp_num_less(words_of(a), words_of(b), f->words) == -(u32)(BN_cmp(a, b) < 0));
	expect(fp_num_equal(words_of(a), words_of(b), f->words) == -(u32)!BN_cmp(a, b));
}

static void test_invert(const struct subject *s, unsigned int i)
{
	const struct fp_prime *f = modulus(i);
	const BIGNUM *m = num_words(f->m, FP_MAX_WORDS);
	const BIGNUM *a = i < 2 ? num(0) : crafted_below(m), *b = crafted_below(m), *inverse;
	u32 *r = words_of(a);

	fp_invert(f, r, r);
	inverse = num_words(r, FP_MAX_WORDS);
	expect(BN_cmp(inverse, m) < 0);
	if (!expect(BN_is_zero(a) ? BN_is_zero(inverse) : BN_is_one(num_mod(num_mul(a, inverse), m))))
		note_num("a", a);

	r = words_of(b);
	fp_divide(f, r, r, words_of(a));
	expect_num(num_words(r, FP_MAX_WORDS), num_mod(num_mul(b, inverse), m));
}

/* q m + r, where r is often at an end of its range, or else all ones. */
static u8 *dividend(const BIGNUM *m, size_t len)
{
	const BIGNUM *limit = num_pow2(8 * len), *c = num_random(8 * len);
	const BIGNUM *r = random_below(2) ? num((int)random_below(3) - 1) : num_random(16);
	u8 *bytes = buffer(len);

	if (random_below(4))
		c = num_add(num_sub(c, num_mod(c, m)), r);
	if (!random_below(4))
		c = num_mul(c, num_pow2(8 * random_below(len + 1)));
	must(BN_bn2binpad(num_mod(random_below(16) ? c : num(-1), limit), bytes, len) >= 0);
	return bytes;
}

static void test_reduce(const struct subject *s, unsigned int i)
{
	const struct fp_prime *f = modulus(i);
	const BIGNUM *m = num_sub(num_words(f->m, FP_MAX_WORDS), num(i / 2 % 2));
	size_t len = random_below(MAX_DIVIDEND);
	u8 *in = dividend(m, len);
	u32 r[FP_MAX_WORDS];

	fp_num_reduce_be(r, words_of(m), f->bits, in, len);
	expect_num(num_words(r, f->words), num_mod(num_be(in, len), m));
}

static void test_scalars(const struct subject *s, unsigned int i)
{
	size_t len = random_below(2 * EC_MAX_LEN);
	u8 *seed = dividend(num_sub(ref.n, num(1)), ec_seed_len(s->curve));
	u8 *in = dividend(ref.n, len), *out = buffer(s->len);
	int excess = 8 * len - BN_num_bits(ref.n);

	ec_private_from_seed(&group, out, seed);
	expect_num(num_of(out), key_of_seed(seed));
	ec_reduce(&group, out, in, len);
	expect_num(num_of(out), num_mod(num_be(in, len), ref.n));
	ec_reduce_digest(&group, out, in, len);
	expect_num(num_of(out), num_mod(num_shr(num_be(in, len), max(excess, 0)), ref.n));
}

static const struct test_case cases[] = {
	{ "parameters are libcrypto's", WEIERSTRASS, test_parameters, 10000, once },
	{ "parameters fit together", MONTGOMERY, test_montgomery_parameters, 8, once },
	{ "known answer and lengths", ANY_KIND, test_answer, 40, once },
	{ "arithmetic mod p and n", ANY_KIND, test_arithmetic, 1500 },
	{ "inversion mod p and n", ANY_KIND, test_invert, 1500 },
	{ "long division by p, n and n - 1", ANY_KIND, test_reduce, 1500 },
	{ "seeds and digests", WEIERSTRASS, test_scalars, 600 },
	{ }
};

static void test_curve(struct subject *s)
{
	bare_group(&group, s->curve);
	run_cases(s, cases);
}

int main(void)
{
	for_each_curve(test_curve);
	expect(!ec_curve_find("nist-p255"));
	report(NULL, "the list of curves ends");
	return finish();
}
