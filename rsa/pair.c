// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* A number mod each of two moduli: in the two lanes, or else as two numbers in a row. */
#include "rsa/work.h"

#define SCAN_CYCLES	9	/* for each byte of an entry, on the Cortex-A9 */
#define SCAN_LONGS	4

static unsigned int half_words(const struct rsa_work *w)
{
	return w->moduli[0]->words;
}

static void cut(struct rsa_work *w, s32 (*limbs)[2], unsigned int lane, const u32 *a)
{
	unsigned int i;
	s32 carry = 0;

	for (i = 0; i < w->lanes->limbs; i++) {
		s32 limb = (fp_num_bits(a, half_words(w), RSA_RADIX * i) & (BIT(RSA_RADIX) - 1)) + carry;

		carry = (limb + (1 << (RSA_RADIX - 1))) >> RSA_RADIX;
		limbs[i][lane] = limb - (carry << RSA_RADIX);
	}
}

/* The reverse, for a number that is smaller in size than its modulus. */
static void join(struct rsa_work *w, u32 *r, const s32 (*limbs)[2], unsigned int lane)
{
	unsigned int i = 0, word;
	s64 sum = 0;

	for (word = 0; word <= half_words(w); word++) {
		for (; i < w->lanes->limbs && RSA_RADIX * i / 32 == word; i++)
			sum += (s64)((u64)(s64)limbs[i][lane] << (RSA_RADIX * i % 32));
		if (word < half_words(w))
			r[word] = sum;
		sum >>= 32;
	}
	fp_num_cadd(r, w->moduli[lane]->m, fp_mask_bit(sum), half_words(w));
}

void rsa_pair_start(struct rsa_work *w, const struct rsa_modulus *p, const struct rsa_modulus *q)
{
	unsigned int lane;

	ecc_section_close(&w->section);
	w->moduli[0] = p;
	w->moduli[1] = q;
	w->lanes = rsa_lanes_for(w->impl, p->words);
	w->pair_size = rsa_pair_size(w->impl, p->words);
	for (lane = 0; w->lanes && lane < 2; lane++) {
		w->ctx.inverse[lane] = (u32)w->moduli[lane]->neg_inv << (32 - RSA_RADIX);
		cut(w, w->ctx.modulus, lane, w->moduli[lane]->m);
	}
}

void rsa_pair_load(struct rsa_work *w, void *r, const u32 *a, const u32 *b)
{
	ecc_section_close(&w->section);
	if (w->lanes) {
		cut(w, r, 0, a);
		cut(w, r, 1, b);
	} else {
		memcpy(r, a, w->pair_size / 2);
		memcpy(r + w->pair_size / 2, b, w->pair_size / 2);
	}
}

void rsa_pair_store(struct rsa_work *w, u32 *a, u32 *b, const union rsa_pair *pair)
{
	ecc_section_close(&w->section);
	if (w->lanes) {
		join(w, a, pair->limbs, 0);
		join(w, b, pair->limbs, 1);
	} else {
		rsa_settle(w->moduli[0], memcpy(a, pair->words, w->pair_size / 2));
		rsa_settle(w->moduli[1], memcpy(b, pair->words + half_words(w), w->pair_size / 2));
	}
}

void rsa_pair_mul(struct rsa_work *w, void *r, const void *a, const void *b)
{
	const struct rsa_lanes *lanes = w->lanes;
	unsigned int half = w->pair_size / 2;

	if (!lanes) {
		rsa_mont_mul(w, w->moduli[0], r, a, b);
		rsa_mont_mul(w, w->moduli[1], r + half, a + half, b + half);
	} else if (a == b) {
		ecc_section_spend(&w->section, lanes->sqr_cost);
		lanes->sqr(&w->ctx, r, a);
	} else {
		ecc_section_spend(&w->section, lanes->mul_cost);
		lanes->mul(&w->ctx, r, a, b);
	}
}

/* r = the @size bytes at @entry + 2 @size @index */
static void scan(unsigned long *r, const unsigned long *entry, unsigned int size, u32 index)
{
	unsigned int longs = size / sizeof(long), i, j;

	for (j = 0; j < longs; j += SCAN_LONGS) {
		const unsigned long *part = entry + j;
		unsigned long a = 0, b = 0, c = 0, d = 0;

		for (i = 0; i < RSA_TABLE_ENTRIES; i++, part += 2 * longs) {
			unsigned long mask = (s32)fp_mask_zero(fp_barrier(i) ^ index);

			a |= part[0] & mask;
			b |= part[1] & mask;
			c |= part[2] & mask;
			d |= part[3] & mask;
		}
		r[j] = a;
		r[j + 1] = b;
		r[j + 2] = c;
		r[j + 3] = d;
	}
}

void rsa_pair_lookup(struct rsa_work *w, union rsa_pair *r, const u32 *indices)
{
	unsigned int half = w->pair_size / 2;

	if (w->lanes) {
		ecc_section_spend(&w->section, SCAN_CYCLES * w->pair_size);
		w->impl->lookup(r, w->table, w->pair_size, indices);
	} else {
		scan((void *)r, (void *)w->table, half, indices[0]);
		scan((void *)r + half, (void *)w->table + half, half, indices[1]);
	}
}
