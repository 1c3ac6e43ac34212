// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The back end of x86-64, made of strips of eight 64-bit words; arch/x86/rsa.py writes those. */
#include "arch/x86/cpu.h"
#include "rsa/impl.h"

#define STRIP	16	/* 32-bit words */

/* The lengths are in bytes, and each adds to the first @len bytes of @t. */

/* t += a b for a strip of a, and the strip above takes the rest. */
asmlinkage void rsa_mulx_strip(u32 *t, const u32 *a, size_t len, const u32 *b);

/* The same for the products of that strip's words with each later word of a. */
asmlinkage void rsa_mulx_triangle(u32 *t, const u32 *a, size_t len);

/* Clear t's first strip with a multiple of m.  The strip above gets @carry too, and gives one. */
asmlinkage u64 rsa_mulx_clear(u32 *t, const u32 *m, size_t len, u64 neg_inv, u64 carry);

/* t = 2 t + the squares of a's words, in twice @len. */
asmlinkage void rsa_mulx_diagonal(u32 *t, const u32 *a, size_t len);

/* r = t - carry m */
asmlinkage void rsa_mulx_finish(u32 *r, const u32 *t, u64 carry, size_t len, const u32 *m);

static void mul(u32 *t, const u32 *a, const u32 *b, unsigned int words)
{
	unsigned int i;

	memset(t, 0, 4 * words);
	for (i = 0; i < words; i += STRIP)
		rsa_mulx_strip(t + i, a + i, 4 * words, b);
}

static void sqr(u32 *t, const u32 *a, unsigned int words)
{
	unsigned int i;

	memset(t, 0, 4 * words);
	for (i = 0; i < words; i += STRIP)
		rsa_mulx_triangle(t + 2 * i, a + i, 4 * (words - i));
	rsa_mulx_diagonal(t, a, 4 * words);
}

static void reduce(u32 *r, u32 *t, const struct rsa_modulus *m)
{
	unsigned int i;
	u64 carry = 0;

	for (i = 0; i < m->words; i += STRIP)
		carry = rsa_mulx_clear(t + i, m->m, 4 * m->words, m->neg_inv, carry);
	rsa_mulx_finish(r, t + m->words, carry, 4 * m->words, m->m);
}

static bool usable(void)
{
	return ec_arch_features() & EC_CPU_ADX;
}

static const struct rsa_words mulx_words = {
	.mul	= mul,
	.sqr	= sqr,
	.reduce	= reduce,
};

const struct rsa_impl rsa_arch_impl = {
	.name	= "mulx",
	.level	= ECC_SCALAR,
	.usable	= usable,
	.words	= &mulx_words,
};
