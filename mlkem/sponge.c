// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* SHA-3 and SHAKE over the back end's permutation. */
#include "mlkem/work.h"

static const u64 round_constants[KECCAK_ROUNDS] = {
	0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
	0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
	0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
	0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
	0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
	0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

void mlkem_sponge_permute(struct mlkem_work *w)
{
	mlkem_step(w)->permute(&w->state, round_constants);
	w->used = 0;
}

void mlkem_sponge_start(struct mlkem_work *w, unsigned int rate)
{
	memset(w->state.lanes, 0, sizeof(w->state.lanes));
	w->rate = rate;
	w->used = 0;
}

static void add_byte(struct mlkem_work *w, unsigned int at, u8 byte)
{
	w->state.lanes[at / 8] ^= (u64)byte << 8 * (at % 8);
}

void mlkem_sponge_absorb(struct mlkem_work *w, const u8 *in, size_t len)
{
	while (len) {
		size_t lanes = w->used % 8 ? 0 : min_t(size_t, len, w->rate - w->used) / 8, i;
		size_t taken = 8 * lanes ?: 1;
		u64 *at = w->state.lanes + w->used / 8;

		for (i = 0; i < lanes; i++)
			at[i] ^= mlkem_load64(in + 8 * i);
		if (!lanes)
			add_byte(w, w->used, *in);
		in += taken;
		len -= taken;
		w->used += taken;
		if (w->used == w->rate)
			mlkem_sponge_permute(w);
	}
}

void mlkem_sponge_squeeze(struct mlkem_work *w, u8 suffix, u8 *out, size_t len)
{
	add_byte(w, w->used, suffix);
	add_byte(w, w->rate - 1, 0x80);
	mlkem_sponge_permute(w);
	while (len) {
		__le64 lane = cpu_to_le64(w->state.lanes[w->used / 8]);
		size_t taken = min(len, sizeof(lane));

		memcpy(out, &lane, taken);
		out += taken;
		len -= taken;
		w->used += taken;
		if (len && w->used == w->rate)
			mlkem_sponge_permute(w);
	}
}

/* These two functions have one rate. */
static int hash(const struct mlkem_engine *engine, u8 suffix, u8 *out, size_t out_len, const u8 *in,
		size_t len)
{
	struct mlkem_work *w = mlkem_work_new(engine);

	if (!w)
		return -ENOMEM;
	mlkem_sponge_start(w, SHAKE256_RATE);
	mlkem_sponge_absorb(w, in, len);
	mlkem_sponge_squeeze(w, suffix, out, out_len);
	mlkem_work_free(w);
	return 0;
}

int mlkem_shake256(const struct mlkem_engine *engine, u8 *out, size_t out_len, const u8 *in, size_t len)
{
	return hash(engine, SHAKE_SUFFIX, out, out_len, in, len);
}

int mlkem_sha3_256(const struct mlkem_engine *engine, u8 *out, const u8 *in, size_t len)
{
	return hash(engine, SHA3_SUFFIX, out, MLKEM_HASH_LEN, in, len);
}
