// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Whole operations, against NIST's vectors and the reference. */
#include "compat/simd.h"
#include "test/user/lib/vectors.h"
#include "test/user/mlkem/reference.h"

#define TEXT_LEN	MLKEM_CIPHERTEXT_LEN(kem.rank)
#define PUBLIC_LEN	MLKEM_PUBLIC_LEN(kem.rank)

static const u8 *public_in(const u8 *expanded)
{
	return expanded + MLKEM_POLY_LEN * kem.rank;
}

static struct mlkem_key *expect_key(const u8 *seed, const u8 *public, const u8 *expanded)
{
	struct mlkem_key *key = mlkem_key_buffer();
	u8 *out = buffer(MLKEM_EXPANDED_LEN(kem.rank));

	must(!mlkem_key_from_seed(key, &kem, seed));
	mlkem_put_public(key, out);
	expect_bytes(out, public, PUBLIC_LEN);
	mlkem_put_expanded(key, out);
	expect_bytes(out, expanded, MLKEM_EXPANDED_LEN(kem.rank));
	return key;
}

static void expect_encapsulation(const struct mlkem_key *key, const u8 *message, const u8 *secret,
				 const u8 *text)
{
	u8 *got = buffer(MLKEM_SECRET_LEN), *got_text = buffer(TEXT_LEN);

	expect(!mlkem_encapsulate(key, got, got_text, message));
	expect_bytes(got, secret, MLKEM_SECRET_LEN);
	expect_bytes(got_text, text, TEXT_LEN);
}

static void expect_secret(const struct mlkem_key *key, const u8 *text, const u8 *secret)
{
	u8 *both = memcpy(buffer(TEXT_LEN + 1) + 1, text, TEXT_LEN);

	expect(!mlkem_decapsulate(key, both, both));
	expect_bytes(both, secret, MLKEM_SECRET_LEN);
}

static struct mlkem_key *public_key(const u8 *public)
{
	struct mlkem_key *key = mlkem_key_buffer();

	must(!mlkem_key_from_public_var(key, &kem, public));
	return key;
}

static int key_vector_count(const struct subject *s)
{
	return read_vectors(s->curve->name, "mlkem-keygen.txt");
}

static void test_key_vectors(const struct subject *s, unsigned int i)
{
	size_t len;

	expect_key(vector_bytes(i, "seed", &len), vector_bytes(i, "ek", &len), vector_bytes(i, "dk", &len));
}

static int vector_count(const struct subject *s)
{
	return read_vectors(s->curve->name, "mlkem.txt");
}

/* These have no seed, so the private half goes in by hand. */
static void test_vectors(const struct subject *s, unsigned int i)
{
	size_t len;
	const u8 *text = vector_bytes(i, "c", &len), *secret = vector_bytes(i, "k", &len);
	const u8 *expanded = vector_bytes(i, "dk", &len);
	struct mlkem_key *key = public_key(public_in(expanded));
	unsigned int j;

	for (j = 0; j < kem.rank; j++)
		mlkem_decode(mlkem_s(key) + j, expanded + MLKEM_POLY_LEN * j, 12);
	memcpy(key->z, expanded + len - sizeof(key->z), sizeof(key->z));
	expect_secret(key, text, secret);
	if (vector_has(i, "m"))
		expect_encapsulation(public_key(vector_bytes(i, "ek", &len)), vector_bytes(i, "m", &len), secret, text);
}

static void test_random(const struct subject *s, unsigned int i)
{
	u8 seed[MLKEM_SEED_LEN], message[MLKEM_MESSAGE_LEN], *expanded, *secret, *text;
	unsigned long served = mlkem_engine_served(&kem, s->impl->level);
	const struct mlkem_key *key;

	random_bytes(seed, sizeof(seed));
	random_bytes(message, sizeof(message));
	if (i < 2) {
		memset(seed, -i, sizeof(seed));
		memset(message, -i, sizeof(message));
	}
	expanded = ref_expanded_key(seed);
	secret = ref_encapsulate(public_in(expanded), message);
	text = secret + MLKEM_SECRET_LEN;

	key = expect_key(seed, public_in(expanded), expanded);
	expect_encapsulation(key, message, secret, text);
	expect_encapsulation(public_key(public_in(expanded)), message, secret, text);
	expect_secret(key, text, secret);

	/* The first and the last byte, then any. */
	text[i < 2 ? i * (TEXT_LEN - 1) : random_below(TEXT_LEN)] ^= BIT(i ? random_below(8) : 0);
	expect_secret(key, text, ref_hash(EVP_shake256(), MLKEM_SECRET_LEN, seed + 32, 32, text, TEXT_LEN));
	expect(mlkem_engine_served(&kem, s->impl->level) == served + 5 && !ecc_user_in_section);
}

static int place_count(const struct subject *s)
{
	return MLKEM_N * kem.rank;
}

/* All of the other coefficients are the highest that is valid. */
static void test_modulus_check(const struct subject *s, unsigned int place)
{
	u8 *public = memset(buffer(PUBLIC_LEN), 0, PUBLIC_LEN), *secret, *at = public + place * 3 / 2;
	unsigned int bad = place % 3 ? MLKEM_Q : MLKEM_Q + random_below(4096 - MLKEM_Q), i, shift = place % 2 * 4;
	struct mlkem_key *key = mlkem_key_buffer();
	struct mlkem_poly highest;

	for (i = 0; i < MLKEM_N; i++)
		highest.c[i] = MLKEM_Q - 1;
	for (i = 0; i < kem.rank; i++)
		ref_encode(public + MLKEM_POLY_LEN * i, highest, 12);
	if (!place) {
		secret = ref_encapsulate(public, public);
		expect_encapsulation(public_key(public), public, secret, secret + MLKEM_SECRET_LEN);
	}

	at[0] ^= (bad ^ (MLKEM_Q - 1)) << shift;
	at[1] ^= (bad ^ (MLKEM_Q - 1)) << shift >> 8;
	expect(mlkem_key_from_public_var(key, &kem, public) == -EINVAL);
	expect(unwritten((u8 *)key, MLKEM_KEY_SIZE(kem.rank)));
}

const struct test_case kem_cases[] = {
	{ "published key pairs", ANY_MLKEM, test_key_vectors, 100000, key_vector_count, true },
	{ "published ciphertexts", ANY_MLKEM, test_vectors, 100000, vector_count, true },
	{ "random keys, and ciphertexts good and altered", ANY_MLKEM, test_random, 200 },
	{ "a coefficient of q or more in each place", ANY_MLKEM, test_modulus_check, 10000, place_count },
	{ }
};
