/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Portable arithmetic modulo an odd number of any size: field primes and group
 * orders.  Operands and results are in [0, m) and may alias each other.
 */
#ifndef ECC_FP_PRIME_H
#define ECC_FP_PRIME_H

#include "fp/num.h"

/**
 * struct fp_prime - a public modulus; R is 2^(32 @words)
 * @bits: length of m
 * @words: words in m and in every operand
 * @neg_inv: -1/m mod 2^32
 * @m: the modulus, padded with zeros
 * @r: R mod m
 * @rr: R^2 mod m
 */
struct fp_prime {
	unsigned int bits;
	unsigned int words;
	u32 neg_inv;
	u32 m[FP_MAX_WORDS];
	u32 r[FP_MAX_WORDS];
	u32 rr[FP_MAX_WORDS];
};

void fp_prime_init_var(struct fp_prime *f, const char *hex);

void fp_add(const struct fp_prime *f, u32 *r, const u32 *a, const u32 *b);
void fp_sub(const struct fp_prime *f, u32 *r, const u32 *a, const u32 *b);

/* r = a b / R, where b may be any number below R. */
void fp_mont_mul(const struct fp_prime *f, u32 *r, const u32 *a, const u32 *b);

/* r = a R */
static inline void fp_to_mont(const struct fp_prime *f, u32 *r, const u32 *a)
{
	fp_mont_mul(f, r, a, f->rr);
}

/* r = a / R */
void fp_from_mont(const struct fp_prime *f, u32 *r, const u32 *a);

/* r = b / a, or 0 if a is 0.  No factor R is involved. */
void fp_divide(const struct fp_prime *f, u32 *r, const u32 *b, const u32 *a);
void fp_divide_var(const struct fp_prime *f, u32 *r, const u32 *b, const u32 *a);

/* Likewise for b = 1. */
void fp_invert(const struct fp_prime *f, u32 *r, const u32 *a);

#endif
