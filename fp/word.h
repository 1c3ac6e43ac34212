/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * The only multiplications that may meet a secret: 32 by 32 bits.  Where a
 * compiler might widen them into an instruction whose time depends on its
 * operands, the architecture supplies its own.  Where a wider one is safe, it
 * may give the inversion wider limbs.
 */
#ifndef ECC_FP_WORD_H
#define ECC_FP_WORD_H

#include "compat/base.h"

#ifdef FP_ARCH_WORD_H
#include FP_ARCH_WORD_H
#endif

#ifndef fp_umlal
static inline u64 fp_umlal(u64 acc, u32 a, u32 b)
{
	return acc + (u64)a * b;
}
#endif

/* high:low = a b + high + low.  @high has 32 bits, in a whole register. */
#ifndef fp_umaal
static inline void fp_umaal(u32 *low, unsigned long *high, u32 a, u32 b)
{
	u64 sum = fp_umlal(0, a, b) + *low + *high;

	*low = sum;
	*high = sum >> 32;
}
#endif

/* -1 / m mod 2^32.  An odd m is its own inverse mod 8, and each Newton step doubles the bits. */
static inline u32 fp_neg_inverse(u32 m)
{
	u32 inverse = m;
	unsigned int i;

	for (i = 0; i < 4; i++)
		inverse *= 2 - m * inverse;
	return -inverse;
}

#ifndef fp_smlal
static inline s64 fp_smlal(s64 acc, s32 a, s32 b)
{
	return acc + (s64)a * b;
}
#endif

/* A limb of the inversion: its bits (a multiple of 15), its types, and acc + a b. */
#ifndef FP_LIMB_BITS
#define FP_LIMB_BITS	30
#define fp_limb		s32
#define fp_ulimb	u32
#define fp_wide		s64
#define fp_limb_mla	fp_smlal
#endif

#endif
