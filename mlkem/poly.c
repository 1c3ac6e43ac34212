// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Work on a long's worth of coefficients at a time.  No carry passes from one to the next. */
#include "mlkem/work.h"

#define LONGS		(sizeof(struct mlkem_poly) / sizeof(long))
#define EACH(x)		((x) * (~0UL / 0xffff))
#define TOPS		EACH(0x8000)

/* Take @bound off those that reach it; all are below 2^15. */
static __always_inline unsigned long lower(unsigned long x, unsigned int bound)
{
	unsigned long reach = (x + EACH(0x8000 - bound)) & TOPS;

	return x - ((reach - (reach >> 15)) & EACH(bound));
}

void mlkem_add(struct mlkem_poly *r, const struct mlkem_poly *a)
{
	const unsigned long *in = (const unsigned long *)a;
	unsigned long *out = (unsigned long *)r;
	unsigned int i, j;

	for (i = 0; i < LONGS; i += 2) {
		unsigned long sums[2];

		/* A flipped top bit adds 2^15, so these are r + a + 2 q. */
#pragma GCC unroll 2
		for (j = 0; j < 2; j++)
			sums[j] = (out[i + j] ^ TOPS) + (in[i + j] ^ TOPS) - EACH(0x10000 - 2 * MLKEM_Q);
#pragma GCC unroll 2
		for (j = 0; j < 2; j++)
			out[i + j] = lower(lower(sums[j], 2 * MLKEM_Q), MLKEM_Q);
	}
}

bool mlkem_is_reduced_var(const struct mlkem_poly *a)
{
	const unsigned long *in = (const unsigned long *)a;
	unsigned long reach = 0;
	unsigned int i;

	for (i = 0; i < LONGS; i++)
		reach |= in[i] + EACH(0x8000 - MLKEM_Q);
	return !(reach & TOPS);
}
