/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Secret conditions.  One is always a mask, all ones or all zeros, and never a
 * bool; the barrier keeps the compiler from seeing that and making a branch.
 */
#ifndef ECC_FP_MASK_H
#define ECC_FP_MASK_H

#include "compat/base.h"

/* A constant-time checker defines this to hear of each declassification. */
#ifndef fp_mark_public
#define fp_mark_public(p, len)	do { } while (0)
#endif

static inline u32 fp_barrier(u32 x)
{
	__asm__("" : "+r"(x));
	return x;
}

static inline long fp_barrier_long(long x)
{
	__asm__("" : "+r"(x));
	return x;
}

/* Set if the lowest bit of @x is. */
static inline u32 fp_mask_bit(u32 x)
{
	return fp_barrier(-(x & 1));
}

static inline u32 fp_mask_zero(u32 x)
{
	return fp_mask_bit((~x & (x - 1)) >> 31);
}

/* The only way from a secret to a branch.  Give the reason at each call. */
static inline bool fp_declassify(u32 mask)
{
	fp_mark_public(&mask, sizeof(mask));
	return mask;
}

#endif
