// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The back end in plain C. */
#include "mlkem/impl.h"

#define Q_INVERSE	62209	/* mod R, which is 2^16 */
#define R		(65536 % MLKEM_Q)

/* R 17^j mod q, where j is the seven bits of the index, reversed. */
static const s16 zetas[MLKEM_N / 2] = {
	-1044, -758, -359, -1517, 1493, 1422, 287, 202, -171, 622, 1577, 182, 962, -1202, -1474, 1468,
	573, -1325, 264, 383, -829, 1458, -1602, -130, -681, 1017, 732, 608, -1542, 411, -205, -1571,
	1223, 652, -552, 1015, -1293, 1491, -282, -1544, 516, -8, -320, -666, -1618, -1162, 126, 1469,
	-853, -90, -271, 830, 107, -1421, -247, -951, -398, 961, -1508, -725, 448, -1065, 677, -1275,
	-1103, 430, 555, 843, -1251, 871, 1550, 105, 422, 587, 177, -235, -291, -460, 1574, 1653,
	-246, 778, 1159, -147, -777, 1483, -602, 1119, -1590, 644, -872, 349, 418, 329, -156, -75,
	817, 1097, 603, 610, 1322, -1285, -1465, 384, -1215, -136, 1218, -1335, -874, 220, -1187, -1659,
	-1185, -1530, -1278, 794, -1510, -854, -870, 478, -108, -308, 996, 991, 958, -1460, 1522, 1628,
};

/* x / R mod q, which is at most q / 2 + |x| / R in size. */
static s16 montgomery(s32 x)
{
	return (x - (s16)((u32)x * Q_INVERSE) * MLKEM_Q) >> 16;
}

/* A layer adds less than q to the size of a coefficient. */
static void ntt(struct mlkem_poly *p)
{
	const s16 *zeta = zetas + 1;
	unsigned int span, i;
	s16 *a;

	for (span = MLKEM_N / 2; span > 1; span /= 2)
		for (a = p->c; a < p->c + MLKEM_N; a += 2 * span, zeta++)
			for (i = 0; i < span; i++) {
				s16 product = montgomery(*zeta * a[span + i]), low = a[i];

				a[i] = low + product;
				a[span + i] = low - product;
			}
	for (i = 0; i < MLKEM_N; i++)
		p->c[i] = montgomery(R * p->c[i]);
}

/* A layer doubles the size of a sum, so every third is followed by a reduction. */
static void inverse_ntt(struct mlkem_poly *p)
{
	const s16 *zeta = zetas + MLKEM_N / 2 - 1;
	unsigned int span, i;
	s16 *a;

	for (span = 2; span < MLKEM_N; span *= 2) {
		for (a = p->c; a < p->c + MLKEM_N; a += 2 * span, zeta--)
			for (i = 0; i < span; i++) {
				s16 low = a[i], high = a[span + i];

				a[i] = low + high;
				a[span + i] = montgomery(*zeta * (high - low));
			}
		for (i = 0; (span == 8 || span == 64) && i < MLKEM_N; i++)
			p->c[i] = montgomery(R * p->c[i]);
	}
	for (i = 0; i < MLKEM_N; i++)
		p->c[i] = montgomery(65536 / 128 * p->c[i]);
}

/* Each pair of coefficients is a polynomial mod X^2 - gamma. */
static void dot(struct mlkem_poly *r, const struct mlkem_poly *a, const struct mlkem_poly *b,
		unsigned int rank)
{
	unsigned int i, j;

	for (i = 0; i < MLKEM_N; i += 2) {
		s32 gamma = i & 2 ? -zetas[64 + i / 4] : zetas[64 + i / 4];
		s32 low = 0, middle = 0, high = 0;

		for (j = 0; j < rank; j++) {
			const s16 *x = a[j].c + i, *y = b[j].c + i;

			low += x[0] * y[0];
			middle += x[0] * y[1] + x[1] * y[0];
			high += x[1] * y[1];
		}
		r->c[i] = montgomery(R * R % MLKEM_Q * montgomery(low + gamma * montgomery(high)));
		r->c[i + 1] = montgomery(R * R % MLKEM_Q * montgomery(middle));
	}
}

static __always_inline u64 rotate(u64 x, unsigned int bits)
{
	return x << bits | x >> (-bits & 63);
}

/* The lane at (x, y) has the index x + 5 y. */
static __always_inline void keccak_round(u64 *out, const u64 *in, u64 constant)
{
	static const u8 rho[KECCAK_LANES] = {
		0, 1, 62, 28, 27, 36, 44, 6, 55, 20, 3, 10, 43, 25, 39, 41, 45, 15, 21, 8, 18, 2, 61, 56, 14,
	};
	u64 parity[5], theta[5], row[5];
	unsigned int x, y;

#pragma GCC unroll 5
	for (x = 0; x < 5; x++)
		parity[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ in[x + 20];
#pragma GCC unroll 5
	for (x = 0; x < 5; x++)
		theta[x] = parity[(x + 4) % 5] ^ rotate(parity[(x + 1) % 5], 1);
#pragma GCC unroll 5
	for (y = 0; y < 5; y++) {
#pragma GCC unroll 5
		for (x = 0; x < 5; x++) {
			unsigned int from = (x + 3 * y) % 5 + 5 * x;

			row[x] = rotate(in[from] ^ theta[from % 5], rho[from]);
		}
#pragma GCC unroll 5
		for (x = 0; x < 5; x++)
			out[x + 5 * y] = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
	}
	out[0] ^= constant;
}

static void permute(struct mlkem_keccak *state, const u64 *constants)
{
	u64 *const places[] = { state->lanes, state->scratch };
	unsigned int i;

	for (i = 0; i < KECCAK_ROUNDS; i++)
		keccak_round(places[~i & 1], places[i & 1], constants[i]);
}

const struct mlkem_impl mlkem_portable_impl = {
	.name		= "portable",
	.level		= ECC_GENERIC,
	.permute	= permute,
	.ntt		= ntt,
	.inverse_ntt	= inverse_ntt,
	.dot		= dot,
};
