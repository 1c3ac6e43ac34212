// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Polynomials as bytes.  Each division by q is a multiplication. */
#include "fp/mask.h"
#include "fp/word.h"
#include "mlkem/work.h"

#define WHOLE		12	/* bits that lose nothing */
#define GROUP		8	/* coefficients, which fill whole bytes */

#define RECIPROCAL(shift)	((u32)(((1ULL << (shift)) + MLKEM_Q / 2) / MLKEM_Q))

/* For 0 <= x <= 8 q, neither reciprocal's error is enough to cross a boundary. */
static __always_inline u32 compress(s16 coefficient, unsigned int bits, u32 reciprocal)
{
	u32 x = coefficient + 4 * MLKEM_Q;

	if (bits == WHOLE)
		return x - MLKEM_Q * (x * RECIPROCAL(26) >> 26);
	return fp_umlal(BIT(31), x, reciprocal) >> 32 & (BIT(bits) - 1);
}

/* Without the barrier, a compiler may branch on a message's bit. */
static __always_inline s16 decompress(u32 x, unsigned int bits)
{
	return bits == WHOLE ? x : (fp_barrier(x) * MLKEM_Q + (1U << (bits - 1))) >> bits;
}

static __always_inline u8 *encode(u8 *out, const s16 *in, unsigned int bits, u32 reciprocal)
{
	const s16 *end = in + MLKEM_N;
	unsigned int i;

	for (; in < end; in += GROUP, out += bits) {
		u32 x[GROUP];

#pragma GCC unroll 8
		for (i = 0; i < GROUP; i++)
			x[i] = compress(in[i], bits, reciprocal);
#pragma GCC unroll 12
		for (i = 0; i < bits; i++) {
			unsigned int j = 8 * i / bits;
			u32 byte = x[j] >> 8 * i % bits;

#pragma GCC unroll 8
			while (++j * bits < 8 * i + 8)
				byte |= x[j] << (j * bits - 8 * i);
			out[i] = byte;
		}
	}
	return out;
}

static __always_inline const u8 *decode(s16 *out, const u8 *in, unsigned int bits)
{
	const s16 *end = out + MLKEM_N;
	unsigned int i;

	for (; out < end; out += GROUP, in += bits) {
		u32 bytes[WHOLE];

#pragma GCC unroll 12
		for (i = 0; i < bits; i++)
			bytes[i] = in[i];
#pragma GCC unroll 8
		for (i = 0; i < GROUP; i++) {
			unsigned int j = bits * i / 8;
			u32 x = bytes[j] >> bits * i % 8;

#pragma GCC unroll 2
			while (++j * 8 < bits * i + bits)
				x |= bytes[j] << (j * 8 - bits * i);
			out[i] = decompress(x & (BIT(bits) - 1), bits);
		}
	}
	return in;
}

u8 *mlkem_encode_reduced(u8 *out, const struct mlkem_poly *a)
{
	const u16 *x;

	for (x = (const u16 *)a->c; x < (const u16 *)a->c + MLKEM_N; x += GROUP, out += WHOLE) {
		const __le32 words[] = {
			cpu_to_le32(x[0] | x[1] << 12 | (u32)x[2] << 24),
			cpu_to_le32(x[2] >> 8 | x[3] << 4 | x[4] << 16 | (u32)x[5] << 28),
			cpu_to_le32(x[5] >> 4 | x[6] << 8 | (u32)x[7] << 20),
		};

		__builtin_memcpy(out, words, sizeof(words));
	}
	return out;
}

#define ENCODE(bits)	encode(out, a->c, bits, RECIPROCAL(32 + (bits)))

u8 *mlkem_encode(u8 *out, const struct mlkem_poly *a, unsigned int bits)
{
	switch (bits) {
	case 1:
		return ENCODE(1);
	case 4:
		return ENCODE(4);
	case 5:
		return ENCODE(5);
	case 10:
		return ENCODE(10);
	case 11:
		return ENCODE(11);
	default:
		return encode(out, a->c, WHOLE, 0);
	}
}

const u8 *mlkem_decode(struct mlkem_poly *r, const u8 *in, unsigned int bits)
{
	switch (bits) {
	case 1:
		return decode(r->c, in, 1);
	case 4:
		return decode(r->c, in, 4);
	case 5:
		return decode(r->c, in, 5);
	case 10:
		return decode(r->c, in, 10);
	case 11:
		return decode(r->c, in, 11);
	default:
		return decode(r->c, in, WHOLE);
	}
}
