// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* A number mod each prime: in the two lanes, or else as two numbers in a row. */
#include "rsa/work.h"

#define SCAN_CYCLES	16	/* for each byte of an entry, on the Cortex-A9 */
#define SCAN_LONGS	4

static unsigned int half_words(const struct rsa_work *w)
{
	return w->primes->words;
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

/* The reverse, for a number that is smaller in size than its prime. */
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
	fp_num_cadd(r, w->primes[lane].m, fp_mask_bit(sum), half_words(w));
}

void rsa_pair_start(struct rsa_work *w, const struct rsa_modulus *primes)
{
	unsigned int lane;

	w->primes = primes;
	for (lane = 0; w->lanes && lane < 2; lane++) {
		w->ctx.inverse[lane] = (u32)primes[lane].neg_inv << (32 - RSA_RADIX);
		cut(w, w->ctx.modulus, lane, primes[lane].m);
	}
}

void rsa_pair_load(struct rsa_work *w, union rsa_pair *r, const u32 *halves)
{
	unsigned int lane;

	ecc_section_close(&w->section);
	if (!w->lanes)
		memcpy(r, halves, w->pair_size);
	for (lane = 0; w->lanes && lane < 2; lane++)
		cut(w, r->limbs, lane, halves + lane * half_words(w));
}

void rsa_pair_store(struct rsa_work *w, u32 *halves, const union rsa_pair *a)
{
	unsigned int lane;

	ecc_section_close(&w->section);
	if (!w->lanes)
		memcpy(halves, a, w->pair_size);
	for (lane = 0; lane < 2; lane++, halves += half_words(w)) {
		if (w->lanes)
			join(w, halves, a->limbs, lane);
		else
			rsa_settle(&w->primes[lane], halves);
	}
}

void rsa_pair_mul(struct rsa_work *w, void *r, const void *a, const void *b)
{
	const struct rsa_lanes *lanes = w->lanes;
	unsigned int half = w->pair_size / 2;

	if (!lanes) {
		rsa_mont_mul(w, &w->primes[0], r, a, b);
		rsa_mont_mul(w, &w->primes[1], r + half, a + half, b + half);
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
		ecc_section_spend(&w->section, SCAN_CYCLES * w->pair_size / 2);
		w->impl->lookup(r, w->table, w->pair_size, indices);
	} else {
		scan((void *)r, (void *)w->table, half, indices[0]);
		scan((void *)r + half, (void *)w->table + half, half, indices[1]);
	}
}

static void *entry(struct rsa_work *w, unsigned int index)
{
	return w->table + index * w->pair_size;
}

/* Make entry 0 the Montgomery form of 1, @r that of w->x, and w->y that of its halves. */
static void enter(struct rsa_work *w, union rsa_pair *r)
{
	unsigned int words = half_words(w), lane, i;
	unsigned int shift = w->lanes ? RSA_RADIX * w->lanes->limbs - 32 * words : 0;

	for (lane = 0; lane < 2; lane++) {
		const struct rsa_modulus *m = &w->primes[lane];
		u32 *one = w->num[0] + lane * words, *x = w->num[1] + lane * words;
		u32 *y = w->y + lane * words;

		memset(one, 0, words * sizeof(*one));
		fp_num_sub(one, one, m->m, words);
		for (i = 0; i < shift; i++)
			rsa_double(m, one);
		rsa_mont_mul(w, m, w->factor, one, m->rr);

		memcpy(w->product, w->x, 2 * words * sizeof(*x));
		w->impl->words->reduce(x, w->product, m);
		rsa_mont_mul(w, m, x, x, m->rr);
		rsa_mont_mul(w, m, x, x, w->factor);
		rsa_mont_mul(w, m, y, y, w->factor);
	}
	rsa_pair_load(w, entry(w, 0), w->num[0]);
	rsa_pair_load(w, r, w->num[1]);
}

/* r = a^(e - 1) */
static void power_below(struct rsa_work *w, union rsa_pair *r, const union rsa_pair *a, const u32 *e)
{
	unsigned int bit = rsa_top_bit_var(e);
	const union rsa_pair *power = a;

	for (; bit--; power = r) {
		rsa_pair_mul(w, r, power, power);
		if (bit && rsa_exponent_bit(e, bit))
			rsa_pair_mul(w, r, r, a);
	}
}

static void fetch(struct rsa_work *w, union rsa_pair *r, const struct rsa_private *key,
		  unsigned int place)
{
	u32 *indices = w->num[0];
	unsigned int lane;

	for (lane = 0; lane < 2; lane++)
		indices[lane] = fp_num_bits(key->exponent[lane], half_words(w), place) %
				RSA_TABLE_ENTRIES;
	rsa_pair_lookup(w, r, indices);
}

/*
 * With u = x r^(e - 1), the base is u r = x r^e.  Its power by d - 1, times u, is x^d, so
 * the blinding factor r is never inverted.
 */
void rsa_pair_power(struct rsa_work *w, const struct rsa_private *key, const u32 *e)
{
	union rsa_pair *acc = &w->pair[0], *u = &w->pair[1], *t = &w->pair[2];
	unsigned int place, i;

	rsa_pair_start(w, key->prime);
	enter(w, u);
	rsa_pair_load(w, t, w->y);
	power_below(w, acc, t, e);
	rsa_pair_mul(w, u, u, acc);
	rsa_pair_mul(w, entry(w, 1), u, t);
	for (i = 2; i < RSA_TABLE_ENTRIES; i++)
		rsa_pair_mul(w, entry(w, i), entry(w, i / 2), entry(w, i - i / 2));

	place = (32 * half_words(w) - 1) / RSA_WINDOW_BITS * RSA_WINDOW_BITS;
	fetch(w, acc, key, place);
	while (place) {
		place -= RSA_WINDOW_BITS;
		rsa_yield(w);
		for (i = 0; i < RSA_WINDOW_BITS; i++)
			rsa_pair_mul(w, acc, acc, acc);
		fetch(w, t, key, place);
		rsa_pair_mul(w, acc, acc, t);
	}
	rsa_pair_mul(w, acc, acc, u);

	memset(w->y, 0, sizeof(w->y));
	w->y[0] = 1;
	w->y[half_words(w)] = 1;
	rsa_pair_load(w, t, w->y);
	rsa_pair_mul(w, acc, acc, t);
	rsa_pair_store(w, w->y, acc);
}
