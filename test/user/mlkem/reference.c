// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "test/user/mlkem/reference.h"

static u8 *zeros(size_t len)
{
	return memset(buffer(len), 0, len);
}

u8 *ref_hash(const EVP_MD *md, size_t out_len, const void *a, size_t a_len, const void *b, size_t b_len)
{
	EVP_MD_CTX *ctx = EVP_MD_CTX_new();
	u8 *out = buffer(out_len);

	must(EVP_DigestInit(ctx, md) && EVP_DigestUpdate(ctx, a, a_len) && EVP_DigestUpdate(ctx, b, b_len));
	must(EVP_MD_get_flags(md) & EVP_MD_FLAG_XOF ? EVP_DigestFinalXOF(ctx, out, out_len) :
						      EVP_DigestFinal(ctx, out, NULL));
	EVP_MD_CTX_free(ctx);
	return out;
}

static long zeta(unsigned int index)
{
	unsigned int bit;
	long r = 1;

	for (bit = 0; bit < 7; bit++)
		r = mod_q(r * r * (index >> bit & 1 ? 17 : 1));
	return r;
}

struct mlkem_poly ref_ntt(struct mlkem_poly f)
{
	unsigned int i = 1, len, start, j;

	for (len = 128; len >= 2; len /= 2)
		for (start = 0; start < MLKEM_N; start += 2 * len) {
			long z = zeta(i++);

			for (j = start; j < start + len; j++) {
				long t = z * f.c[j + len];

				f.c[j + len] = mod_q(f.c[j] - t);
				f.c[j] = mod_q(f.c[j] + t);
			}
		}
	return f;
}

struct mlkem_poly ref_inverse_ntt(struct mlkem_poly f)
{
	unsigned int i = 127, len, start, j;

	for (len = 2; len <= 128; len *= 2)
		for (start = 0; start < MLKEM_N; start += 2 * len) {
			long z = zeta(i--);

			for (j = start; j < start + len; j++) {
				long t = f.c[j];

				f.c[j] = mod_q(t + f.c[j + len]);
				f.c[j + len] = mod_q(z * (f.c[j + len] - t));
			}
		}
	for (j = 0; j < MLKEM_N; j++)
		f.c[j] = mod_q(f.c[j] * 3303);
	return f;
}

struct mlkem_poly ref_dot(const struct mlkem_poly *a, const struct mlkem_poly *b)
{
	struct mlkem_poly r = { };
	unsigned int i, j;

	for (i = 0; i < MLKEM_N; i += 2) {
		long z = zeta(i / 2), gamma = mod_q(17 * z * z);

		for (j = 0; j < kem.rank; j++) {
			const s16 *x = a[j].c + i, *y = b[j].c + i;

			r.c[i] = mod_q(r.c[i] + x[0] * y[0] + mod_q(x[1] * y[1]) * gamma);
			r.c[i + 1] = mod_q(r.c[i + 1] + x[0] * y[1] + x[1] * y[0]);
		}
	}
	return r;
}

static struct mlkem_poly sum(struct mlkem_poly a, struct mlkem_poly b)
{
	unsigned int i;

	for (i = 0; i < MLKEM_N; i++)
		a.c[i] = mod_q(a.c[i] + b.c[i]);
	return a;
}

static unsigned int field(const u8 *in, unsigned int index, unsigned int bits)
{
	unsigned int x = 0, at = (index + 1) * bits;

	while (at-- > index * bits)
		x = 2 * x + (in[at / 8] >> at % 8 & 1);
	return x;
}

void ref_encode(u8 *out, struct mlkem_poly f, unsigned int bits)
{
	unsigned int i, at;

	for (i = 0; i < MLKEM_N; i++) {
		unsigned int x = mod_q(f.c[i]);

		if (bits < 12)
			x = ((2 * x << bits) + MLKEM_Q) / (2 * MLKEM_Q);
		for (at = i * bits; at < (i + 1) * bits; at++, x /= 2)
			out[at / 8] |= x % 2 << at % 8;
	}
}

struct mlkem_poly ref_decode(const u8 *in, unsigned int bits)
{
	struct mlkem_poly f;
	unsigned int i;

	for (i = 0; i < MLKEM_N; i++)
		f.c[i] = bits < 12 ? (2 * field(in, i, bits) * MLKEM_Q + BIT(bits)) / BIT(bits + 1) :
				     field(in, i, bits);
	return f;
}

static struct mlkem_poly entry(const u8 *rho, u8 row, u8 column)
{
	const u8 *stream = ref_hash(EVP_shake128(), 840, rho, MLKEM_HASH_LEN, (u8[]){ column, row }, 2);
	unsigned int i, kept = 0;
	struct mlkem_poly f;

	for (i = 0; kept < MLKEM_N; i++)
		if (field(stream, i, 12) < MLKEM_Q)
			f.c[kept++] = field(stream, i, 12);
	return f;
}

static struct mlkem_poly noise(const u8 *seed, u8 nonce)
{
	const u8 *stream = ref_hash(EVP_shake256(), 128, seed, MLKEM_HASH_LEN, &nonce, 1);
	struct mlkem_poly f;
	unsigned int i;

	for (i = 0; i < MLKEM_N; i++)
		f.c[i] = mod_q(__builtin_popcount(field(stream, 2 * i, 2)) -
			       __builtin_popcount(field(stream, 2 * i + 1, 2)));
	return f;
}

u8 *ref_expanded_key(const u8 *seed)
{
	const u8 *rho = ref_hash(EVP_sha3_512(), 64, seed, 32, (u8[]){ kem.rank }, 1), *sigma = rho + 32;
	u8 *out = zeros(MLKEM_EXPANDED_LEN(kem.rank)), *public = out + MLKEM_POLY_LEN * kem.rank;
	struct mlkem_poly s[MLKEM_MAX_RANK], row[MLKEM_MAX_RANK];
	size_t len = MLKEM_PUBLIC_LEN(kem.rank);
	unsigned int i, j;

	for (i = 0; i < kem.rank; i++) {
		s[i] = ref_ntt(noise(sigma, i));
		ref_encode(out + MLKEM_POLY_LEN * i, s[i], 12);
	}
	for (i = 0; i < kem.rank; i++) {
		for (j = 0; j < kem.rank; j++)
			row[j] = entry(rho, i, j);
		ref_encode(public + MLKEM_POLY_LEN * i, sum(ref_dot(row, s), ref_ntt(noise(sigma, kem.rank + i))), 12);
	}
	memcpy(public + len - 32, rho, 32);
	memcpy(public + len, ref_hash(EVP_sha3_256(), 32, public, len, "", 0), 32);
	memcpy(public + len + 32, seed + 32, 32);
	return out;
}

u8 *ref_encapsulate(const u8 *public, const u8 *message)
{
	const u8 *hash = ref_hash(EVP_sha3_256(), 32, public, MLKEM_PUBLIC_LEN(kem.rank), "", 0);
	const u8 *secret = ref_hash(EVP_sha3_512(), 64, message, 32, hash, 32), *coins = secret + 32;
	unsigned int du = kem.rank == MLKEM_768 ? 10 : 11, dv = kem.rank == MLKEM_768 ? 4 : 5, i, j;
	u8 *out = zeros(32 + MLKEM_CIPHERTEXT_LEN(kem.rank)), *at = mempcpy(out, secret, 32);
	struct mlkem_poly y[MLKEM_MAX_RANK], a[MLKEM_MAX_RANK];

	for (i = 0; i < kem.rank; i++)
		y[i] = ref_ntt(noise(coins, i));
	for (i = 0; i < kem.rank; i++, at += 32 * du) {
		for (j = 0; j < kem.rank; j++)
			a[j] = entry(public + MLKEM_POLY_LEN * kem.rank, j, i);
		ref_encode(at, sum(ref_inverse_ntt(ref_dot(a, y)), noise(coins, kem.rank + i)), du);
	}
	for (j = 0; j < kem.rank; j++)
		a[j] = ref_decode(public + MLKEM_POLY_LEN * j, 12);
	ref_encode(at, sum(sum(ref_inverse_ntt(ref_dot(a, y)), noise(coins, 2 * kem.rank)), ref_decode(message, 1)), dv);
	return out;
}
