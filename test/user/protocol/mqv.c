// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Full MQV. */
#include "test/user/protocol/protocol.h"

/* A party's scalars, and their public halves. */
struct party {
	const BIGNUM *static_d, *ephemeral_d;
	struct point static_pub, ephemeral_pub;
};

static const BIGNUM *associate(struct point p)
{
	const BIGNUM *top = num_pow2((BN_num_bits(ref.n) + 1) / 2);

	return num_add(num_mod(p.x, top), top);
}

/* With a @factor, the static key's share is that times the ephemeral key. */
static struct party new_party(const BIGNUM *factor)
{
	struct party p = { .ephemeral_d = random_scalar() };

	p.ephemeral_pub = point_mul(p.ephemeral_d, ref.g);
	p.static_d = factor ? n_div(n_mul(factor, p.ephemeral_d), associate(p.ephemeral_pub)) :
			      random_scalar();
	p.static_pub = point_mul(p.static_d, ref.g);
	return p;
}

static const BIGNUM *implicit_signature(const struct party *p)
{
	return n_add(p->ephemeral_d, n_mul(associate(p->ephemeral_pub), p->static_d));
}

static u8 *agree(const struct subject *s, const struct party *own, const struct party *peer)
{
	return our_mqv(s, bytes_of(own->static_d), bytes_of(own->ephemeral_d),
		       bytes_of_point(peer->static_pub), bytes_of_point(peer->ephemeral_pub));
}

/* In even samples, combining b's points is a doubling. */
static void test_agreement(const struct subject *s, unsigned int i)
{
	struct party a = new_party(NULL), b = new_party(i % 2 ? NULL : num(1));
	const BIGNUM *k = n_mul(implicit_signature(&a), implicit_signature(&b));
	u8 *want = bytes_of(point_mul(n_mul(k, num(s->curve->cofactor)), ref.g).x);
	u8 *at_a = agree(s, &a, &b), *at_b = agree(s, &b, &a);

	if (expect(at_a && at_b)) {
		expect_bytes(at_a, want, s->len);
		expect_bytes(at_b, want, s->len);
	}
}

/* One party's zero implicit signature is the other's infinite combination. */
static void test_zero(const struct subject *s, unsigned int i)
{
	struct party a = { num(1), num(1), ref.g, ref.g }, b = new_party(n_neg(num(1)));
	u8 *d = buffer(s->len), *g = bytes_of_point(ref.g), *one = bytes_of(num(1));

	expect(!agree(s, &a, &b));
	expect(!agree(s, &b, &a));
	expect(ec_mqv_private(s->group, d, bytes_of(num(0)), one, g) == -EINVAL);
	expect(ec_mqv_private(s->group, d, one, bytes_of(ref.n), g) == -EINVAL);
	expect(unwritten(d, s->len));
}

const struct test_case mqv_cases[] = {
	{ "MQV agreement", WEIERSTRASS, test_agreement, 32 },
	{ "MQV refuses infinity and zero", WEIERSTRASS, test_zero, 32 },
	{ }
};
