/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * ML-KEM (FIPS 203) on byte strings: the public header of mlkem/.
 *
 * A parameter set goes by its rank, the standard's k.  A function that fails writes no
 * output.  Those that return an error may sleep, and fail with -ENOMEM.  A key may be used by
 * any number of callers at once.  Randomness is the caller's business.
 */
#ifndef ECC_MLKEM_MLKEM_H
#define ECC_MLKEM_MLKEM_H

#include "arch/level.h"
#include "compat/base.h"

#define MLKEM_768		3
#define MLKEM_1024		4
#define MLKEM_MAX_RANK		MLKEM_1024

#define MLKEM_N			256
#define MLKEM_HASH_LEN		32
#define MLKEM_SEED_LEN		64	/* d, then z */
#define MLKEM_MESSAGE_LEN	32
#define MLKEM_SECRET_LEN	32

#define MLKEM_POLY_LEN			(12 * MLKEM_N / 8)
#define MLKEM_PUBLIC_LEN(rank)		(MLKEM_POLY_LEN * (rank) + MLKEM_HASH_LEN)
#define MLKEM_EXPANDED_LEN(rank)	(2 * MLKEM_POLY_LEN * (rank) + 3 * MLKEM_HASH_LEN)
#define MLKEM_CIPHERTEXT_LEN(rank)	((rank) == MLKEM_768 ? 1088 : 1568)

/* One parameter set, with the back end that serves it. */
struct mlkem_engine;

/* The level of the back end that this CPU would choose, @ceiling at most. */
enum ecc_level mlkem_level_for(enum ecc_level ceiling);

/*
 * A back end that fails its known answer is logged and passed over.  Returns
 * ERR_PTR(-ENOMEM), or ERR_PTR(-ELIBBAD) if none passes.
 */
struct mlkem_engine *mlkem_engine_create(unsigned int rank, enum ecc_level ceiling);
void mlkem_engine_destroy(struct mlkem_engine *engine);

enum ecc_level mlkem_engine_level(const struct mlkem_engine *engine);

/* Key pairs, encapsulations and decapsulations that have run at @level. */
unsigned long mlkem_engine_served(const struct mlkem_engine *engine, enum ecc_level level);

struct mlkem_trial {
	const char *name;
	enum ecc_level level;
	bool chosen;
};

/*
 * For timing: compute the known answer with the back end at @index among those that this CPU
 * can run, up to @ceiling.  -ENOENT past the last, and -ELIBBAD if the result is wrong.
 */
int __must_check mlkem_engine_try(const struct mlkem_engine *engine, enum ecc_level ceiling,
				  unsigned int index, struct mlkem_trial *trial);

/* The fields of these two are for mlkem/ alone. */

struct mlkem_poly {
	s16 c[MLKEM_N];
} __aligned(8);

/*
 * A key takes MLKEM_KEY_SIZE() bytes, which its owner wipes.  It keeps the matrix, whose
 * sampling would be most of each operation.
 */
struct mlkem_key {
	struct mlkem_engine *engine;
	u8 rho[MLKEM_HASH_LEN], hash[MLKEM_HASH_LEN], z[MLKEM_HASH_LEN];
	struct mlkem_poly polys[];
};

#define MLKEM_KEY_SIZE(rank)	(sizeof(struct mlkem_key) + (rank) * ((rank) + 2) * sizeof(struct mlkem_poly))

/* Both halves.  The time depends on the public one. */
int __must_check mlkem_key_from_seed(struct mlkem_key *key, struct mlkem_engine *engine, const u8 *seed);

/* The public half alone.  -EINVAL if a coefficient is not below q (section 7.2). */
int __must_check mlkem_key_from_public_var(struct mlkem_key *key, struct mlkem_engine *engine,
					   const u8 *public);

/* These two never sleep.  The second needs both halves, and writes the standard's dk. */
void mlkem_put_public(const struct mlkem_key *key, u8 *out);
void mlkem_put_expanded(const struct mlkem_key *key, u8 *out);

/* @message is MLKEM_MESSAGE_LEN fresh random bytes. */
int __must_check mlkem_encapsulate(const struct mlkem_key *key, u8 *secret, u8 *ciphertext,
				   const u8 *message);

/*
 * Needs both halves.  A ciphertext that was changed gives another secret, and no sign of
 * that.  @secret may overlap it.
 */
int __must_check mlkem_decapsulate(const struct mlkem_key *key, u8 *secret, const u8 *ciphertext);

/* For the hybrids; the kernel's crypto API has no SHAKE.  @out may overlap @in. */
int __must_check mlkem_shake256(const struct mlkem_engine *engine, u8 *out, size_t out_len, const u8 *in,
				size_t len);
int __must_check mlkem_sha3_256(const struct mlkem_engine *engine, u8 *out, const u8 *in, size_t len);

#endif
