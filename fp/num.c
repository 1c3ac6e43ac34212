// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "fp/num.h"
#include "fp/word.h"

const u32 fp_num_zero[FP_MAX_WORDS];
const u32 fp_num_one[FP_MAX_WORDS] = { 1 };

void fp_num_from_be(u32 *r, unsigned int n, const u8 *in, unsigned int len)
{
	unsigned int i;

	for (i = 0; len >= 4; i++, len -= 4)
		r[i] = (u32)in[len - 4] << 24 | in[len - 3] << 16 |
		       in[len - 2] << 8 | in[len - 1];
	for (; i < n; i++)
		for (r[i] = 0; len; len--)
			r[i] = r[i] << 8 | *in++;
}

void fp_num_from_le(u32 *r, unsigned int n, const u8 *in, unsigned int len)
{
	unsigned int i;

	for (i = 0; len >= 4; i++, in += 4, len -= 4)
		r[i] = (u32)in[3] << 24 | in[2] << 16 | in[1] << 8 | in[0];
	for (; i < n; i++)
		for (r[i] = 0; len; len--)
			r[i] = r[i] << 8 | in[len - 1];
}

void fp_num_to_be(u8 *out, const u32 *a, unsigned int len)
{
	unsigned int i;

	for (; len >= 4; a++, len -= 4) {
		u8 bytes[4] = { *a >> 24, *a >> 16, *a >> 8, *a };

		memcpy(out + len - 4, bytes, 4);
	}
	for (i = 0; i < len; i++)
		out[len - 1 - i] = *a >> 8 * i;
}

void fp_num_to_le(u8 *out, const u32 *a, unsigned int len)
{
	unsigned int i;

	for (; len >= 4; a++, out += 4, len -= 4) {
		u8 bytes[4] = { *a, *a >> 8, *a >> 16, *a >> 24 };

		memcpy(out, bytes, 4);
	}
	for (i = 0; i < len; i++)
		out[i] = *a >> 8 * i;
}

void fp_num_from_hex_var(u32 *r, unsigned int n, const char *hex)
{
	size_t i, len = strlen(hex);

	memset(r, 0, n * sizeof(*r));
	for (i = 0; i < len && i / 8 < n; i++) {
		u32 c = hex[len - 1 - i];

		r[i / 8] |= (c <= '9' ? c - '0' : c - 'a' + 10) << (i % 8 * 4);
	}
}

u32 fp_num_add(u32 *r, const u32 *a, const u32 *b, unsigned int n)
{
	unsigned int i;
	u64 sum = 0;

	for (i = 0; i < n; i++) {
		sum += (u64)a[i] + b[i];
		r[i] = sum;
		sum >>= 32;
	}
	return sum;
}

u32 fp_num_sub(u32 *r, const u32 *a, const u32 *b, unsigned int n)
{
	unsigned int i;
	s64 sum = 0;

	for (i = 0; i < n; i++) {
		sum += (s64)a[i] - b[i];
		r[i] = sum;
		sum >>= 32;
	}
	return sum & 1;
}

void fp_num_cadd(u32 *r, const u32 *a, u32 mask, unsigned int n)
{
	unsigned int i;
	u64 sum = 0;

	for (i = 0; i < n; i++) {
		sum += (u64)r[i] + (a[i] & mask);
		r[i] = sum;
		sum >>= 32;
	}
}

void fp_num_cmov(u32 *r, const u32 *a, u32 mask, unsigned int n)
{
	unsigned int i;

	for (i = 0; i < n; i++)
		r[i] ^= (r[i] ^ a[i]) & mask;
}

void fp_num_cswap(u32 *a, u32 *b, u32 mask, unsigned int n)
{
	unsigned int i;

	for (i = 0; i < n; i++) {
		u32 diff = (a[i] ^ b[i]) & mask;

		a[i] ^= diff;
		b[i] ^= diff;
	}
}

u32 fp_num_is_zero(const u32 *a, unsigned int n)
{
	u32 any = 0;

	while (n--)
		any |= a[n];
	return fp_mask_zero(any);
}

u32 fp_num_equal(const u32 *a, const u32 *b, unsigned int n)
{
	u32 diff = 0;

	while (n--)
		diff |= a[n] ^ b[n];
	return fp_mask_zero(diff);
}

u32 fp_num_less(const u32 *a, const u32 *b, unsigned int n)
{
	unsigned int i;
	s64 sum = 0;

	for (i = 0; i < n; i++)
		sum = (sum + a[i] - b[i]) >> 32;
	return fp_mask_bit(sum);
}

void fp_num_reduce_once(u32 *r, u32 carry, const u32 *m, unsigned int n)
{
	u32 borrow = fp_num_sub(r, r, m, n);

	fp_num_cadd(r, m, fp_mask_bit(borrow & ~carry), n);
}

/* Just under 2^63 / (top + 1), for a public @top with its highest bit set. */
static u32 reciprocal_var(u32 top)
{
	u64 divisor = (u64)top + 1, guess = (u64)(~0U / ((top >> 16) + 1)) << 15;

	/* A Newton step doubles the 14 good bits, and never overshoots. */
	return guess + (guess * (((1ULL << 63) - guess * divisor) >> 31) >> 32);
}

/*
 * Long division, by digits of up to 24 bits.  Each quotient digit is estimated
 * from the top 32 bits of both numbers.  The roundings lose under 2^-26 of it and
 * all go the same way, so the estimate is right or one too small.
 */
void fp_num_reduce_be(u32 *r, const u32 *m, unsigned int bits, const u8 *in,
		      size_t len)
{
	unsigned int n = DIV_ROUND_UP(bits, 32), i;
	size_t done = min_t(size_t, len, (bits - 1) / 8);
	u32 reciprocal = reciprocal_var(fp_num_bits(m, n, (int)bits - 32));

	fp_num_from_be(r, n, in, done);
	while (done < len) {
		u32 top = fp_num_bits(r, n, (int)bits - 32), low = 0, q;
		unsigned int shift;
		u64 product = 0;
		s64 sum = 0;

		for (shift = 0; shift < 24 && done < len; shift += 8)
			low = low << 8 | in[done++];
		if (bits < 32)
			top |= low << (32 - shift) >> bits;
		q = (u32)(fp_umlal(0, top, reciprocal) >> 32) >> (31 - shift);
		for (i = 0; i < n; i++) {
			product = fp_umlal(product >> 32, q, m[i]);
			sum += (s64)(r[i] << shift | low) - (u32)product;
			low = r[i] >> (32 - shift);
			r[i] = sum;
			sum >>= 32;
		}
		fp_num_reduce_once(r, sum + low - (product >> 32), m, n);
	}
}

noinline void fp_wipe_stack(void)
{
	u8 frames[976];	/* the most that a frame may have is 1024 */

	memzero_explicit(frames, sizeof(frames));
}
