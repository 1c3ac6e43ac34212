// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <linux/hrtimer.h>

#include "compat/crypto.h"
#include "include/uapi/ecc_neon.h"
#include "kunit/harness.h"

#define SIG_LEN		64

/* As much of a curve as a fixture needs. */
static const struct ec_curve ed25519 = { .name = "ed25519", .bits = 255 };

static struct fixture *with_private(struct kunit *test)
{
	struct fixture *f = kunit_kzalloc(test, sizeof(*f), GFP_KERNEL);

	if (__is_defined(ECC_WITHOUT_ED25519) || !IS_ENABLED(CONFIG_CRYPTO_SHA512) ||
	    !(ECC_HAS_SIG_ALG ? ECC_HAS_SIG : ECC_HAS_AKCIPHER))
		kunit_skip(test, "not in this build and kernel");
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, f);
	test->priv = f;
	fixture_init(f, test, &ed25519);
	ASSERT_OK(f, open_driver(f, ECC_TEST_OPEN_SIG, ""));
	ASSERT_OK(f, call(f, ECC_TEST_SET_PRIV_KEY, f->d, 0));
	return f;
}

static struct buf *message(struct fixture *f)
{
	return pattern(f->test, 0x80, 64);
}

static struct buf *known(struct fixture *f)
{
	return unhex(f->test, f->vector->sig);
}

static void known_answer_in_every_context(struct kunit *test)
{
	struct fixture *f = with_private(test);
	unsigned int i;

	for (i = 0; next_way(f, i); i++) {
		EXPECT_OUTPUT(f, ECC_TEST_SIGN, message(f), SIG_LEN + 9, known(f));
		EXPECT_RESULT(f, 0, verify(f, known(f), message(f)));
	}
	f->how.in_place = true;
	EXPECT_OUTPUT(f, ECC_TEST_SIGN, message(f), SIG_LEN, known(f));
}

/* If the seed stayed, it would sign with a public half of the caller's choosing. */
static void a_public_key_replaces_both_halves(struct kunit *test)
{
	struct fixture *f = with_private(test);

	ASSERT_OK(f, call(f, ECC_TEST_SET_PUB_KEY, f->pub2, 0));
	EXPECT_REFUSAL(f, ECC_TEST_SIGN, message(f), SIG_LEN, -EINVAL);
	EXPECT_RESULT(f, -EKEYREJECTED, verify(f, known(f), message(f)));

	ASSERT_OK(f, call(f, ECC_TEST_SET_PRIV_KEY, f->d, 0));
	EXPECT_OUTPUT(f, ECC_TEST_SIGN, message(f), SIG_LEN, known(f));
	ASSERT_OK(f, call(f, ECC_TEST_SET_PUB_KEY, f->pub, 0));
	EXPECT_RESULT(f, 0, verify(f, known(f), message(f)));
}

static void a_bad_key_leaves_none(struct kunit *test)
{
	struct fixture *f = with_private(test);

	/* No point has y = 2. */
	EXPECT_RESULT(f, -EINVAL,
		      call(f, ECC_TEST_SET_PUB_KEY, resized(test, filled(test, 2, 1), f->len), 0));
	EXPECT_RESULT(f, -EINVAL, verify(f, known(f), message(f)));

	ASSERT_OK(f, call(f, ECC_TEST_SET_PRIV_KEY, f->d, 0));
	EXPECT_RESULT(f, -EINVAL, call(f, ECC_TEST_SET_PRIV_KEY, join(test, f->d, f->pub), 0));
	EXPECT_REFUSAL(f, ECC_TEST_SIGN, message(f), SIG_LEN, -EINVAL);
}

static void lengths(struct kunit *test)
{
	struct fixture *f = with_private(test);
	struct buf *too_long = filled(test, 0, ECC_NEON_MAX_SIGNED_LEN + 1);

	EXPECT_RESULT(f, SIG_LEN, call(f, ECC_TEST_MAX_SIZE, NULL, 0));
	if (ECC_HAS_SIG_ALG)
		EXPECT_RESULT(f, ECC_NEON_MAX_SIGNED_LEN, call(f, ECC_TEST_DIGEST_SIZE, NULL, 0));
	EXPECT_REFUSAL(f, ECC_TEST_SIGN, message(f), SIG_LEN - 1, -EOVERFLOW);
	EXPECT_REFUSAL(f, ECC_TEST_SIGN, too_long, SIG_LEN, -EMSGSIZE);
	EXPECT_RESULT(f, -EMSGSIZE, verify(f, known(f), too_long));

	ASSERT_OK(f, call(f, ECC_TEST_SIGN, NULL, SIG_LEN));
	EXPECT_RESULT(f, 0, verify(f, f->out, filled(test, 0, 0)));
}

static int sign_known(struct fixture *f, unsigned int thread)
{
	return call(f, ECC_TEST_SIGN, message(f), SIG_LEN) || !output_is(f, known(f));
}

static void signers_share_a_transform(struct kunit *test)
{
	struct fixture *f = with_private(test);

	EXPECT_RESULT(f, 0, in_parallel(f, sign_known));
}

#ifdef ECC_HAVE_SIG_ALG
#define MEDDLED_LEN	8192
#define MEDDLING_NS	(300 * NSEC_PER_USEC)

struct meddler {
	struct hrtimer timer;
	u8 *byte;
};

static enum hrtimer_restart meddle(struct hrtimer *timer)
{
	u8 *byte = container_of(timer, struct meddler, timer)->byte;

	WRITE_ONCE(*byte, *byte ^ 1);
	hrtimer_forward_now(timer, ns_to_ktime(MEDDLING_NS));
	return HRTIMER_RESTART;
}

/* R of one message with S of another would give the key away. */
static void a_message_may_change_meanwhile(struct kunit *test)
{
	struct fixture *f = with_private(test);
	struct buf *text = filled(test, 0, MEDDLED_LEN), *sigs[2];
	struct meddler meddler = { .byte = &text->data[MEDDLED_LEN / 2] };
	unsigned int changed = 0, mixed = 0, i;
	u8 before;

	for (i = 0; i < ARRAY_SIZE(sigs); i++) {
		*meddler.byte = i;
		ASSERT_OK(f, call(f, ECC_TEST_SIGN, text, SIG_LEN));
		sigs[i] = f->out;
	}
	f->out = filled(test, 0, SIG_LEN);

	hrtimer_setup_on_stack(&meddler.timer, meddle, CLOCK_MONOTONIC, HRTIMER_MODE_REL_HARD);
	hrtimer_start(&meddler.timer, ns_to_ktime(MEDDLING_NS), HRTIMER_MODE_REL_HARD);
	for (i = 0; changed < 24 && i < 10000; i++) {
		before = READ_ONCE(*meddler.byte);
		mixed += crypto_sig_sign(f->drive.sig, text->data, text->len, f->out->data,
					 SIG_LEN) < 0 || !(output_is(f, sigs[0]) || output_is(f, sigs[1]));
		changed += before != READ_ONCE(*meddler.byte);
	}
	hrtimer_cancel(&meddler.timer);
	destroy_hrtimer_on_stack(&meddler.timer);
	EXPECT_RESULT(f, 24, changed);
	EXPECT_RESULT(f, 0, mixed);
}
#else
static void a_message_may_change_meanwhile(struct kunit *test)
{
	kunit_skip(test, "only the sig type hands over its caller's buffer");
}
#endif

static struct kunit_case cases[] = {
	KUNIT_CASE(known_answer_in_every_context),
	KUNIT_CASE(a_public_key_replaces_both_halves),
	KUNIT_CASE(a_bad_key_leaves_none),
	KUNIT_CASE(lengths),
	KUNIT_CASE(signers_share_a_transform),
	KUNIT_CASE(a_message_may_change_meanwhile),
	{}
};

struct kunit_suite ecc_ed25519_suite = {
	.name = "ecc_neon_ed25519",
	.test_cases = cases,
	.exit = fixture_exit,
};
