// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* ECDSA, in DER on every kernel, and its nonces. */
#include "api/ec/nonce.h"
#include "api/ec/signature.h"
#include "kunit/harness.h"

static struct buf *digest(struct fixture *f)
{
	return pattern(f->test, 0x80, 64);
}

/* The signature, or NULL if signing failed or wrote past it. */
static struct buf *sign(struct fixture *f)
{
	struct buf *sig;

	if (call(f, ECC_TEST_SIGN, digest(f), ECC_MAX_SIG_LEN))
		return NULL;
	sig = resized(f->test, f->out, f->out_len);
	return f->how.in_place || output_is(f, sig) ? sig : NULL;
}

static bool signs_well(struct fixture *f)
{
	struct buf *sig = sign(f);

	return sig && !verify(f, sig, digest(f));
}

static bool with_public(struct fixture *f)
{
	if (!(ECC_HAS_SIG_ALG ? ECC_HAS_SIG : ECC_HAS_AKCIPHER) || f->curve->kind == EC_MONTGOMERY)
		return false;
	ASSERT_OK(f, open_driver(f, ECC_TEST_OPEN_DER, "ecdsa-"));
	ASSERT_OK(f, call(f, ECC_TEST_SET_PUB_KEY, point(f, f->pub), 0));
	return true;
}

static bool with_private(struct fixture *f)
{
	if (!IS_ENABLED(CONFIG_CRYPTO_SHA512) || !with_public(f))
		return false;
	ASSERT_OK(f, call(f, ECC_TEST_SET_PRIV_KEY, f->d, 0));
	return true;
}

CURVE_CASE(known_signature, with_public)
{
	struct buf *sig = unhex(f->test, f->vector->sig);

	EXPECT_RESULT(f, 0, verify(f, sig, digest(f)));
	EXPECT_RESULT(f, -EKEYREJECTED, verify(f, sig, flipped(f->test, digest(f), 3)));
	EXPECT_REFUSAL(f, ECC_TEST_SIGN, digest(f), ECC_MAX_SIG_LEN, -EINVAL);

	ASSERT_OK(f, call(f, ECC_TEST_SET_PUB_KEY, point(f, f->pub2), 0));
	EXPECT_RESULT(f, -EKEYREJECTED, verify(f, sig, digest(f)));
}

CURVE_CASE(signing_in_every_context, with_private)
{
	unsigned int i;

	for (i = 0; next_way(f, i); i++)
		EXPECT_THAT(f, signs_well(f));
	f->how.in_place = true;
	EXPECT_THAT(f, signs_well(f));
}

CURVE_CASE(nonces_are_hedged, with_private)
{
	struct buf *first = sign(f);

	KUNIT_ASSERT_NOT_ERR_OR_NULL(f->test, first);
	EXPECT_THAT(f, sign(f) && !output_is(f, first));
}

CURVE_CASE(nonce_known_answer, with_private)
{
	struct ecc_nonce *nonce = kunit_kzalloc(f->test, sizeof(*nonce), GFP_KERNEL);
	struct buf *expected = unhex(f->test, f->vector->seed);

	KUNIT_ASSERT_NOT_ERR_OR_NULL(f->test, nonce);
	f->out = filled(f->test, UNTOUCHED, EC_MAX_SEED_LEN);
	ASSERT_OK(f, ecc_nonce_seed(nonce, f->out->data, f->curve, f->d->data, f->d2->data,
				    pattern(f->test, 0x40, ECC_NONCE_RANDOM_LEN)->data));
	EXPECT_THAT(f, output_is(f, expected));
}

CURVE_CASE(a_signature_is_never_cut, with_private)
{
	unsigned int integers = 2 * (2 + f->curve->order_bits / 8 + 1);
	unsigned int longest = 2 + (integers > 127) + integers;

	EXPECT_REFUSAL(f, ECC_TEST_SIGN, digest(f), 0, -EOVERFLOW);
	EXPECT_REFUSAL(f, ECC_TEST_SIGN, digest(f), f->len, -EOVERFLOW);
	EXPECT_REFUSAL(f, ECC_TEST_SIGN, digest(f), longest - 1, -EOVERFLOW);
	EXPECT_RESULT(f, longest, ECC_HAS_SIG_ALG ? call(f, ECC_TEST_MAX_SIZE, NULL, 0) :
						    f->out_len);
	EXPECT_RESULT(f, 0, call(f, ECC_TEST_SIGN, digest(f), longest));
}

CURVE_CASE(edge_keys, with_private)
{
	struct buf *n = parameter(f, f->curve->n);

	ASSERT_OK(f, call(f, ECC_TEST_SET_PRIV_KEY, parameter(f, "1"), 0));
	EXPECT_THAT(f, signs_well(f));
	ASSERT_OK(f, call(f, ECC_TEST_SET_PRIV_KEY, flipped(f->test, n, f->len - 1), 0));
	EXPECT_THAT(f, signs_well(f));
}

static void expect_no_key_after(struct fixture *f, enum ecc_test_op op, const struct buf *key)
{
	ASSERT_OK(f, call(f, ECC_TEST_SET_PUB_KEY, point(f, f->pub), 0));
	EXPECT_RESULT(f, -EINVAL, call(f, op, key, 0));
	EXPECT_RESULT(f, -EINVAL, verify(f, unhex(f->test, f->vector->sig), digest(f)));
}

CURVE_CASE(a_bad_key_leaves_none, with_private)
{
	struct buf *good = point(f, f->pub);

	EXPECT_RESULT(f, -EINVAL, call(f, ECC_TEST_SET_PRIV_KEY, parameter(f, "0"), 0));
	EXPECT_REFUSAL(f, ECC_TEST_SIGN, digest(f), ECC_MAX_SIG_LEN, -EINVAL);

	expect_no_key_after(f, ECC_TEST_SET_PRIV_KEY, parameter(f, f->curve->n));
	expect_no_key_after(f, ECC_TEST_SET_PRIV_KEY, resized(f->test, f->d, f->len - 1));
	expect_no_key_after(f, ECC_TEST_SET_PUB_KEY, flipped(f->test, good, 0));
	expect_no_key_after(f, ECC_TEST_SET_PUB_KEY, flipped(f->test, good, good->len - 1));
	expect_no_key_after(f, ECC_TEST_SET_PUB_KEY, resized(f->test, good, good->len - 1));
	expect_no_key_after(f, ECC_TEST_SET_PUB_KEY, filled(f->test, 4, 1));
	expect_no_key_after(f, ECC_TEST_SET_PUB_KEY, filled(f->test, 4, 0));
}

CURVE_CASE(ber_only_where_the_kernel_takes_it, with_public)
{
	/* With r = s = 1, "wrong" shows that the decoder was content. */
	static const char * const lax[] = {
		"300602010102010100",		/* a trailing byte */
		"308106020101020101",		/* a long length */
		"30800201010201010000",		/* an indefinite length */
		"300702020001020101",		/* a leading zero */
		"3006020181020101",		/* a negative integer */
		"1006020101020101",		/* a primitive SEQUENCE */
	};
	static const char * const broken[] = {
		"", "30", "3000", "3003020101", "3007020101020101", "3009020101020101020101",
		"3006020100020101", "3006020101020100", "3106020101020101",
	};
	const char *name = f->curve->name;
	bool generic = !strcmp(name, "nist-p192") || !strcmp(name, "nist-p256") ||
		       !strcmp(name, "nist-p384") ||
		       (ECC_GENERIC_HAS_P521 && !strcmp(name, "nist-p521"));
	unsigned int i;

	EXPECT_RESULT(f, -EKEYREJECTED, verify(f, unhex(f->test, "3006020101020101"), digest(f)));
	for (i = 0; i < ARRAY_SIZE(lax); i++)
		EXPECT_RESULT(f, generic ? -EKEYREJECTED : -EBADMSG,
			      verify(f, unhex(f->test, lax[i]), digest(f)));
	for (i = 0; i < ARRAY_SIZE(broken); i++)
		EXPECT_RESULT(f, -EBADMSG, verify(f, unhex(f->test, broken[i]), digest(f)));
}

static int sign_and_verify(struct fixture *f, unsigned int thread)
{
	return !signs_well(f);
}

CURVE_CASE(signers_share_a_transform, with_private)
{
	EXPECT_RESULT(f, 0, in_parallel(f, sign_and_verify));
}

static struct kunit_case cases[] = {
	KUNIT_CASE(known_signature),
	KUNIT_CASE(signing_in_every_context),
	KUNIT_CASE(nonces_are_hedged),
	KUNIT_CASE(nonce_known_answer),
	KUNIT_CASE(a_signature_is_never_cut),
	KUNIT_CASE(edge_keys),
	KUNIT_CASE(a_bad_key_leaves_none),
	KUNIT_CASE(ber_only_where_the_kernel_takes_it),
	KUNIT_CASE(signers_share_a_transform),
	{}
};

struct kunit_suite ecc_ecdsa_suite = {
	.name = "ecc_neon_ecdsa",
	.test_cases = cases,
	.exit = fixture_exit,
};
