// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Making keys, and writing them out. */
#include "fp/mask.h"
#include "mlkem/work.h"

/* It is also left in w->vector. */
static void add_row_var(struct mlkem_work *w, struct mlkem_key *key, unsigned int row)
{
	unsigned int column;

	mlkem_sample_row_var(w, key->rho, row, key->engine->rank);
	for (column = 0; column < key->engine->rank; column++)
		mlkem_column(key, column)[row] = w->vector[column];
}

static void hash_public(struct mlkem_work *w, struct mlkem_key *key, const u8 *public)
{
	mlkem_sponge_start(w, SHA3_256_RATE);
	mlkem_sponge_absorb(w, public, MLKEM_PUBLIC_LEN(key->engine->rank));
	mlkem_sponge_squeeze(w, SHA3_SUFFIX, key->hash, sizeof(key->hash));
}

void mlkem_put_public(const struct mlkem_key *key, u8 *out)
{
	unsigned int i;

	for (i = 0; i < key->engine->rank; i++)
		out = mlkem_encode_reduced(out, mlkem_t(key) + i);
	memcpy(out, key->rho, sizeof(key->rho));
}

void mlkem_put_expanded(const struct mlkem_key *key, u8 *out)
{
	unsigned int i;

	for (i = 0; i < key->engine->rank; i++)
		out = mlkem_encode(out, mlkem_s(key) + i, 12);
	mlkem_put_public(key, out);
	out += MLKEM_PUBLIC_LEN(key->engine->rank);
	memcpy(out, key->hash, sizeof(key->hash));
	memcpy(out + sizeof(key->hash), key->z, sizeof(key->z));
}

void mlkem_key_complete(struct mlkem_work *w, struct mlkem_key *key, const u8 *sigma)
{
	struct mlkem_poly *s = mlkem_s(key), *t = mlkem_t(key);
	unsigned int rank = key->engine->rank, i;

	for (i = 0; i < rank; i++) {
		mlkem_sample_noise(w, &s[i], sigma, i);
		mlkem_step(w)->ntt(&s[i]);
	}
	for (i = 0; i < rank; i++) {
		mlkem_sample_noise(w, w->poly, sigma, rank + i);
		mlkem_step(w)->ntt(w->poly);
		add_row_var(w, key, i);
		mlkem_step(w)->dot(&t[i], w->vector, s, rank);
		mlkem_add(&t[i], w->poly);
	}
	mlkem_put_public(key, w->text);
	hash_public(w, key, w->text);
}

int mlkem_key_from_seed(struct mlkem_key *key, struct mlkem_engine *engine, const u8 *seed)
{
	struct mlkem_work *w = mlkem_work_new(engine);
	const u8 rank = engine->rank;

	if (!w)
		return -ENOMEM;
	mlkem_sponge_start(w, SHA3_512_RATE);
	mlkem_sponge_absorb(w, seed, MLKEM_HASH_LEN);
	mlkem_sponge_absorb(w, &rank, 1);
	mlkem_sponge_squeeze(w, SHA3_SUFFIX, (u8 *)w->derived, sizeof(w->derived));

	key->engine = engine;
	memcpy(key->z, seed + MLKEM_HASH_LEN, sizeof(key->z));
	memcpy(key->rho, w->derived[0], sizeof(key->rho));
	/* It ends the public key. */
	fp_mark_public(key->rho, sizeof(key->rho));
	mlkem_key_complete(w, key, w->derived[1]);
	mlkem_work_free(w);
	atomic_long_inc(&engine->served);
	return 0;
}

int mlkem_key_from_public_var(struct mlkem_key *key, struct mlkem_engine *engine, const u8 *public)
{
	struct mlkem_work *w = mlkem_work_new(engine);
	const u8 *in = public;
	bool valid = true;
	unsigned int i;

	if (!w)
		return -ENOMEM;
	for (i = 0; i < engine->rank; i++) {
		in = mlkem_decode(&w->vector[i], in, 12);
		valid &= mlkem_is_reduced_var(&w->vector[i]);
	}
	if (valid) {
		key->engine = engine;
		memcpy(mlkem_t(key), w->vector, engine->rank * sizeof(*w->vector));
		memcpy(key->rho, in, sizeof(key->rho));
		hash_public(w, key, public);
		for (i = 0; i < engine->rank; i++)
			add_row_var(w, key, i);
	}
	mlkem_work_free(w);
	return valid ? 0 : -EINVAL;
}
