// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Encapsulation and decapsulation. */
#include "fp/mask.h"
#include "mlkem/work.h"

static unsigned int u_bits(unsigned int rank)
{
	return rank == MLKEM_768 ? 10 : 11;
}

static unsigned int v_bits(unsigned int rank)
{
	return rank == MLKEM_768 ? 4 : 5;
}

/* w->poly[0] = the product of @a and w->vector, transformed back. */
static void multiply(struct mlkem_work *w, const struct mlkem_poly *a, unsigned int rank)
{
	mlkem_step(w)->dot(w->poly, a, w->vector, rank);
	mlkem_step(w)->inverse_ntt(w->poly);
}

/* Algorithms 17 and 14 on w->message.  The secret is left in w->derived[0]. */
static void encrypt(struct mlkem_work *w, const struct mlkem_key *key, u8 *out)
{
	unsigned int rank = key->engine->rank, i;
	const u8 *coins = w->derived[1];

	mlkem_sponge_start(w, SHA3_512_RATE);
	mlkem_sponge_absorb(w, w->message, sizeof(w->message));
	mlkem_sponge_absorb(w, key->hash, sizeof(key->hash));
	mlkem_sponge_squeeze(w, SHA3_SUFFIX, (u8 *)w->derived, sizeof(w->derived));

	for (i = 0; i < rank; i++) {
		mlkem_sample_noise(w, &w->vector[i], coins, i);
		mlkem_step(w)->ntt(&w->vector[i]);
	}
	for (i = 0; i <= rank; i++) {
		multiply(w, mlkem_column(key, i), rank);
		mlkem_sample_noise(w, &w->poly[1], coins, rank + i);
		mlkem_add(&w->poly[0], &w->poly[1]);
		if (i < rank)
			out = mlkem_encode(out, &w->poly[0], u_bits(rank));
	}
	mlkem_decode(&w->poly[1], w->message, 1);
	mlkem_add(&w->poly[0], &w->poly[1]);
	mlkem_encode(out, &w->poly[0], v_bits(rank));
}

/* Algorithm 15, to w->message. */
static void decrypt(struct mlkem_work *w, const struct mlkem_key *key, const u8 *in)
{
	unsigned int rank = key->engine->rank, i;

	for (i = 0; i < rank; i++) {
		in = mlkem_decode(&w->vector[i], in, u_bits(rank));
		mlkem_step(w)->ntt(&w->vector[i]);
	}
	multiply(w, mlkem_s(key), rank);
	mlkem_decode(&w->poly[1], in, v_bits(rank));
	for (i = 0; i < MLKEM_N; i++)
		w->poly[1].c[i] -= w->poly[0].c[i];
	mlkem_encode(w->message, &w->poly[1], 1);
}

int mlkem_encapsulate(const struct mlkem_key *key, u8 *secret, u8 *ciphertext, const u8 *message)
{
	struct mlkem_work *w = mlkem_work_new(key->engine);

	if (!w)
		return -ENOMEM;
	memcpy(w->message, message, sizeof(w->message));
	encrypt(w, key, ciphertext);
	memcpy(secret, w->derived[0], MLKEM_SECRET_LEN);
	mlkem_work_free(w);
	atomic_long_inc(&key->engine->served);
	return 0;
}

static u32 mask_equal(const u8 *a, const u8 *b, size_t len)
{
	u64 difference = 0;
	size_t i;

	for (i = 0; i < len; i += sizeof(difference))
		difference |= mlkem_load64(a + i) ^ mlkem_load64(b + i);
	return fp_mask_zero(difference | difference >> 32);
}

int mlkem_decapsulate(const struct mlkem_key *key, u8 *secret, const u8 *ciphertext)
{
	size_t len = MLKEM_CIPHERTEXT_LEN(key->engine->rank), i;
	struct mlkem_work *w = mlkem_work_new(key->engine);
	u32 honest;

	if (!w)
		return -ENOMEM;
	decrypt(w, key, ciphertext);
	encrypt(w, key, w->text);

	mlkem_sponge_start(w, SHAKE256_RATE);
	mlkem_sponge_absorb(w, key->z, sizeof(key->z));
	mlkem_sponge_absorb(w, ciphertext, len);
	mlkem_sponge_squeeze(w, SHAKE_SUFFIX, w->rejection, sizeof(w->rejection));

	honest = mask_equal(ciphertext, w->text, len);
	for (i = 0; i < MLKEM_SECRET_LEN; i++)
		secret[i] = w->rejection[i] ^ (honest & (w->rejection[i] ^ w->derived[0][i]));
	mlkem_work_free(w);
	atomic_long_inc(&key->engine->served);
	return 0;
}
