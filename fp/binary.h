/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Portable arithmetic in GF(2^m), in a polynomial basis: bit i of a number is the
 * coefficient of x^i.  Operands and results are below 2^m and may alias each
 * other.  What @scratch is left with is as secret as the operands.
 */
#ifndef ECC_FP_BINARY_H
#define ECC_FP_BINARY_H

#include "fp/num.h"

#define FP_BINARY_MAX_TERMS	4
#define FP_BINARY_SQR_SCRATCH	(2 * FP_MAX_WORDS)	/* in words */
#define FP_BINARY_MUL_SCRATCH	(7 * FP_MAX_WORDS)

/**
 * struct fp_binary - a field, given by a trinomial or pentanomial
 * @bits: the degree m, which is odd
 * @words: words in every operand; even
 * @terms: number of terms below x^m
 * @term: their exponents, all at most m - 64
 * @trace: bit i is the trace of x^i
 */
struct fp_binary {
	unsigned int bits;
	unsigned int words;
	unsigned int terms;
	unsigned int term[FP_BINARY_MAX_TERMS];
	u32 trace[FP_MAX_WORDS];
};

void fp_binary_init_var(struct fp_binary *f, const char *hex);

/* Reduce the polynomial of @n >= f->words words at @t, into its low f->words. */
void fp_binary_reduce(const struct fp_binary *f, u32 *t, unsigned int n);

static inline void fp_binary_add(u32 *r, const u32 *a, const u32 *b, unsigned int n)
{
	unsigned int i;

	for (i = 0; i < n; i++)
		r[i] = a[i] ^ b[i];
}

void fp_binary_mul(const struct fp_binary *f, u32 *r, const u32 *a, const u32 *b,
		   u32 *scratch);
void fp_binary_sqr(const struct fp_binary *f, u32 *r, const u32 *a, u32 *scratch);

/* 0 or 1.  Reads only the words that hold m bits. */
u32 fp_binary_trace(const struct fp_binary *f, const u32 *a);

#endif
