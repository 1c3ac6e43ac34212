/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * The seam between rsa/ and its back ends.
 *
 * Every operation is constant time in all but its lengths.  A result may be the same
 * object as a factor, but not overlap one otherwise.
 */
#ifndef ECC_RSA_IMPL_H
#define ECC_RSA_IMPL_H

#include "rsa/rsa.h"

#define RSA_SIZES		3
#define RSA_WINDOW_BITS		5

/* These three are also in gen/tiles.py. */
#define RSA_TABLE_ENTRIES	(1U << RSA_WINDOW_BITS)
#define RSA_RADIX		29
#define RSA_MAX_LIMBS		72

/**
 * struct rsa_words - arithmetic on one number, with no vector register
 *
 * A number has @words words, a multiple of 16, and is aligned to 8 bytes.  R is the
 * power of two above it, and a modulus is odd and above R / 2.
 *
 * @mul: t = a b, in twice as many words that overlap neither
 * @sqr: t = a a, likewise
 * @reduce: r = t / R mod m, which is below R but perhaps not below m.  @t is destroyed.
 */
struct rsa_words {
	void (*mul)(u32 *t, const u32 *a, const u32 *b, unsigned int words);
	void (*sqr)(u32 *t, const u32 *a, unsigned int words);
	void (*reduce)(u32 *r, u32 *t, const struct rsa_modulus *m);
};

/**
 * struct rsa_lanes_ctx - what the lanes work with
 * @inverse: -1 / m mod 2^RSA_RADIX for each prime, at the top of a word
 * @modulus: the primes
 * @scratch: for the quotient, and for Karatsuba's differences and columns
 */
struct rsa_lanes_ctx {
	u32 inverse[2];
	s32 modulus[RSA_MAX_LIMBS][2] __aligned(16);
	s32 scratch[7 * RSA_MAX_LIMBS][2];
};

/**
 * struct rsa_lanes - arithmetic mod both primes at once, for one size of key
 *
 * A pair of numbers has their limbs side by side.  A limb is centred on zero, a number is
 * smaller in size than its prime's R, and the lanes' own R is 2^(RSA_RADIX @limbs).
 *
 * @limbs: in each number
 * @mul_cost: modelled Cortex-A9 cycles, rounded up
 * @sqr_cost: likewise
 * @mul: r = a b / R, which is smaller in size than the prime
 * @sqr: likewise
 */
struct rsa_lanes {
	unsigned int limbs;
	unsigned int mul_cost, sqr_cost;
	void (*mul)(struct rsa_lanes_ctx *c, void *r, const void *a, const void *b);
	void (*sqr)(struct rsa_lanes_ctx *c, void *r, const void *a);
};

/**
 * struct rsa_impl - a back end
 * @name: for reports
 * @level: its kind
 * @usable: whether this CPU can run it; NULL in the portable one
 * @words: for conversions, and for all that has no lanes
 * @lanes: optional; for each size of prime, smallest first.  The last also takes the least n
 * @lookup: with @lanes: each lane of @r takes the entry at its own index, reading all
 *	RSA_TABLE_ENTRIES of @size bytes
 */
struct rsa_impl {
	const char *name;
	enum ecc_level level;
	bool (*usable)(void);
	const struct rsa_words *words;
	const struct rsa_lanes *lanes;
	void (*lookup)(void *r, const void *table, u32 size, const u32 *indices);
};

extern const struct rsa_words rsa_portable_words;

/* The one back end that a folder of arch/ may supply, if it defines RSA_HAS_ARCH_IMPL. */
extern const struct rsa_impl rsa_arch_impl;

/**
 * struct rsa_engine - read-only once created, but for @served
 * @bits: in n
 * @impl: the back end
 * @served: private operations
 */
struct rsa_engine {
	unsigned int bits;
	const struct rsa_impl *impl;
	atomic_long_t served;
};

/* The back ends that this CPU can run, best first; NULL past the last, the portable one. */
const struct rsa_impl *rsa_impl_at(unsigned int index);

/* Whether @engine computes its known answer: 0, -ELIBBAD or -ENOMEM. */
int __must_check rsa_engine_check(struct rsa_engine *engine);

#endif
