/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* One operation's workspace, and the arithmetic that is the same on every back end. */
#ifndef ECC_RSA_WORK_H
#define ECC_RSA_WORK_H

#include "arch/section.h"
#include "arch/timing.h"
#include "fp/num.h"
#include "rsa/impl.h"

/* A number mod each of two moduli, in the back end's own form. */
union rsa_pair {
	u32 words[RSA_MAX_WORDS];
	s32 limbs[RSA_MAX_LIMBS][2];
} __aligned(16);

/**
 * struct rsa_work - a workspace
 * @ctx: the lanes' part
 * @pair: for rsa/power.c, as is @table
 * @product: for rsa_mont_mul()
 * @num: numbers for functions that call no other user of them
 * @x: the operation's input
 * @y: its result
 * @section: counted in cycles
 * @impl: the back end
 * @lanes: its lanes for @moduli, if it has any
 * @moduli: those of a pair
 * @pair_size: bytes of a pair that are used, and between the entries of @table
 * @size: bytes in all of this
 * @table: the powers of a pair
 */
struct rsa_work {
	struct rsa_lanes_ctx ctx;
	union rsa_pair pair[3];
	u32 product[2 * RSA_MAX_WORDS];
	u32 num[2][RSA_MAX_WORDS];
	u32 x[RSA_MAX_WORDS], y[RSA_MAX_WORDS];
	struct ecc_section section;
	const struct rsa_impl *impl;
	const struct rsa_lanes *lanes;
	const struct rsa_modulus *moduli[2];
	unsigned int pair_size;
	size_t size;
	u8 table[] __aligned(16);
};

/* All zeros, and with a table if it is @private; NULL if there is no memory. */
struct rsa_work *rsa_work_new(const struct rsa_engine *engine, bool private);

/* Close any section, wipe the workspace and the stack below the caller, and free. */
void rsa_work_free(struct rsa_work *w);

/* Close any section, and let other tasks run. */
static inline void rsa_yield(struct rsa_work *w)
{
	ecc_section_close(&w->section);
	cond_resched();
	ecc_fix_timing();
}

/*
 * Single numbers, as struct rsa_words has them.  None of these may be called in a section.
 */

/* Fill in the rest of @m, whose odd ->m has its top bit set and may be secret. */
void rsa_modulus_init(struct rsa_work *w, struct rsa_modulus *m, unsigned int words);

/* r = a b / R mod m.  Its factors may be anything below R, as r is. */
void rsa_mont_mul(struct rsa_work *w, const struct rsa_modulus *m, u32 *r, const u32 *a,
		  const u32 *b);

/* Bring such a number below m. */
static inline void rsa_settle(const struct rsa_modulus *m, u32 *r)
{
	fp_num_reduce_once(r, 0, m->m, m->words);
}

/* r = 2 r mod m, for an r below m. */
static inline void rsa_double(const struct rsa_modulus *m, u32 *r)
{
	fp_num_reduce_once(r, fp_num_add(r, r, r, m->words), m->m, m->words);
}

/*
 * Pairs: a number mod each of two moduli of one length.
 */

/* The lanes of @impl for moduli of so many words, if it has any. */
static inline const struct rsa_lanes *rsa_lanes_for(const struct rsa_impl *impl, unsigned int words)
{
	return impl->lanes && words <= RSA_MAX_WORDS / 2 ? &impl->lanes[words / 16 - 2] : NULL;
}

static inline unsigned int rsa_pair_size(const struct rsa_impl *impl, unsigned int words)
{
	const struct rsa_lanes *lanes = rsa_lanes_for(impl, words);

	return 2 * sizeof(u32) * (lanes ? lanes->limbs : words);
}

/* By how many bits a pair's R is longer than that of its moduli. */
static inline unsigned int rsa_pair_excess(const struct rsa_impl *impl, unsigned int words)
{
	const struct rsa_lanes *lanes = rsa_lanes_for(impl, words);

	return lanes ? RSA_RADIX * lanes->limbs - 32 * words : 0;
}

/* Work mod these two from now on. */
void rsa_pair_start(struct rsa_work *w, const struct rsa_modulus *p, const struct rsa_modulus *q);

/* Between a pair and its two numbers, which come back below their moduli. */
void rsa_pair_load(struct rsa_work *w, void *r, const u32 *a, const u32 *b);
void rsa_pair_store(struct rsa_work *w, u32 *a, u32 *b, const union rsa_pair *pair);

/* r = a b / R, for the pair's own R.  A section may be open afterwards. */
void rsa_pair_mul(struct rsa_work *w, void *r, const void *a, const void *b);

/* Each number of @r takes the entry of w->table at its own index.  Likewise. */
void rsa_pair_lookup(struct rsa_work *w, union rsa_pair *r, const u32 *indices);

/*
 * Powers.  Each uses w->pair and w->num[0].
 */

/* Fill in the rest of @pub, which has its engine and ->n.m. */
void rsa_public_prepare(struct rsa_work *w, struct rsa_public *pub);

/* r = a^e mod n, below n. */
void rsa_public_power(struct rsa_work *w, const struct rsa_public *pub, u32 *r, const u32 *a);

/*
 * Make each half of w->y the power of w->x, mod its prime, whose exponent is one more than
 * that in @key.  The halves of w->y blind w->x meanwhile, and must not be 0 mod their primes.
 * That cancels out if @e is the key's public exponent.  Also uses w->num[1].
 */
void rsa_private_powers(struct rsa_work *w, const struct rsa_private *key, const u32 *e);

#endif
