/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Products and division on ARMv7, in an order that fills both of the Cortex-A9's issue slots. */
#ifndef ECC_ARCH_ARM_WORD_H
#define ECC_ARCH_ARM_WORD_H

/* A compiler sums the products first and adds @acc last, which takes two registers more. */
#define fp_smlal fp_smlal
static inline s64 fp_smlal(s64 acc, s32 a, s32 b)
{
	if (__builtin_constant_p(acc) && !acc)
		return (s64)a * b;
	__asm__("smlal	%Q0, %R0, %1, %2" : "+r"(acc) : "r"(a), "r"(b));
	return acc;
}

#define fp_umaal fp_umaal
static inline void fp_umaal(u32 *low, unsigned long *high, u32 a, u32 b)
{
	__asm__("umaal	%0, %1, %2, %3" : "+r"(*low), "+r"(*high) : "r"(a), "r"(b));
}

/* Masks, and no conditional execution.  f is odd, so -f is f ^ ~1. */
#define fp_divstep32 fp_divstep32
static __always_inline void fp_divstep32(long *zeta, u32 *f, u32 *g, u32 *uv, u32 *qr)
{
	u32 odd, swap, a, b;

	__asm__("sbfx	%[odd], %[g], #0, #1\n\t"
		"asr	%[a], %[zeta], #31\n\t"
		"and	%[swap], %[odd], %[a]\n\t"
		"eor	%[b], %[uv], %[a]\n\t"
		"eor	%[a], %[f], %[a], lsl #1\n\t"
		"and	%[b], %[b], %[odd]\n\t"
		"eor	%[zeta], %[zeta], %[swap]\n\t"
		"sub	%[qr], %[qr], %[swap]\n\t"
		"and	%[a], %[a], %[odd]\n\t"
		"add	%[qr], %[qr], %[b]\n\t"
		"add	%[g], %[g], %[a]\n\t"
		"and	%[b], %[qr], %[swap]\n\t"
		"and	%[a], %[g], %[swap]\n\t"
		"lsr	%[g], %[g], #1\n\t"
		"add	%[uv], %[uv], %[b]\n\t"
		"sub	%[zeta], %[zeta], #1\n\t"
		"add	%[f], %[f], %[a]\n\t"
		"lsl	%[uv], %[uv], #1"
		: [zeta] "+r"(*zeta), [f] "+r"(*f), [g] "+r"(*g), [uv] "+r"(*uv), [qr] "+r"(*qr),
		  [odd] "=&r"(odd), [swap] "=&r"(swap), [a] "=&r"(a), [b] "=&r"(b));
}

#endif
