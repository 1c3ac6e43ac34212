/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Unsigned numbers as arrays of @n 32-bit words, lowest first.  Lengths and bit
 * positions are public, values are secret.  Outputs may alias inputs.
 */
#ifndef ECC_FP_NUM_H
#define ECC_FP_NUM_H

#include "fp/mask.h"

#define FP_MAX_WORDS	18

extern const u32 fp_num_zero[FP_MAX_WORDS], fp_num_one[FP_MAX_WORDS];

/* @len is at most 4 @n. */
void fp_num_from_be(u32 *r, unsigned int n, const u8 *in, unsigned int len);
void fp_num_from_le(u32 *r, unsigned int n, const u8 *in, unsigned int len);
void fp_num_to_be(u8 *out, const u32 *a, unsigned int len);
void fp_num_to_le(u8 *out, const u32 *a, unsigned int len);

/* For our own constants: lower-case digits, and nothing else. */
void fp_num_from_hex_var(u32 *r, unsigned int n, const char *hex);

/* These return the carry or borrow, 0 or 1. */
u32 fp_num_add(u32 *r, const u32 *a, const u32 *b, unsigned int n);
u32 fp_num_sub(u32 *r, const u32 *a, const u32 *b, unsigned int n);

/* r += a if @mask is set. */
void fp_num_cadd(u32 *r, const u32 *a, u32 mask, unsigned int n);

/* r = a if @mask is set. */
void fp_num_cmov(u32 *r, const u32 *a, u32 mask, unsigned int n);

/* Exchange a and b if @mask is set. */
void fp_num_cswap(u32 *a, u32 *b, u32 mask, unsigned int n);

/* These return a mask. */
u32 fp_num_is_zero(const u32 *a, unsigned int n);
u32 fp_num_equal(const u32 *a, const u32 *b, unsigned int n);
u32 fp_num_less(const u32 *a, const u32 *b, unsigned int n);

/* r -= m if r, with the bit @carry above its top word, is at least m. */
void fp_num_reduce_once(u32 *r, u32 carry, const u32 *m, unsigned int n);

/*
 * r = the big-endian number of @len bytes at @in, mod m.  The public m has
 * exactly @bits bits and may be even; r and m have just enough words for it.
 */
void fp_num_reduce_be(u32 *r, const u32 *m, unsigned int bits, const u8 *in,
		      size_t len);

/* Wipe the stack below the caller, where arithmetic has spilled its registers. */
void fp_wipe_stack(void);

/* The 32 bits of a from bit @pos up; those past either end are zero. */
static inline u32 fp_num_bits(const u32 *a, unsigned int n, int pos)
{
	unsigned int word = pos / 32, shift = pos % 32;
	u32 r;

	if (pos < 0)
		return pos > -32 ? a[0] << -pos : 0;
	if (word >= n)
		return 0;
	r = a[word] >> shift;
	if (shift && word + 1 < n)
		r |= a[word + 1] << (32 - shift);
	return r;
}

#endif
