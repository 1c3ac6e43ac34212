// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* All that ML-KEM does with a secret. */
#include "test/ct/ct.h"

static union {
	struct mlkem_key key;
	u8 room[MLKEM_KEY_SIZE(MLKEM_MAX_RANK)];
} held;

static u8 text[MLKEM_EXPANDED_LEN(MLKEM_MAX_RANK)];

void choose_mlkem_secrets(unsigned int class)
{
	memset(secrets.seed, class == 2 ? 0xff : class / 3, MLKEM_SEED_LEN);
	memset(secrets.d, -(class == 2), MLKEM_MESSAGE_LEN);
	if (!class) {
		random_bytes(secrets.seed, MLKEM_SEED_LEN);
		random_bytes(secrets.d, MLKEM_MESSAGE_LEN);
	}

	/* The first class leaves the ciphertext as it is; the others alter it at either end, or both. */
	secrets.k[0] = class & 1;
	secrets.k[1] = class & 2;
}

static int from_seed(const struct subject *s, u8 *out)
{
	int err = mlkem_key_from_seed(&held.key, &kem, secrets.seed);

	mlkem_put_expanded(&held.key, text);
	memcpy(out, text, s->len);
	return err;
}

/* A trace may depend on rho, so here every key has the same. */
static void make_key(void)
{
	struct mlkem_work *w = mlkem_work_new(&kem);

	held.key = (struct mlkem_key){ .engine = &kem };
	memcpy(held.key.z, secrets.seed + MLKEM_HASH_LEN, MLKEM_HASH_LEN);
	mlkem_key_complete(w, &held.key, secrets.seed);
	mlkem_work_free(w);
}

static int round_trip(const struct subject *s, u8 *out)
{
	int err;

	make_key();
	mlkem_put_expanded(&held.key, text);
	err = mlkem_encapsulate(&held.key, out, text, secrets.d);
	text[0] ^= secrets.k[0];
	text[MLKEM_CIPHERTEXT_LEN(kem.rank) - 1] ^= secrets.k[1];
	err = err ?: mlkem_decapsulate(&held.key, out, text);
	text[0] ^= 1;
	return err ?: mlkem_decapsulate(&held.key, out, text);
}

static int hashes(const struct subject *s, u8 *out)
{
	return mlkem_shake256(&kem, out, 2 * SHAKE256_RATE, secrets.seed, MLKEM_SEED_LEN) ?:
	       mlkem_sha3_256(&kem, out, out, 2 * SHAKE256_RATE - 1);
}

const struct operation mlkem_operations[] = {
	{ "key pair from a seed", ANY_MLKEM | DECLASSIFIES, true, from_seed },
	{ "key pair, encapsulation, and good and altered ciphertexts", ANY_MLKEM, true, round_trip },
	{ "the hybrids' hashes", ANY_MLKEM, false, hashes },
	{ }
};
