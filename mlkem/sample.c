// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Polynomials from seeds, read straight from the sponge's lanes. */
#include "mlkem/work.h"

#define GROUP_LANES	3
#define GROUP_NUMBERS	16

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

		if (shift > 64 - 12)
			bits |= group[lane + 1] << (64 - shift);
		out[kept] = bits & 0xfff;
		kept += (bits & 0xfff) < MLKEM_Q;
	}
	return out + kept;
}

void mlkem_sample_uniform_var(struct mlkem_work *w, struct mlkem_poly *r, const u8 *rho, u8 row, u8 column)
{
	const u8 place[] = { column, row };
	s16 *kept = (s16 *)w->text, *end = kept;
	unsigned int lane = 0;

	mlkem_sponge_start(w, SHAKE128_RATE);
	mlkem_sponge_absorb(w, rho, MLKEM_HASH_LEN);
	mlkem_sponge_absorb(w, place, sizeof(place));
	mlkem_sponge_finish(w, SHAKE_SUFFIX);
	for (; end < kept + MLKEM_N; lane += GROUP_LANES) {
		if (lane == SHAKE128_RATE / 8) {
			mlkem_sponge_permute(w);
			lane = 0;
		}
		end = keep_group_var(end, w->state.lanes + lane);
	}
	memcpy(r, kept, sizeof(*r));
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

	mlkem_sponge_start(w, SHAKE256_RATE);
	mlkem_sponge_absorb(w, seed, MLKEM_HASH_LEN);
	mlkem_sponge_absorb(w, &nonce, 1);
	mlkem_sponge_finish(w, SHAKE_SUFFIX);
	for (i = 0; i < MLKEM_N / 16; i++) {
		const u32 halves[] = { centre(w->state.lanes[i]), centre(w->state.lanes[i] >> 32) };
		s16 *out = r->c + 16 * i;

#pragma GCC unroll 16
		for (j = 0; j < 16; j++)
			out[j] = (s32)(halves[j / 8] << (28 - j % 8 * 4)) >> 28;
	}
}
