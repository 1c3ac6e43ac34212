// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Polynomials from seeds, read straight from the sponge's lanes. */
#include "fp/mask.h"
#include "mlkem/work.h"

#define GROUP_LANES	3
#define GROUP_NUMBERS	16

/* The first block of output for a seed and the bytes of @tail, the last of which is the suffix. */
static void shake_seed(struct mlkem_work *w, unsigned int rate, const u8 *seed, u32 tail)
{
	u64 *lanes = w->state.lanes;
	unsigned int i;

#pragma GCC unroll 25
	for (i = 0; i < KECCAK_LANES; i++)
		lanes[i] = i < MLKEM_HASH_LEN / 8 ? mlkem_load64(seed + 8 * i) : 0;
	lanes[MLKEM_HASH_LEN / 8] = tail;
	lanes[rate / 8 - 1] = 1ULL << 63;
	mlkem_sponge_permute(w);
}

/* Keep those of a group's numbers that are below q; @out has room for them all. */
static s16 *keep_group_var(s16 *out, const u64 *lanes)
{
	const u64 group[GROUP_LANES] = { lanes[0], lanes[1], lanes[2] };
	size_t kept = 0;
	unsigned int i;

#pragma GCC unroll 16
	for (i = 0; i < GROUP_NUMBERS; i++) {
		unsigned int lane = 12 * i / 64, shift = 12 * i % 64;
		u64 bits = group[lane] >> shift;
		u32 number;

		if (shift > 64 - 12)
			bits |= group[lane + 1] << (64 - shift);
		/* Without the barrier, GCC extracts each number twice. */
		number = fp_barrier(bits & 0xfff);
		out[kept] = number;
		kept += number < MLKEM_Q;
	}
	return out + kept;
}

void mlkem_sample_row_var(struct mlkem_work *w, const u8 *rho, u8 row, unsigned int rank)
{
	unsigned int column, lane;

	for (column = 0; column < rank; column++) {
		s16 *start = (s16 *)(w->vector + column), *end = start;

		shake_seed(w, SHAKE128_RATE, rho, column | row << 8 | SHAKE_SUFFIX << 16);
		for (lane = 0; end < start + MLKEM_N; lane += GROUP_LANES) {
			if (lane == SHAKE128_RATE / 8) {
				mlkem_sponge_permute(w);
				lane = 0;
			}
			end = keep_group_var(end, w->state.lanes + lane);
		}
	}
}

/* Each four bits become the sum of the low two less that of the high two, in two's complement. */
static u32 centre(u32 bits)
{
	u32 sums = (bits & 0x55555555) + (bits >> 1 & 0x55555555);

	return (((sums & 0x33333333) | 0x88888888) - (sums >> 2 & 0x33333333)) ^ 0x88888888;
}

void mlkem_sample_noise(struct mlkem_work *w, struct mlkem_poly *r, const u8 *seed, u8 nonce)
{
	unsigned int i, j;

	shake_seed(w, SHAKE256_RATE, seed, nonce | SHAKE_SUFFIX << 8);
	for (i = 0; i < MLKEM_N / 16; i++) {
		const u32 halves[] = { centre(w->state.lanes[i]), centre(w->state.lanes[i] >> 32) };
		s16 *out = r->c + 16 * i;

#pragma GCC unroll 16
		for (j = 0; j < 16; j++)
			out[j] = (s32)(halves[j / 8] << (28 - j % 8 * 4)) >> 28;
	}
}
