/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* x86-64 multiplies 64 bits in constant time, and selects faster than it masks. */
#ifndef ECC_ARCH_X86_WORD_H
#define ECC_ARCH_X86_WORD_H

#define FP_LIMB_BITS	60
#define fp_limb		s64
#define fp_ulimb	u64
#define fp_wide		__int128

static inline fp_wide fp_limb_mla(fp_wide acc, s64 a, s64 b)
{
	return acc + (fp_wide)a * b;
}

#define fp_divstep fp_divstep
static __always_inline void fp_divstep(long *zeta, s64 *f, s64 *g)
{
	s64 odd_f = *f, odd_g = *g + *f;
	long odd_zeta = ~*zeta;

	__asm__("test %[zeta], %[zeta]\n\t"
		"cmovs %[difference], %[odd_g]\n\t"
		"cmovs %[g], %[odd_f]\n\t"
		"cmovns %[zeta], %[odd_zeta]\n\t"
		"test $1, %b[g]\n\t"
		"cmovnz %[odd_g], %[g]\n\t"
		"cmovnz %[odd_f], %[f]\n\t"
		"cmovnz %[odd_zeta], %[zeta]"
		: [zeta] "+&r"(*zeta), [f] "+&r"(*f), [g] "+&r"(*g),
		  [odd_zeta] "+&r"(odd_zeta), [odd_f] "+&r"(odd_f), [odd_g] "+&r"(odd_g)
		: [difference] "r"(*g - *f)
		: "cc");
	*zeta -= 1;
	*g >>= 1;
}

#endif
