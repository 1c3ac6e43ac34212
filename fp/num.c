// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "fp/num.h"
#include "fp/word.h"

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

	memset(r, 0, n * sizeof(*r));
	for (i = 0; i < len; i++)
		r[i / 4] |= (u32)in[i] << (i % 4 * 8);
}

void fp_num_to_be(u8 *out, const u32 *a, unsigned int len)
{
	unsigned int i;

	for (i = 0; i < len; i++)
		out[len - 1 - i] = a[i / 4] >> (i % 4 * 8);
}

void fp_num_to_le(u8 *out, const u32 *a, unsigned int len)
{
	unsigned int i;

	for (i = 0; i < len; i++)
		out[i] = a[i / 4] >> (i % 4 * 8);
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

/*
 * Long division, a byte at a time.  Each quotient digit is estimated from the
 * top 16 bits of both numbers.  The three roundings lose under 2^-7 each and
 * all go the same way, so the estimate is right or one too small.
 */
void fp_num_reduce_be(u32 *r, const u32 *m, unsigned int bits, const u8 *in,
		      size_t len)
{
	unsigned int n = DIV_ROUND_UP(bits, 32), i;
	size_t done = min_t(size_t, len, (bits - 1) / 8);
	u32 reciprocal = (1U << 31) / (fp_num_bits(m, n, (int)bits - 16) + 1);

	fp_num_from_be(r, n, in, done);
	for (; done < len; done++) {
		u32 top = fp_num_bits(r, n, (int)bits - 16), low = in[done], q;
		u64 product = 0;
		s64 sum = 0;

		if (bits < 16)
			top |= low << 8 >> bits;
		q = top * reciprocal >> 23;
		for (i = 0; i < n; i++) {
			product = fp_umlal(product >> 32, q, m[i]);
			sum += (s64)(r[i] << 8 | low) - (u32)product;
			low = r[i] >> 24;
			r[i] = sum;
			sum >>= 32;
		}
		fp_num_reduce_once(r, sum + low - (product >> 32), m, n);
	}
}
