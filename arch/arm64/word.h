/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * The time of the Cortex-A53's 64-bit multiply depends on its operands, and
 * compilers do pick it for 32-bit values that they have already extended.
 */
#ifndef ECC_ARCH_ARM64_WORD_H
#define ECC_ARCH_ARM64_WORD_H

#define fp_umlal fp_umlal
static inline u64 fp_umlal(u64 acc, u32 a, u32 b)
{
	u64 r;

	__asm__("umaddl %0, %w1, %w2, %x3" : "=r"(r) : "r"(a), "r"(b), "rZ"(acc));
	return r;
}

#define fp_smlal fp_smlal
static inline s64 fp_smlal(s64 acc, s32 a, s32 b)
{
	s64 r;

	__asm__("smaddl %0, %w1, %w2, %x3" : "=r"(r) : "r"(a), "r"(b), "rZ"(acc));
	return r;
}

#endif
