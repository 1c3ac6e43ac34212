// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* A secret multiplication starts from random coordinates, and withholds a point off the curve. */
#include "test/user/lib/check.h"
#include "test/user/lib/ref.h"

/* The back end under test, whose first doubling or ladder step is watched. */
static const struct ec_impl *real;
static struct ec_impl watched;
static struct ec_eddsa *ed;

static enum { DBL, LADDER } victim;
static unsigned int calls, skipped;
static int spoilt;	/* the element that gets a flipped bit, or -1 */
static u8 seen[EC_POINT_MAX];

static void watch(struct ec_ctx *c, u8 *state)
{
	if (calls++ != skipped)
		return;
	memcpy(seen, state, 3 * c->size);
	if (spoilt >= 0)
		state[spoilt * c->size] ^= 1;
}

static void watched_dbl(struct ec_ctx *c, void *p, u32 count)
{
	if (victim == DBL)
		watch(c, p);
	real->dbl(c, p, count);
}

static void watched_ladder(struct ec_ctx *c, void *state, u32 swaps, u32 count)
{
	if (victim == LADDER)
		watch(c, state);
	real->ladder(c, state, swaps, count);
}

static u8 d[EC_MAX_LEN], peer[2 * EC_MAX_LEN];

typedef int operation(const struct subject *s, u8 *out);

static int public_key(const struct subject *s, u8 *out)
{
	victim = real->madd ? DBL : LADDER;
	return ec_public_key(s->group, out, d, NULL);
}

static int shared_secret(const struct subject *s, u8 *out)
{
	victim = real->ladder ? LADDER : DBL;
	return ec_shared_secret(s->group, out, d, peer, NULL);
}

static int signature(const struct subject *s, u8 *out)
{
	victim = DBL;
	return ec_sign(s->group, out, out + s->len, d, d, d, NULL);
}

static int eddsa_public_key(const struct subject *s, u8 *out)
{
	struct ec_eddsa_point point;
	int err;

	victim = DBL;
	memcpy(&point, out + s->len, sizeof(point));
	err = ec_eddsa_public_key(ed, out, &point, d, NULL);
	memcpy(out + s->len, &point, sizeof(point));
	return err;
}

static int eddsa_commitment(const struct subject *s, u8 *out)
{
	victim = DBL;
	return ec_eddsa_commit(ed, out, d, NULL);
}

static u8 *run(const struct subject *s, operation *op, int element, int err)
{
	u8 *out = buffer(3 * s->len);

	/* The window first doubles the peer's point, for a table that the scalar may hardly use. */
	skipped = op == shared_secret && !real->ladder;
	calls = 0;
	spoilt = element;
	expect(op(s, out) == err);
	expect(calls && unwritten(out, 3 * s->len) == !!err);
	return out;
}

static void try(const struct subject *s, operation *op, unsigned int i)
{
	u8 first[sizeof(seen)], *result;
	bool prime = s->curve->kind == EC_PRIME;

	memcpy(d, bytes_of(random_scalar()), s->len);
	result = run(s, op, -1, 0);
	memcpy(first, seen, sizeof(seen));
	expect_bytes(run(s, op, -1, 0), result, 3 * s->len);
	expect(memcmp(first, seen, sizeof(seen)));
	if (victim == DBL || prime)
		run(s, op, i % 3, -EIO);
}

static void test_public_key(const struct subject *s, unsigned int i)
{
	try(s, public_key, i);
}

static void test_shared_secret(const struct subject *s, unsigned int i)
{
	memcpy(peer, s->curve->kind == EC_MONTGOMERY ? bytes_of(ref.g.x) : bytes_of_point(ref.g),
	       ec_public_len(s->curve));
	try(s, shared_secret, i);
}

static void test_signature(const struct subject *s, unsigned int i)
{
	try(s, signature, i);
}

static void test_eddsa(const struct subject *s, unsigned int i)
{
	try(s, eddsa_public_key, i);
	try(s, eddsa_commitment, i);
}

static const struct test_case cases[] = {
	{ "public key", ANY_KIND, test_public_key, 24 },
	{ "shared secret", ANY_KIND, test_shared_secret, 24 },
	{ "signature", WEIERSTRASS, test_signature, 24 },
	{ }
};

static const struct test_case eddsa_cases[] = {
	{ "Ed25519", ANY_KIND, test_eddsa, 24 },
	{ }
};

static void test_impl(struct subject *s)
{
	if (too_slow(s))
		return;
	s->group = group_alone(s);
	must(s->group);
	ed = has_eddsa(s) ? eddsa_on(s->group) : NULL;

	real = s->impl;
	watched = *real;
	watched.dbl = real->dbl ? watched_dbl : NULL;
	watched.ladder = real->ladder ? watched_ladder : NULL;
	s->group->impl = &watched;

	run_cases(s, cases);
	if (ed)
		run_cases(s, eddsa_cases);
	ec_eddsa_destroy(ed);
	ec_group_destroy(s->group);
}

static void test_curve(struct subject *s)
{
	for_each_impl(s, test_impl);
}

int main(void)
{
	for_each_curve(test_curve);
	return finish();
}
