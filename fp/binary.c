// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "fp/binary.h"
#include "fp/word.h"

#define EVERY_FOURTH	0x1111111111111111ULL

static u32 bit_of(const u32 *a, unsigned int i)
{
	return a[i / 32] >> (i % 32) & 1;
}

void fp_binary_init_var(struct fp_binary *f, const char *hex)
{
	u32 poly[FP_MAX_WORDS];
	unsigned int i, j;

	memset(f, 0, sizeof(*f));
	fp_num_from_hex_var(poly, FP_MAX_WORDS, hex);
	for (f->bits = 32 * FP_MAX_WORDS - 1; !bit_of(poly, f->bits); f->bits--)
		;
	f->words = 2 * DIV_ROUND_UP(f->bits, 64);
	for (i = 0; i < f->bits && f->terms < FP_BINARY_MAX_TERMS; i++)
		if (bit_of(poly, i))
			f->term[f->terms++] = i;

	/* The traces are the power sums of the roots: Newton's identities. */
	f->trace[0] = 1;
	for (i = 1; i < f->bits; i++) {
		u32 sum = i & bit_of(poly, f->bits - i);

		for (j = 0; j < f->terms; j++)
			if (i + f->term[j] > f->bits)
				sum ^= bit_of(f->trace, i + f->term[j] - f->bits);
		f->trace[i / 32] |= sum << (i % 32);
	}
}

/* t += word x^(m + pos), by way of the terms that x^m stands for. */
static inline void fold(const struct fp_binary *f, u32 *t, u32 word, unsigned int pos)
{
	unsigned int i;

	for (i = 0; i < f->terms; i++) {
		unsigned int to = pos + f->term[i];

		t[to / 32] ^= word << (to % 32);
		t[to / 32 + 1] ^= word >> 1 >> (31 - to % 32);
	}
}

void fp_binary_reduce(const struct fp_binary *f, u32 *t, unsigned int n)
{
	unsigned int top = f->bits / 32, shift = f->bits % 32;

	while (--n > top) {
		fold(f, t, t[n], 32 * n - f->bits);
		t[n] = 0;
	}
	fold(f, t, t[top] >> shift, 0);
	t[top] &= (1U << shift) - 1;
}

/*
 * The carry-less product, from integer products of every fourth bit.  A column of
 * one sums at most eight ones, so its carries stay in the three bits above it.
 */
static u64 mul_word(u32 a, u32 b)
{
	const u32 mask = EVERY_FOURTH & 0xffffffff;
	unsigned int i, j;
	u64 r = 0;

#pragma GCC unroll 4
	for (i = 0; i < 4; i++) {
		u64 sum = 0;

#pragma GCC unroll 4
		for (j = 0; j < 4; j++)
			sum ^= fp_umlal(0, a & mask << j, b & mask << ((i - j) % 4));
		r |= sum & EVERY_FOURTH << i;
	}
	return r;
}

static inline void add_product(u32 *r, u64 product)
{
	r[0] ^= product;
	r[1] ^= product >> 32;
}

/* One Karatsuba layer of @n parts: a product for each word and each pair. */
static void mul_pairs(u32 *r, const u32 *a, const u32 *b, unsigned int n)
{
	unsigned int i, j;

	for (i = 0; i < 2 * n; i++)
		r[i] = 0;
	for (i = 0; i < n; i++) {
		u64 product = mul_word(a[i], b[i]);

		for (j = 0; j < n; j++)
			add_product(r + i + j, product);
		for (j = 0; j < i; j++)
			add_product(r + i + j, mul_word(a[i] ^ a[j], b[i] ^ b[j]));
	}
}

/*
 * The 2 @n words of a b.  A word product costs some fifty XORs, so every layer is
 * Karatsuba.  There are at most three above the last, and they take 68 words at @t.
 */
static void mul_layers(u32 *r, const u32 *a, const u32 *b, unsigned int n, u32 *t)
{
	unsigned int high = n / 2, low = n - high;
	u32 *sum_a = t, *sum_b = t + low, *middle = t + 2 * low;

	if (n <= 3) {
		mul_pairs(r, a, b, n);
		return;
	}
	sum_a[low - 1] = a[low - 1];
	sum_b[low - 1] = b[low - 1];
	fp_binary_add(sum_a, a, a + low, high);
	fp_binary_add(sum_b, b, b + low, high);

	t += 4 * low;
	mul_layers(r, a, b, low, t);
	mul_layers(r + 2 * low, a + low, b + low, high, t);
	mul_layers(middle, sum_a, sum_b, low, t);

	fp_binary_add(middle, middle, r, 2 * low);
	fp_binary_add(middle, middle, r + 2 * low, 2 * high);
	fp_binary_add(r + low, r + low, middle, n);
}

void fp_binary_mul(const struct fp_binary *f, u32 *r, const u32 *a, const u32 *b,
		   u32 *scratch)
{
	unsigned int n = DIV_ROUND_UP(f->bits, 32);

	mul_layers(scratch, a, b, n, scratch + 2 * n);
	fp_binary_reduce(f, scratch, 2 * n);
	memcpy(r, scratch, f->words * sizeof(*r));
}

/* Move bit i of the 16 in @x to bit 2 i. */
static u32 spread(u32 x)
{
	x = (x | x << 8) & 0x00ff00ff;
	x = (x | x << 4) & 0x0f0f0f0f;
	x = (x | x << 2) & 0x33333333;
	return (x | x << 1) & 0x55555555;
}

void fp_binary_sqr(const struct fp_binary *f, u32 *r, const u32 *a, u32 *scratch)
{
	unsigned int n = DIV_ROUND_UP(f->bits, 32), i;

	for (i = 0; i < n; i++) {
		scratch[2 * i] = spread(a[i] & 0xffff);
		scratch[2 * i + 1] = spread(a[i] >> 16);
	}
	fp_binary_reduce(f, scratch, 2 * n);
	memcpy(r, scratch, f->words * sizeof(*r));
}

u32 fp_binary_trace(const struct fp_binary *f, const u32 *a)
{
	unsigned int i;
	u32 sum = 0;

	for (i = 0; i <= f->bits / 32; i++)
		sum ^= a[i] & f->trace[i];
	for (i = 16; i; i /= 2)
		sum ^= sum >> i;
	return sum & 1;
}
