/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* What the KUnit suites share.  They reach the module through the crypto API, by driver name. */
#ifndef ECC_KUNIT_HARNESS_H
#define ECC_KUNIT_HARNESS_H

#include <kunit/test.h>

#include "ec/ec.h"
#include "test/module/drive.h"

/* In hex.  But for Ed25519, d, pub, z and the r of sig have a zero for their top byte. */
struct vector {
	const char *name;
	const char *d, *pub, *d2, *pub2;
	const char *z;		/* of these two key pairs */
	const char *sig;	/* by d, of pattern(0x80, 64) */
	const char *seed;	/* a nonce's, for d, e = d2 and the random bytes pattern(0x40, 32) */
	const char *mqv;	/* of the scalars d, d2 and the points pub2, pub */
	const char *sealed;	/* pattern(0x20, 17), to pub */
};

/* Whatever these return is freed when the case ends. */
struct buf {
	size_t len;
	u8 data[];
};

struct buf *filled(struct kunit *test, u8 byte, size_t len);
struct buf *copied(struct kunit *test, const void *data, size_t len);
struct buf *pattern(struct kunit *test, u8 first, size_t len);
struct buf *unhex(struct kunit *test, const char *hex);
struct buf *join(struct kunit *test, const struct buf *a, const struct buf *b);
struct buf *resized(struct kunit *test, const struct buf *a, size_t len);
struct buf *flipped(struct kunit *test, const struct buf *a, size_t byte);

/* The state of one case on one curve. */
struct fixture {
	struct kunit *test;
	const struct ec_curve *curve;
	const struct vector *vector;
	unsigned int len;
	struct buf *d, *pub, *d2, *pub2, *z;
	struct drive drive;
	struct ecc_test_call how;	/* the layouts and context of the next calls */
	struct buf *out;		/* the last call's whole output buffer */
	size_t out_len;			/* and the length that the driver left in its request */
};

/* With the vector that has the name of @curve. */
void fixture_init(struct fixture *f, struct kunit *test, const struct ec_curve *curve);

/* One of the curve's parameters, as a big-endian string of the field's length. */
struct buf *parameter(struct fixture *f, const char *hex);
struct buf *point(struct fixture *f, const struct buf *pub);
struct buf *ecdh_secret(struct fixture *f, const struct buf *key);

/* Open our driver for @prefix and the curve's name, in place of any that is open. */
int open_driver(struct fixture *f, enum ecc_test_op how, const char *prefix);

/* Make a call with an output buffer of @out_len bytes of UNTOUCHED.  @in may be NULL. */
#define UNTOUCHED	0x5c
int call(struct fixture *f, enum ecc_test_op op, const struct buf *in, size_t out_len);

/* ECC_TEST_VERIFY, of a digest or a message. */
int verify(struct fixture *f, const struct buf *sig, const struct buf *in);

/* Whether the output is @expected, and nothing after it was written. */
bool output_is(const struct fixture *f, const struct buf *expected);

/* Set f->how to the @index-th way of making a call.  False, and the plain way, past the last. */
bool next_way(struct fixture *f, unsigned int index);

/* Run @work on more threads than there are CPUs, all at once; return the sum of its results. */
int in_parallel(struct fixture *f, int (*work)(struct fixture *f, unsigned int thread));

#define EXPECT_RESULT(f, expected, actual) \
	KUNIT_EXPECT_EQ_MSG((f)->test, (int)(actual), (int)(expected), "on %s", (f)->curve->name)
#define ASSERT_OK(f, actual) \
	KUNIT_ASSERT_EQ_MSG((f)->test, (int)(actual), 0, "on %s", (f)->curve->name)
#define EXPECT_THAT(f, condition) \
	KUNIT_EXPECT_TRUE_MSG((f)->test, condition, "on %s", (f)->curve->name)

#define EXPECT_OUTPUT(f, op, in, out_len, expected) do {		\
	EXPECT_RESULT(f, 0, call(f, op, in, out_len));			\
	EXPECT_THAT(f, output_is(f, expected));				\
} while (0)

#define EXPECT_REFUSAL(f, op, in, out_len, err) do {			\
	EXPECT_RESULT(f, err, call(f, op, in, out_len));		\
	EXPECT_THAT(f, output_is(f, NULL));				\
} while (0)

/* Run @body on each curve of the module for which @setup returns true. */
void run_on_curves(struct kunit *test, bool (*setup)(struct fixture *f),
		   void (*body)(struct fixture *f));

/* Define the case @name, whose body follows and gets a struct fixture *f. */
#define CURVE_CASE(name, setup)						\
	static void name##_on(struct fixture *f);			\
	static void name(struct kunit *test)				\
	{								\
		run_on_curves(test, setup, name##_on);			\
	}								\
	static void name##_on(struct fixture *f)

/* For each suite's .exit: an assertion that fails leaves a transform open. */
void fixture_exit(struct kunit *test);

extern struct kunit_suite ecc_kpp_suite, ecc_mqv_suite, ecc_ecdsa_suite, ecc_ed25519_suite,
			  ecc_hpke_suite;

#endif
