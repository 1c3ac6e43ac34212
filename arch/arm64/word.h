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

#define fp_divstep fp_divstep
static __always_inline void fp_divstep(long *zeta, s64 *f, s64 *g)
{
	s64 change;

	/* N is set if g is odd and zeta is negative. */
	__asm__("tst	%[g], #1\n\t"
		"csel	%[change], %[f], xzr, ne\n\t"
		"ccmp	%[zeta], #0, #0, ne\n\t"
		"cneg	%[change], %[change], mi\n\t"
		"csel	%[f], %[g], %[f], mi\n\t"
		"cinv	%[zeta], %[zeta], mi"
		: [change] "=&r"(change), [zeta] "+&r"(*zeta), [f] "+&r"(*f)
		: [g] "r"(*g)
		: "cc");
	*zeta -= 1;
	*g = (*g + change) >> 1;
}

#endif
