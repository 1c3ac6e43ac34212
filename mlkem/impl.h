/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * The seam between mlkem/ and its back ends.
 *
 * Every operation is constant time.  A coefficient is signed, and stands for its class mod q.
 * Transformed polynomials have the standard's order, and no factor.
 */
#ifndef ECC_MLKEM_IMPL_H
#define ECC_MLKEM_IMPL_H

#include "mlkem/mlkem.h"

#define MLKEM_Q			3329

#define KECCAK_LANES		25
#define KECCAK_ROUNDS		24

struct mlkem_keccak {
	u64 lanes[KECCAK_LANES];
	u64 scratch[KECCAK_LANES];
} __aligned(8);

/**
 * struct mlkem_impl - a back end
 * @name: for reports
 * @level: its kind; one of ECC_SIMD runs in a section
 * @usable: whether this CPU can run it; NULL in the portable one
 * @permute: Keccak-f[1600], with these round constants
 * @ntt: algorithm 9, in place.  Coefficients are less than q in size, before and after
 * @inverse_ntt: algorithm 10, likewise
 * @dot: r = the sum of the @rank products of transformed polynomials a[i] b[i].  Coefficients
 *	are less than q in size in all three, and @r overlaps neither factor
 */
struct mlkem_impl {
	const char *name;
	enum ecc_level level;
	bool (*usable)(void);
	void (*permute)(struct mlkem_keccak *state, const u64 *constants);
	void (*ntt)(struct mlkem_poly *p);
	void (*inverse_ntt)(struct mlkem_poly *p);
	void (*dot)(struct mlkem_poly *r, const struct mlkem_poly *a, const struct mlkem_poly *b,
		    unsigned int rank);
};

extern const struct mlkem_impl mlkem_portable_impl;

/* Both ARM architectures have this one and its tables, if MLKEM_HAS_NEON is defined. */
extern const struct mlkem_impl mlkem_neon_impl;
extern const s16 mlkem_neon_ntt_table[], mlkem_neon_inverse_ntt_table[], mlkem_neon_dot_table[];

/**
 * struct mlkem_engine - read-only once created, but for @served
 * @rank: the parameter set
 * @impl: the back end
 * @served: operations
 */
struct mlkem_engine {
	unsigned int rank;
	const struct mlkem_impl *impl;
	atomic_long_t served;
};

/* The back ends that this CPU can run, best first; NULL past the last, the portable one. */
const struct mlkem_impl *mlkem_impl_at(unsigned int index);

/* Whether a copy of @engine computes its known answer: 0, -ELIBBAD or -ENOMEM. */
int __must_check mlkem_engine_check(struct mlkem_engine engine);

#endif
