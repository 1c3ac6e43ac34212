/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * The reference: libcrypto's arithmetic on one curve at a time.
 *
 * Numbers are values.  A function returns a new one, which lives until the
 * enclosing nums_end(), and changes none.
 */
#ifndef ECC_TEST_REF_H
#define ECC_TEST_REF_H

#include <openssl/bn.h>
#include <openssl/ec.h>

#include "ec/ec.h"
#include "fp/num.h"

/* An affine point; both are NULL at infinity. */
struct point {
	const BIGNUM *x, *y;
};

/**
 * struct ref - the current curve
 * @curve: our row
 * @nid: libcrypto's curve with the same object identifier, if any
 * @group: that curve or else our row, unless it is a Montgomery curve
 * @ctx: holds all numbers
 * @p: from @group if there is one, else from our row
 * @a: likewise
 * @b: likewise
 * @n: likewise
 * @g: likewise
 */
struct ref {
	const struct ec_curve *curve;
	int nid;
	EC_GROUP *group;
	BN_CTX *ctx;
	const BIGNUM *p, *a, *b, *n;
	struct point g;
};

extern struct ref ref;

void ref_open(const struct ec_curve *curve);
void ref_close(void);

/* For calls that only a broken test can make fail. */
#define must(ok)	must_at(ok, __FILE__, __LINE__)
void must_at(bool ok, const char *file, int line);

/*
 * Integers
 */

void nums_begin(void);
void nums_end(void);

BIGNUM *num(long value);
BIGNUM *num_hex(const char *hex);
BIGNUM *num_be(const u8 *bytes, size_t len);
BIGNUM *num_words(const u32 *words, unsigned int count);
BIGNUM *num_pow2(unsigned int exponent);
BIGNUM *num_add(const BIGNUM *a, const BIGNUM *b);
BIGNUM *num_sub(const BIGNUM *a, const BIGNUM *b);
BIGNUM *num_mul(const BIGNUM *a, const BIGNUM *b);
BIGNUM *num_shr(const BIGNUM *a, unsigned int bits);
BIGNUM *num_mod(const BIGNUM *a, const BIGNUM *m);
BIGNUM *num_inv(const BIGNUM *a, const BIGNUM *m);
BIGNUM *num_random(unsigned int bits);

/* FP_MAX_WORDS words. */
u32 *words_of(const BIGNUM *a);

/* A field's length of bytes in the curve's order, at an odd address; and back. */
u8 *bytes_of(const BIGNUM *a);
BIGNUM *num_of(const u8 *bytes);

/* Memory with the life of a number, at an odd address and filled with UNWRITTEN. */
#define UNWRITTEN	0xa5
u8 *buffer(size_t len);
bool unwritten(const u8 *bytes, size_t len);

#define expect_num(got, want)	expect_num_at(got, want, __FILE__, __LINE__)
bool expect_num_at(const BIGNUM *got, const BIGNUM *want, const char *file, int line);
void note_num(const char *label, const BIGNUM *a);

/* A number below the odd @m that is likely to meet rare carries. */
BIGNUM *crafted_below(const BIGNUM *m);

/* The same with no Montgomery factor, for any @m of up to 2^@bits.  It may be just out of range. */
BIGNUM *crafted_plain(const BIGNUM *m, unsigned int bits);

/*
 * The field
 */

BIGNUM *f_add(const BIGNUM *a, const BIGNUM *b);
BIGNUM *f_sub(const BIGNUM *a, const BIGNUM *b);
BIGNUM *f_mul(const BIGNUM *a, const BIGNUM *b);
BIGNUM *f_sqr(const BIGNUM *a);
BIGNUM *f_div(const BIGNUM *a, const BIGNUM *b);
BIGNUM *f_crafted(void);

/*
 * Prime and binary curves
 */

BIGNUM *n_add(const BIGNUM *a, const BIGNUM *b);
BIGNUM *n_neg(const BIGNUM *a);
BIGNUM *n_mul(const BIGNUM *a, const BIGNUM *b);
BIGNUM *n_div(const BIGNUM *a, const BIGNUM *b);

/* In [1, n - 1]. */
BIGNUM *random_scalar(void);

struct point point_add(struct point p, struct point q);
struct point point_neg(struct point p);

/* Results are remembered, since every back end asks for the same ones. */
struct point point_mul(const BIGNUM *k, struct point p);

/* A point of any order with this x; infinity if there is none. */
struct point point_at(const BIGNUM *x);

/* A point of order n, for less than a multiplication. */
struct point random_point(void);

u8 *bytes_of_point(struct point p);

/* libcrypto's ECDSA on a digest.  Its nonces are seeded too. */
void ref_sign(const BIGNUM **r, const BIGNUM **s, const BIGNUM *d,
	      const u8 *digest, size_t len);
bool ref_verify(struct point pub, const BIGNUM *r, const BIGNUM *s,
		const u8 *digest, size_t len);

/*
 * Montgomery curves: the function of RFC 7748 on bytes, by libcrypto if it has
 * the curve.  A result of zero is returned as that.
 */
u8 *ref_montgomery(const u8 *k, const u8 *u);

/* u(k P), by a ladder of our own; k is not clamped. */
BIGNUM *ref_ladder(const BIGNUM *k, const BIGNUM *u);

/* One step of ec_impl::ladder with no exchange, also on binary curves. */
void ref_ladder_step(const BIGNUM *state[5]);

#endif
