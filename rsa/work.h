/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* One operation's workspace, and the arithmetic that is the same on every back end. */
#ifndef ECC_RSA_WORK_H
#define ECC_RSA_WORK_H

#include "arch/section.h"
#include "arch/timing.h"
#include "fp/num.h"
#include "rsa/impl.h"

/* A number mod each prime, in the back end's own form. */
union rsa_pair {
	u32 words[RSA_MAX_WORDS];
	s32 limbs[RSA_MAX_LIMBS][2];
} __aligned(16);

/**
 * struct rsa_work - a workspace
 * @ctx: the lanes' part
 * @pair: for rsa/pair.c, as is @table
 * @product: for rsa_mont_mul()
 * @factor: what takes a number into the Montgomery form of a pair
 * @num: numbers for functions that call no other user of them
 * @x: the operation's input
 * @y: its result
 * @section: counted in cycles
 * @impl: the back end
 * @lanes: its lanes for this size, if it has any
 * @primes: the two moduli of a pair
 * @pair_size: bytes of a pair that are used, and between the entries of @table
 * @size: bytes in all of this
 * @table: the powers of a pair
 */
struct rsa_work {
	struct rsa_lanes_ctx ctx;
	union rsa_pair pair[3];
	u32 product[2 * RSA_MAX_WORDS];
	u32 factor[RSA_MAX_WORDS / 2];
	u32 num[2][RSA_MAX_WORDS];
	u32 x[RSA_MAX_WORDS], y[RSA_MAX_WORDS];
	struct ecc_section section;
	const struct rsa_impl *impl;
	const struct rsa_lanes *lanes;
	const struct rsa_modulus *primes;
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

/* The place of the top bit of a public exponent. */
unsigned int rsa_top_bit_var(const u32 *e);

static inline bool rsa_exponent_bit(const u32 *e, unsigned int place)
{
	return e[place / 32] >> place % 32 & 1;
}

/* r = a^e mod n, below n.  Uses w->num[0]. */
void rsa_power(struct rsa_work *w, const struct rsa_public *pub, u32 *r, const u32 *a);

/*
 * Both primes at once.
 */

/*
 * Make each half of w->y the power of w->x, mod its prime, whose exponent is one more than
 * that in @key.  The halves of w->y blind w->x meanwhile, and must not be 0 mod their primes.
 * That cancels out if @e is the key's public exponent.  Uses w->num.
 */
void rsa_pair_power(struct rsa_work *w, const struct rsa_private *key, const u32 *e);

/* Start on these two moduli.  The rest are for rsa_pair_power(), and for tests. */
void rsa_pair_start(struct rsa_work *w, const struct rsa_modulus *primes);

/* Between a pair and the two halves of a number, which come back below their primes. */
void rsa_pair_load(struct rsa_work *w, union rsa_pair *r, const u32 *halves);
void rsa_pair_store(struct rsa_work *w, u32 *halves, const union rsa_pair *a);

/* r = a b / R, for the back end's own R.  A section may be open afterwards. */
void rsa_pair_mul(struct rsa_work *w, void *r, const void *a, const void *b);

/* Each number of @r takes the entry of w->table at its own index.  Likewise. */
void rsa_pair_lookup(struct rsa_work *w, union rsa_pair *r, const u32 *indices);

#endif
