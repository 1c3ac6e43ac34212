// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* ECMQV, and the life of its ephemeral key. */
#include "compat/crypto.h"
#include "kunit/harness.h"

static int set_key(struct fixture *f, const struct buf *key)
{
	return call(f, ECC_TEST_SET_SECRET, ecdh_secret(f, key), 0);
}

static struct buf *peer(struct fixture *f)
{
	return join(f->test, f->pub2, f->pub);
}

static bool keyed(struct fixture *f)
{
	if (__is_defined(ECC_WITHOUT_MQV) || !ECC_HAS_KPP || f->curve->kind == EC_MONTGOMERY)
		return false;
	ASSERT_OK(f, open_driver(f, ECC_TEST_OPEN_KPP, "ecmqv-"));
	ASSERT_OK(f, set_key(f, join(f->test, f->d, f->d2)));
	return true;
}

CURVE_CASE(an_ephemeral_key_serves_once, keyed)
{
	struct buf *own = join(f->test, f->pub, f->pub2), *z = unhex(f->test, f->vector->mqv);

	EXPECT_RESULT(f, own->len, call(f, ECC_TEST_MAX_SIZE, NULL, 0));
	next_way(f, 0);
	EXPECT_OUTPUT(f, ECC_TEST_PUBLIC_KEY, NULL, own->len, own);
	EXPECT_OUTPUT(f, ECC_TEST_SHARED_SECRET, peer(f), f->len + 1, z);
	EXPECT_REFUSAL(f, ECC_TEST_SHARED_SECRET, peer(f), f->len, -EINVAL);
	EXPECT_OUTPUT(f, ECC_TEST_PUBLIC_KEY, NULL, own->len, own);

	/* Now as the other party. */
	ASSERT_OK(f, set_key(f, join(f->test, f->d2, f->d)));
	next_way(f, 1);
	EXPECT_OUTPUT(f, ECC_TEST_SHARED_SECRET, own, f->len, z);
}

CURVE_CASE(a_refusal_does_not_spend_it, keyed)
{
	struct buf *good = peer(f);

	EXPECT_REFUSAL(f, ECC_TEST_SHARED_SECRET, flipped(f->test, good, 2 * f->len - 1), f->len,
		       -EINVAL);
	EXPECT_REFUSAL(f, ECC_TEST_SHARED_SECRET, flipped(f->test, good, 4 * f->len - 1), f->len,
		       -EINVAL);
	EXPECT_REFUSAL(f, ECC_TEST_SHARED_SECRET, f->pub, f->len, -EINVAL);
	EXPECT_REFUSAL(f, ECC_TEST_SHARED_SECRET, good, f->len - 1, -EOVERFLOW);
	EXPECT_RESULT(f, f->len, f->out_len);
	EXPECT_REFUSAL(f, ECC_TEST_PUBLIC_KEY, NULL, good->len - 1, -EOVERFLOW);
	EXPECT_OUTPUT(f, ECC_TEST_SHARED_SECRET, good, f->len, unhex(f->test, f->vector->mqv));
}

CURVE_CASE(a_bad_secret_leaves_no_keys, keyed)
{
	struct buf *zero = filled(f->test, 0, f->len);

	EXPECT_RESULT(f, -EINVAL, set_key(f, join(f->test, f->d, zero)));
	EXPECT_REFUSAL(f, ECC_TEST_PUBLIC_KEY, NULL, 4 * f->len, -EINVAL);
	EXPECT_REFUSAL(f, ECC_TEST_SHARED_SECRET, peer(f), f->len, -EINVAL);
	EXPECT_RESULT(f, -EINVAL, set_key(f, join(f->test, parameter(f, f->curve->n), f->d)));
	EXPECT_RESULT(f, -EINVAL, set_key(f, resized(f->test, f->d, f->len + 1)));
	EXPECT_RESULT(f, -EINVAL, set_key(f, filled(f->test, 0, 0)));
}

/* 1 for the right secret, 0 for a clean refusal, and too much for anything else. */
static int try_to_claim(struct fixture *f, unsigned int thread)
{
	int err = call(f, ECC_TEST_SHARED_SECRET, peer(f), f->len);

	if (!err && output_is(f, unhex(f->test, f->vector->mqv)))
		return 1;
	return err == -EINVAL && output_is(f, NULL) ? 0 : 100;
}

CURVE_CASE(a_race_has_one_winner, keyed)
{
	EXPECT_RESULT(f, 1, in_parallel(f, try_to_claim));
}

static struct kunit_case cases[] = {
	KUNIT_CASE(an_ephemeral_key_serves_once),
	KUNIT_CASE(a_refusal_does_not_spend_it),
	KUNIT_CASE(a_bad_secret_leaves_no_keys),
	KUNIT_CASE(a_race_has_one_winner),
	{}
};

struct kunit_suite ecc_mqv_suite = {
	.name = "ecc_neon_mqv",
	.test_cases = cases,
	.exit = fixture_exit,
};
