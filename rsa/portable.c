// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The portable back end.  It takes two rows of a product at a time, to halve the stores. */
#include "fp/num.h"
#include "fp/word.h"
#include "rsa/impl.h"

/* t += a (low + 2^32 high), for an even @n.  Returns the two words above t. */
static __always_inline u64 add_rows(u32 *t, const u32 *a, unsigned int n, u32 low, u32 high)
{
	unsigned long carry = 0, upper = 0;
	u32 below = 0, last;
	const u32 *end = a + n;

	for (; a < end; a += 2, t += 2) {
		u32 even = t[0], odd = t[1], first = a[0];

		fp_umaal(&even, &upper, below, high);
		below = a[1];
		fp_umaal(&odd, &upper, first, high);
		fp_umaal(&even, &carry, first, low);
		fp_umaal(&odd, &carry, below, low);
		t[0] = even;
		t[1] = odd;
	}
	last = carry;
	fp_umaal(&last, &upper, below, high);
	return (u64)upper << 32 | last;
}

static void put_two(u32 *t, u64 words)
{
	t[0] = words;
	t[1] = words >> 32;
}

static void mul(u32 *t, const u32 *a, const u32 *b, unsigned int words)
{
	unsigned int i;

	memset(t, 0, words * sizeof(*t));
	for (i = 0; i < words; i += 2)
		put_two(t + words + i, add_rows(t + i, a, words, b[i], b[i + 1]));
}

/* Sum the products of different pairs of words, double that, and add each pair's square. */
static void sqr(u32 *t, const u32 *a, unsigned int words)
{
	unsigned int i, j;
	u64 sum = 0;

	memset(t, 0, (words + 2) * sizeof(*t));
	for (i = 2; i < words; i += 2)
		put_two(t + words + i - 2,
			add_rows(t + 2 * i - 2, a + i, words - i, a[i - 2], a[i - 1]));
	put_two(t + 2 * words - 2, 0);

	for (i = 0; i < words; i += 2, t += 4) {
		u32 square[4] = { };

		put_two(square + 2, add_rows(square, a + i, 2, a[i], a[i + 1]));
		for (j = 0; j < 4; j++) {
			sum += 2 * (u64)t[j] + square[j];
			t[j] = sum;
			sum >>= 32;
		}
	}
}

static void reduce(u32 *r, u32 *t, const struct rsa_modulus *m)
{
	u32 inv_low = m->neg_inv, inv_high = m->neg_inv >> 32, mask;
	unsigned int n = m->words, i;
	s64 sum = 0;

	for (i = 0; i < n; i += 2, t += 2) {
		u64 q = fp_umlal(0, t[0], inv_low), above;

		above = add_rows(t, m->m, n, q, (q >> 32) + t[0] * inv_high + t[1] * inv_low);
		sum += (s64)t[n] + (u32)above;
		t[n] = sum;
		sum = (sum >> 32) + t[n + 1] + (above >> 32);
		t[n + 1] = sum;
		sum >>= 32;
	}

	mask = fp_mask_bit(sum);
	for (sum = 0, i = 0; i < n; i++) {
		sum += (s64)t[i] - (m->m[i] & mask);
		r[i] = sum;
		sum >>= 32;
	}
}

const struct rsa_words rsa_portable_words = {
	.mul	= mul,
	.sqr	= sqr,
	.reduce	= reduce,
};
