// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* As native_ours.c, for ML-KEM. */
#include <err.h>
#include <linux/random.h>

#include "bench/native.h"
#include "mlkem/mlkem.h"

static struct mlkem_engine *engine;
static struct mlkem_key *pair, *peer;
static u8 seed[MLKEM_SEED_LEN], public[MLKEM_PUBLIC_LEN(MLKEM_MAX_RANK)];
static u8 text[MLKEM_CIPHERTEXT_LEN(MLKEM_MAX_RANK)], sent[MLKEM_SECRET_LEN], received[MLKEM_SECRET_LEN];

static bool start(struct contestant *c, const struct ec_curve *set)
{
	mlkem_engine_destroy(engine);
	engine = mlkem_engine_create(set->bits / MLKEM_N, ECC_SIMD);
	pair = pair ?: malloc(MLKEM_KEY_SIZE(MLKEM_MAX_RANK));
	peer = peer ?: malloc(MLKEM_KEY_SIZE(MLKEM_MAX_RANK));
	if (IS_ERR(engine) || !pair || !peer)
		errx(1, "%s: no engine", set->name);
	return true;
}

static bool run(struct contestant *c, enum operation op)
{
	switch (op) {
	case KEYGEN:
		get_random_bytes(seed, MLKEM_SEED_LEN);
		return !mlkem_key_from_seed(pair, engine, seed);
	case IMPORT:
		return !mlkem_key_from_public_var(peer, engine, public);
	case ENCAPSULATE:
		get_random_bytes(seed, MLKEM_MESSAGE_LEN);
		return !mlkem_encapsulate(peer, sent, text, seed);
	default:
		return !mlkem_decapsulate(pair, received, text);
	}
}

/* Go on to the end. */
static bool check(struct contestant *c, enum operation op)
{
	mlkem_put_public(pair, public);
	while ((op = next_kem_operation(op)) < NR_OPERATIONS)
		if (!run(c, op))
			return false;
	return !memcmp(sent, received, sizeof(sent));
}

struct contestant our_mlkem = { "ecc_neon", start, run, check };
