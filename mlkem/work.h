/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* One operation's workspace, and what is the same on every back end. */
#ifndef ECC_MLKEM_WORK_H
#define ECC_MLKEM_WORK_H

#include "arch/section.h"
#include "mlkem/impl.h"

/**
 * struct mlkem_work - a workspace
 * @section: counted in modelled Cortex-A9 cycles
 * @impl: the back end
 * @state: that of the one sponge
 * @rate: its bytes in a block
 * @used: how many of those have been absorbed
 * @vector: a row of the matrix, the transformed y, or u; and room for sampling to overshoot
 * @poly: two more polynomials
 * @message: m
 * @derived: what G gives
 * @rejection: the secret for a ciphertext that was changed
 * @text: a public key, or a ciphertext
 */
struct mlkem_work {
	struct ecc_section section;
	const struct mlkem_impl *impl;
	struct mlkem_keccak state;
	unsigned int rate, used;
	struct mlkem_poly vector[MLKEM_MAX_RANK + 1], poly[2];
	u8 message[MLKEM_MESSAGE_LEN];
	u8 derived[2][MLKEM_HASH_LEN];
	u8 rejection[MLKEM_SECRET_LEN];
	u8 text[MLKEM_PUBLIC_LEN(MLKEM_MAX_RANK)];
};

/* NULL if there is no memory. */
struct mlkem_work *mlkem_work_new(const struct mlkem_engine *engine);

/* Close any section, wipe the workspace and the stack below the caller, and free. */
void mlkem_work_free(struct mlkem_work *w);

/*
 * A section stays open between calls of the back end, so this is the average cost of one of those
 * with the portable code that follows it.  test/host/sections.sh checks the sums.
 */
#define MLKEM_STEP_CYCLES	5400

/* The back end, with room for one call. */
static inline const struct mlkem_impl *mlkem_step(struct mlkem_work *w)
{
	ecc_section_spend(&w->section, MLKEM_STEP_CYCLES);
	return w->impl;
}

static inline u64 mlkem_load64(const u8 *in)
{
	__le64 word;

	__builtin_memcpy(&word, in, sizeof(word));
	return le64_to_cpu(word);
}

/*
 * The sponge (FIPS 202)
 */

#define SHAKE128_RATE	168
#define SHA3_256_RATE	136
#define SHAKE256_RATE	136
#define SHA3_512_RATE	72

/* The bits that tell the two families apart, and the first of the padding. */
#define SHA3_SUFFIX	0x06
#define SHAKE_SUFFIX	0x1f

void mlkem_sponge_permute(struct mlkem_work *w);
void mlkem_sponge_start(struct mlkem_work *w, unsigned int rate);
void mlkem_sponge_absorb(struct mlkem_work *w, const u8 *in, size_t len);
void mlkem_sponge_squeeze(struct mlkem_work *w, u8 suffix, u8 *out, size_t len);

/*
 * Sampling.  Both use the sponge.
 */

/* Algorithm 7, for a row of the matrix, to w->vector.  Coefficients are in [0, q). */
void mlkem_sample_row_var(struct mlkem_work *w, const u8 *rho, u8 row, unsigned int rank);

/* Algorithm 8 with eta = 2, on PRF(@seed, @nonce).  Coefficients are in [-2, 2]. */
void mlkem_sample_noise(struct mlkem_work *w, struct mlkem_poly *r, const u8 *seed, u8 nonce);

/* r += a, in [0, q), for coefficients that are less than q in size. */
void mlkem_add(struct mlkem_poly *r, const struct mlkem_poly *a);

/* Whether coefficients of 12 bits are all below q. */
bool mlkem_is_reduced_var(const struct mlkem_poly *a);

/*
 * Coding.  @bits is 1, 4, 5, 10 or 11, which also compress and decompress; or else 12.
 * Both return the end of the 32 @bits bytes.
 */

/* Coefficients may be up to 4 q in size. */
u8 *mlkem_encode(u8 *out, const struct mlkem_poly *a, unsigned int bits);

/* Faster, for 12 bits of coefficients that are in [0, q). */
u8 *mlkem_encode_reduced(u8 *out, const struct mlkem_poly *a);

/* Coefficients are in [0, q), but with 12 bits they are as they were written. */
const u8 *mlkem_decode(struct mlkem_poly *r, const u8 *in, unsigned int bits);

/*
 * A key's polynomials, all transformed: the matrix's columns, then t as one more, then s.
 */

#define mlkem_column(key, i)	((key)->polys + (i) * (key)->engine->rank)
#define mlkem_t(key)		mlkem_column(key, (key)->engine->rank)
#define mlkem_s(key)		mlkem_column(key, (key)->engine->rank + 1)

/* The part of algorithm 13 that follows G.  @key has its engine and rho. */
void mlkem_key_complete(struct mlkem_work *w, struct mlkem_key *key, const u8 *sigma);

#endif
