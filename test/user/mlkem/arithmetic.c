// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The seam of mlkem/, its coding and its hashes, up to the limits of their contracts. */
#include "test/user/mlkem/reference.h"

static const u8 widths[] = { 1, 4, 5, 10, 11, 12 };

/* Random, or at the limit: with one sign, with random signs, or with signs that follow bits of the index. */
static struct mlkem_poly crafted(int limit)
{
	unsigned int kind = random_below(4), mask = kind == 1 ? 0 : random_below(MLKEM_N), i;
	int edge = random_below(2) ? limit : -limit;
	struct mlkem_poly f;

	for (i = 0; i < MLKEM_N; i++) {
		bool flip = kind == 2 ? random_below(2) : __builtin_parity(i & mask);

		f.c[i] = !kind ? (int)random_below(2 * limit + 1) - limit : flip ? -edge : edge;
	}
	return f;
}

static void expect_poly(struct mlkem_poly got, struct mlkem_poly want)
{
	unsigned int i;

	for (i = 0; i < MLKEM_N; i++) {
		expect(abs(got.c[i]) < MLKEM_Q);
		got.c[i] = mod_q(got.c[i]);
	}
	expect_bytes(&got, &want, sizeof(got));
}

static void test_transforms(const struct subject *s, unsigned int i)
{
	const struct mlkem_poly f = crafted(MLKEM_Q - 1);
	struct mlkem_poly forward = f, back = f;

	kem.impl->ntt(&forward);
	expect_poly(forward, ref_ntt(f));
	kem.impl->inverse_ntt(&back);
	expect_poly(back, ref_inverse_ntt(f));
}

static void test_dot(const struct subject *s, unsigned int i)
{
	struct mlkem_poly a[MLKEM_MAX_RANK], b[MLKEM_MAX_RANK], r;
	unsigned int j;

	for (j = 0; j < kem.rank; j++) {
		a[j] = j && i & 2 ? a[0] : crafted(MLKEM_Q - 1);
		b[j] = j && i & 2 ? b[0] : crafted(MLKEM_Q - 1);
	}
	kem.impl->dot(&r, a, b, kem.rank);
	expect_poly(r, ref_dot(a, b));
}

static int width_count(const struct subject *s)
{
	return ARRAY_SIZE(widths);
}

static void test_coding(const struct subject *s, unsigned int sample)
{
	unsigned int bits = widths[sample], len = 32 * bits, i;
	u8 got[MLKEM_POLY_LEN + 1], want[MLKEM_POLY_LEN];
	struct mlkem_poly f, read;
	int first;

	for (first = -4 * MLKEM_Q; first <= 4 * MLKEM_Q; first += MLKEM_N) {
		for (i = 0; i < MLKEM_N; i++)
			f.c[i] = min_t(int, first + i, 4 * MLKEM_Q);
		memset(got, UNWRITTEN, sizeof(got));
		ref_encode(memset(want, 0, len), f, bits);
		expect(mlkem_encode(got, &f, bits) == got + len && unwritten(got + len, sizeof(got) - len));
		expect_bytes(got, want, len);

		expect(mlkem_decode(&read, want, bits) == want + len);
		f = ref_decode(want, bits);
		expect_bytes(&read, &f, sizeof(f));
		if (bits == 12) {
			expect(mlkem_encode_reduced(memset(got, 0, len), &f) == got + len);
			expect_bytes(got, want, len);
		}
	}
}

static void test_sums(const struct subject *s, unsigned int sample)
{
	struct mlkem_poly a = crafted(MLKEM_Q - 1), b = crafted(MLKEM_Q - 1), want;
	unsigned int i;

	/* The first sums are those around each multiple of q. */
	for (i = 0; i < 9; i++) {
		a.c[i] = ((int)i / 3 - 1) * (MLKEM_Q - 2);
		b.c[i] = ((int)i / 3 - 1) * 2 + (int)i % 3 - 1;
	}
	for (i = 0; i < MLKEM_N; i++)
		want.c[i] = mod_q(a.c[i] + b.c[i]);
	mlkem_add(&a, &b);
	expect_bytes(&a, &want, sizeof(a));
}

static void test_hashes(const struct subject *s, unsigned int len)
{
	size_t out_len = 1 + random_below(3 * SHAKE256_RATE);
	u8 *in = buffer(len + 1) + 1, *out = buffer(out_len), digest[MLKEM_HASH_LEN];

	random_bytes(in, len);
	expect(!mlkem_shake256(&kem, out, out_len, in, len) && !mlkem_sha3_256(&kem, digest, in, len));
	expect_bytes(out, ref_hash(EVP_shake256(), out_len, in, len, "", 0), out_len);
	expect_bytes(digest, ref_hash(EVP_sha3_256(), sizeof(digest), in, len, "", 0), sizeof(digest));
}

static int length_count(const struct subject *s)
{
	return 2 * SHAKE256_RATE + 2;
}

const struct test_case arithmetic_cases[] = {
	{ "transforms", ANY_MLKEM, test_transforms, 2000 },
	{ "sums", ANY_MLKEM, test_sums, 2000 },
	{ "sums of products", ANY_MLKEM, test_dot, 2000 },
	{ "every coefficient at every width", ANY_MLKEM, test_coding, 1000, width_count },
	{ "hashes of every length", ANY_MLKEM, test_hashes, 10000, length_count },
	{ }
};
