// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* HPKE, where the kernel has GCM. */
#include "compat/crypto.h"
#include "kunit/harness.h"

#define MAX_MESSAGE	4096

static bool keyed(struct fixture *f)
{
	if (__is_defined(ECC_WITHOUT_HPKE) || !ECC_HAS_AKCIPHER || !ECC_HAS_GCM ||
	    !f->vector->sealed)
		return false;
	ASSERT_OK(f, open_driver(f, ECC_TEST_OPEN_AKCIPHER, "hpke-"));
	ASSERT_OK(f, call(f, ECC_TEST_SET_PRIV_KEY, f->d, 0));
	return true;
}

static size_t overhead(struct fixture *f)
{
	return point(f, f->pub)->len + 16;
}

CURVE_CASE(known_ciphertext, keyed)
{
	struct buf *sealed = unhex(f->test, f->vector->sealed);

	next_way(f, 0);
	EXPECT_OUTPUT(f, ECC_TEST_DECRYPT, sealed, 40, pattern(f->test, 0x20, 17));
	EXPECT_RESULT(f, 17, f->out_len);
	EXPECT_REFUSAL(f, ECC_TEST_DECRYPT, sealed, 16, -EOVERFLOW);
	EXPECT_REFUSAL(f, ECC_TEST_DECRYPT, flipped(f->test, sealed, 0), 40, -EBADMSG);
	EXPECT_REFUSAL(f, ECC_TEST_DECRYPT, flipped(f->test, sealed, sealed->len - 17), 40,
		       -EBADMSG);
	EXPECT_REFUSAL(f, ECC_TEST_DECRYPT, resized(f->test, sealed, sealed->len - 1), 40,
		       -EBADMSG);

	ASSERT_OK(f, call(f, ECC_TEST_SET_PUB_KEY, point(f, f->pub), 0));
	EXPECT_REFUSAL(f, ECC_TEST_DECRYPT, sealed, 40, -EINVAL);
}

static int round_trip(struct fixture *f, unsigned int thread)
{
	struct buf *message = pattern(f->test, thread, thread % 2 ? MAX_MESSAGE : 0);

	return call(f, ECC_TEST_ENCRYPT, message, message->len + overhead(f)) ||
	       call(f, ECC_TEST_DECRYPT, f->out, message->len) || !output_is(f, message);
}

CURVE_CASE(shortest_and_longest_messages, keyed)
{
	EXPECT_RESULT(f, 0, in_parallel(f, round_trip));
	EXPECT_REFUSAL(f, ECC_TEST_ENCRYPT, filled(f->test, 0, MAX_MESSAGE + 1), 2 * MAX_MESSAGE,
		       -EMSGSIZE);
	EXPECT_REFUSAL(f, ECC_TEST_ENCRYPT, filled(f->test, 0, 1), overhead(f), -EOVERFLOW);
	EXPECT_RESULT(f, overhead(f) + 1, f->out_len);
}

static struct kunit_case cases[] = {
	KUNIT_CASE(known_ciphertext),
	KUNIT_CASE(shortest_and_longest_messages),
	{}
};

struct kunit_suite ecc_hpke_suite = {
	.name = "ecc_neon_hpke",
	.test_cases = cases,
	.exit = fixture_exit,
};
