// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "fp/prime.h"
#include "fp/word.h"

void fp_prime_init_var(struct fp_prime *f, const char *hex)
{
	unsigned int i;

	memset(f, 0, sizeof(*f));
	fp_num_from_hex_var(f->m, FP_MAX_WORDS, hex);
	for (f->words = FP_MAX_WORDS; !f->m[f->words - 1]; f->words--)
		;
	f->bits = 32 * (f->words - 1) + fls(f->m[f->words - 1]);

	f->neg_inv = fp_neg_inverse(f->m[0]);

	f->r[0] = 1;
	for (i = 0; i < 32 * f->words; i++)
		fp_add(f, f->r, f->r, f->r);
	memcpy(f->rr, f->r, sizeof(f->rr));
	for (i = 0; i < 32 * f->words; i++)
		fp_add(f, f->rr, f->rr, f->rr);
}

void fp_add(const struct fp_prime *f, u32 *r, const u32 *a, const u32 *b)
{
	fp_num_reduce_once(r, fp_num_add(r, a, b, f->words), f->m, f->words);
}

void fp_sub(const struct fp_prime *f, u32 *r, const u32 *a, const u32 *b)
{
	fp_num_cadd(r, f->m, fp_mask_bit(fp_num_sub(r, a, b, f->words)), f->words);
}

void fp_mont_mul(const struct fp_prime *f, u32 *r, const u32 *a, const u32 *b)
{
	unsigned int n = f->words, i, j;
	u32 t[FP_MAX_WORDS] = { 0 }, top = 0;

	/* t = (t + a b[i] + m q) / 2^32 stays below 2 m. */
	for (i = 0; i < n; i++) {
		u32 digit = b[i];
		u64 x = fp_umlal(t[0], a[0], digit);
		u32 q = (u32)x * f->neg_inv;
		u64 y = fp_umlal((u32)x, f->m[0], q);

		for (j = 1; j < n; j++) {
			x = fp_umlal((x >> 32) + t[j], a[j], digit);
			y = fp_umlal((y >> 32) + (u32)x, f->m[j], q);
			t[j - 1] = y;
		}
		y = (x >> 32) + (y >> 32) + top;
		t[n - 1] = y;
		top = y >> 32;
	}
	top = fp_num_sub(r, t, f->m, n) & ~top;
	fp_num_cmov(r, t, fp_mask_bit(top), n);
	memzero_explicit(t, sizeof(t));
}

void fp_from_mont(const struct fp_prime *f, u32 *r, const u32 *a)
{
	fp_mont_mul(f, r, a, fp_num_one);
}
