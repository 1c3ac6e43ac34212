// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* ECDSA. */
#include "test/user/protocol/protocol.h"

/* A digest that libcrypto reads as @e; it has ec_order_len() bytes. */
static u8 *digest_of(const BIGNUM *e)
{
	unsigned int len = ec_order_len(ref.curve);

	e = num_mul(e, num_pow2(8 * len - ref.curve->order_bits));
	return bytes_of(e) + ec_field_len(ref.curve) - len;
}

static bool ref_accepts(const struct signing *sig)
{
	return ref_verify(sig->pub, sig->r, sig->s, digest_of(sig->e), ec_order_len(ref.curve));
}

static const BIGNUM *r_of(const BIGNUM *k)
{
	return num_mod(point_mul(k, ref.g).x, ref.n);
}

static void test_both_ways(const struct subject *s, unsigned int i)
{
	static const u8 lens[] = { 64, 32, 20, 48, 28, 80, 1 };
	unsigned int len = lens[i % ARRAY_SIZE(lens)];
	struct signing sig = { .d = random_scalar() }, bad;
	u8 *digest = buffer(len);

	random_bytes(digest, len);
	sig.pub = point_mul(sig.d, ref.g);
	sig.e = our_digest(s, digest, len);
	ref_sign(&sig.r, &sig.s, sig.d, digest, len);
	expect_verify(s, &sig, 0);

	bad = sig;
	bad.e = n_add(sig.e, num(i % 3 == 0));
	bad.r = n_add(sig.r, num(i % 3 == 1));
	bad.s = n_add(sig.s, num(i % 3 == 2));
	expect_verify(s, &bad, -EKEYREJECTED);

	sig.k = random_scalar();
	sig.r = r_of(sig.k);
	sig.s = n_div(n_add(sig.e, n_mul(sig.r, sig.d)), sig.k);
	expect_sign(s, &sig, 0);
	expect(ref_verify(sig.pub, sig.r, sig.s, digest, len));
}

/* The signature that makes the verifier compute u G + v pub and expect @r. */
static struct signing with_sum(const BIGNUM *u, const BIGNUM *v, struct point pub,
			       const BIGNUM *r)
{
	const BIGNUM *s = n_div(r, v);

	return (struct signing){ .pub = pub, .r = r, .s = s, .e = n_mul(u, s) };
}

static void check_sum(const struct subject *s, const BIGNUM *u, const BIGNUM *v,
		      const BIGNUM *d)
{
	const BIGNUM *k = n_add(u, n_mul(v, d));
	struct signing sig = with_sum(u, v, point_mul(d, ref.g),
				      BN_is_zero(k) ? r_of(u) : r_of(k));

	expect_verify(s, &sig, BN_is_zero(k) ? -EKEYREJECTED : 0);
}

/* With Q = +-G and scalars that share their top, the first two terms meet. */
static void test_exceptional_sums(const struct subject *s, unsigned int i)
{
	const BIGNUM *top = num_pow2(20 + random_below(s->curve->order_bits - 22));
	const BIGNUM *u = num_add(top, num_random(8)), *v = num_add(top, num_random(8));
	const BIGNUM *d = random_scalar();

	switch (i % 8) {
	case 0:		/* doubling on the way */
		return check_sum(s, u, v, num(1));
	case 1:		/* infinity on the way */
		return check_sum(s, u, v, n_neg(num(1)));
	case 2:		/* infinity at the end */
		return check_sum(s, n_neg(n_mul(v, d)), v, d);
	case 3:		/* doubling at the end */
		return check_sum(s, d, num(1), d);
	case 4:		/* no multiple of G */
		return check_sum(s, num(0), d, num(2));
	case 5:		/* infinity, again and again */
		return check_sum(s, d, d, n_neg(num(1)));
	case 6:
		return check_sum(s, n_neg(num(1 + random_below(200))),
				 n_neg(num(1 + random_below(200))), num(1 + random_below(9)));
	default:
		return check_sum(s, crafted_below(ref.n), n_add(u, top), d);
	}
}

/* Choose the sum's x first: above n in even samples, short in odd ones. */
static void test_chosen_x(const struct subject *s, unsigned int i)
{
	const BIGNUM *u = num(1 + random_below(999)), *v = num(1 + random_below(999));
	struct signing sig;
	struct point sum;

	do
		sum = point_at(num_add(i % 2 ? num(1) : ref.n, num_random(64)));
	while (!sum.x || (s->curve->cofactor > 1 && point_mul(ref.n, sum).x));
	sig = with_sum(u, v, point_mul(num_inv(v, ref.n),
				       point_add(sum, point_mul(n_neg(u), ref.g))),
		       num_mod(sum.x, ref.n));
	expect_verify(s, &sig, 0);
	must(ref_accepts(&sig));

	/* r + n must not wrap round p. */
	if (s->curve->kind == EC_PRIME && i % 2) {
		sig = with_sum(u, v, sig.pub, num_sub(num_add(sum.x, ref.p), ref.n));
		expect_verify(s, &sig, -EKEYREJECTED);
	}
}

/* A nonce whose r has a leading zero byte. */
static const BIGNUM *nonce_for_short_r(void)
{
	struct point p = ref.g;
	long k;

	for (k = 1; BN_is_zero(p.x) || BN_num_bytes(num_mod(p.x, ref.n)) == (int)ec_field_len(ref.curve); k++)
		p = point_add(p, ref.g);
	return num(k);
}

static void test_short_halves(const struct subject *s, unsigned int i)
{
	struct signing sig = { .d = num(1 + random_below(999)) };

	sig.k = i % 16 == 1 ? nonce_for_short_r() : n_neg(num(2 + random_below(99)));
	sig.r = r_of(sig.k);
	sig.s = num_add(num_random(8 * random_below(s->len - 2)), num(1));
	sig.e = n_add(n_mul(sig.s, sig.k), n_neg(n_mul(sig.r, sig.d)));
	sig.pub = point_mul(sig.d, ref.g);
	expect_sign(s, &sig, 0);
	expect_verify(s, &sig, 0);
}

static void test_refusals(const struct subject *s, unsigned int i)
{
	const BIGNUM *bad[] = { num(0), ref.n, num_add(ref.n, num(1)),
				num_sub(num_pow2(8 * s->len), num(1)) };
	const BIGNUM *one = num(1);
	struct signing zero_s = { .d = random_scalar(), .k = one };

	for (i = 0; i < ARRAY_SIZE(bad); i++) {
		const struct signing sigs[] = {
			{ .d = bad[i], .k = one, .e = one, .r = bad[i], .s = one, .pub = ref.g },
			{ .d = one, .k = bad[i], .e = one, .r = one, .s = bad[i], .pub = ref.g },
			{ .d = one, .k = one, .e = bad[i ?: 1], .r = one, .s = one, .pub = ref.g },
		};
		unsigned int j;

		for (j = 0; j < ARRAY_SIZE(sigs); j++) {
			expect_sign(s, &sigs[j], -EINVAL);
			expect_verify(s, &sigs[j], j < 2 ? -EBADMSG : -EINVAL);
		}
	}
	zero_s.e = n_neg(n_mul(r_of(one), zero_s.d));
	expect_sign(s, &zero_s, -EAGAIN);
}

const struct test_case ecdsa_cases[] = {
	{ "ECDSA both ways", WEIERSTRASS, test_both_ways, 64 },
	{ "sums that meet doubling or infinity", WEIERSTRASS, test_exceptional_sums, 128 },
	{ "an x above n, and a short r", WEIERSTRASS, test_chosen_x, 40 },
	{ "leading zeros in r and s", WEIERSTRASS, test_short_halves, 40 },
	{ "bad ECDSA operands are refused", WEIERSTRASS, test_refusals, 200, once },
	{ }
};
