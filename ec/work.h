/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * One operation's workspace, and the calls across the seam.
 *
 * The wrappers below open a SIMD section when the back end needs one, and start
 * a new one when the current one has had its share of work.  A section may
 * therefore be open after any of them: call ec_pause() before anything that is
 * long or leaves fp/ and ec/.
 */
#ifndef ECC_EC_WORK_H
#define ECC_EC_WORK_H

#include "ec/generic.h"
#include "ec/group.h"

#define EC_WINDOW_BITS		5
#define EC_WINDOW_POINTS	(1 << (EC_WINDOW_BITS - 1))
#define EC_MAX_NAF		(32 * FP_MAX_WORDS / EC_WINDOW_BITS + 2)

/* A digit of a NAF, worth value 2^place. */
struct ec_digit {
	s16 place, value;
};

/**
 * struct ec_work - a workspace
 * @ctx: the back end's part
 * @section: counted in field products
 * @one: the native 1
 * @acc: the projective point where a multiplication leaves its result
 * @addend: a point on its way into @acc
 * @spare: a point for ec_add_last(), ec_add_var() and binary inversion
 * @elem: elements for functions that call no other user of them
 * @table: the odd multiples of a variable point, or a ladder's or the comb's state
 * @ratios: temporaries while @table is built
 * @naf: public scalars, recoded once @table is built
 * @num: numbers for functions that call no other user of them
 * @k: the protocol's scalar
 * @l: its second scalar
 * @x: its point's x
 * @y: its point's y
 * @factor: makes the Z with which a secret multiplication starts; never 0
 * @group: the group
 * @impl: the back end of this operation
 * @size: bytes in one of its elements
 * @coords: elements in a projective point
 * @borrowed: whether the memory is the caller's
 */
struct ec_work {
	struct ec_ctx ctx;
	struct ecc_section section;
	u8 one[EC_ELEM_MAX] __aligned(16);
	u8 acc[EC_POINT_MAX];
	u8 addend[2 * EC_ELEM_MAX];
	u8 spare[EC_POINT_MAX];
	u8 elem[2][EC_ELEM_MAX];
	u8 table[EC_WINDOW_POINTS * 2 * EC_ELEM_MAX];
	union {
		u8 ratios[EC_WINDOW_POINTS * EC_ELEM_MAX];
		struct ec_digit naf[2][EC_MAX_NAF];
	};
	u32 num[2][FP_MAX_WORDS];
	u32 k[FP_MAX_WORDS], l[FP_MAX_WORDS];
	u32 x[FP_MAX_WORDS], y[FP_MAX_WORDS];
	u64 factor;
	const struct ec_group *group;
	const struct ec_impl *impl;
	unsigned int size;
	u8 coords;
	bool borrowed;
};

/* A workspace on @impl, in @space as ec/ec.h has it; NULL if there is no memory. */
struct ec_work *ec_work_new(const struct ec_group *group,
			    const struct ec_impl *impl, void *space);

/* A workspace on the best back end that this context allows. */
struct ec_work *ec_work_start(const struct ec_group *group, void *space);

/* The same for a secret multiplication, with a random ec_work::factor. */
struct ec_work *ec_work_start_secret(const struct ec_group *group, void *space);

/* Close any section, wipe the workspace and the stack below the caller, and free. */
void ec_work_free(struct ec_work *w);

/* The same for one that has met no secret, and needs no wiping. */
void ec_work_free_public(struct ec_work *w);

/* Record that @w has served an operation of @group. */
static inline void ec_count(struct ec_group *group, const struct ec_work *w)
{
	atomic_long_inc(&group->served[w->impl->level]);
}

/* Decode the public key @pub into w->x and w->y; returns whether it is valid. */
bool ec_take_point_var(struct ec_work *w, const u8 *pub);

/* Close any section. */
static inline void ec_pause(struct ec_work *w)
{
	ecc_section_close(&w->section);
}

/* Make room in a section for work worth @products > 0 field products. */
static inline void ec_spend(struct ec_work *w, unsigned int products)
{
	ecc_section_spend(&w->section, products);
}

/* Element @i of an array of elements or points. */
static inline void *ec_elem(const struct ec_work *w, const void *base,
			    unsigned int i)
{
	return (u8 *)base + i * w->size;
}

/* Point @i of an array of projective points. */
static inline void *ec_point(const struct ec_work *w, const void *base,
			     unsigned int i)
{
	return ec_elem(w, base, i * w->coords);
}

static inline void ec_copy(const struct ec_work *w, void *r, const void *a,
			   unsigned int elements)
{
	memcpy(r, a, elements * w->size);
}

static inline void ec_load(struct ec_work *w, void *r, const u32 *a)
{
	ec_spend(w, 4);
	w->impl->load(&w->ctx, r, a);
}

static inline void ec_store(struct ec_work *w, u32 *r, const void *a)
{
	ec_spend(w, 6);
	w->impl->store(&w->ctx, r, a);
}

static inline void ec_field_mul(struct ec_work *w, void *r, const void *a, const void *b)
{
	ec_spend(w, 2);
	w->impl->mul(&w->ctx, r, a, b);
}

static inline void ec_sub(struct ec_work *w, void *r, const void *a, const void *b)
{
	ec_spend(w, 1);
	w->impl->sub(&w->ctx, r, a, b);
}

static inline void ec_madd(struct ec_work *w, void *p, const void *q)
{
	ec_spend(w, 12);
	w->impl->madd(&w->ctx, p, q);
}

static inline void ec_tooth(struct ec_work *w, void *state, const void *table, u32 index)
{
	ec_spend(w, 12);
	w->impl->tooth(&w->ctx, state, table, index);
}

static inline void ec_zadd(struct ec_work *w, void *p, void *q, void *ratio)
{
	ec_spend(w, 9);
	w->impl->zadd(&w->ctx, p, q, ratio);
}

static inline void ec_scale(struct ec_work *w, void *r, const void *p, const void *z)
{
	ec_spend(w, 5);
	w->impl->scale(&w->ctx, r, p, z);
}

static inline void ec_negate(struct ec_work *w, void *p, u32 mask)
{
	ec_spend(w, 1);
	w->impl->negate(&w->ctx, p, mask);
}

/* @count may be 0. */
void ec_dbl(struct ec_work *w, void *p, unsigned int count);

static inline void ec_lookup(struct ec_work *w, void *r, const void *table, unsigned int count,
			     u32 index)
{
	ec_spend(w, count / 6 + 1);
	if (w->impl->lookup)
		w->impl->lookup(r, table, count, index);
	else
		ec_scan(r, table, w->size, count, index);
}

/*
 * Run the ladder on @state (see ec_impl::ladder) over the low @bits bits of the
 * secret @k.  If point 0 was j P, it ends as (2^bits j + k mod 2^bits) P.
 * Returns a mask: whether the two points are still to be exchanged.
 */
u32 ec_ladder(struct ec_work *w, void *state, const u32 *k, unsigned int bits);

/* Start w->table with X and Z of k P, by a ladder over @bits bits from infinity; @px is x(P). */
void ec_ladder_x(struct ec_work *w, const u32 *k, const u32 *px, unsigned int bits);

/* r = an element other than 0, and another for each w->factor. */
void ec_load_factor(struct ec_work *w, void *r);

/* r = the two elements ec_group::a and ec_group::b */
void ec_load_terms(struct ec_work *w, void *r);

/* A mask: whether ec_impl::equation is 0 for @p.  Uses w->ratios, w->elem and w->num. */
u32 ec_on_curve_mod_p(struct ec_work *w, const void *p);

/* A mask.  Uses w->num. */
u32 ec_is_zero(struct ec_work *w, const void *a);

/* A mask.  Uses w->num. */
u32 ec_equal(struct ec_work *w, const void *a, const void *b);

/* The number r = a / b, or 0 if b is 0.  Uses w->num, and closes any section. */
void ec_divide_mod_p(struct ec_work *w, u32 *r, const void *a, const void *b);

/* ec_form::invert for any prime field.  Uses w->num. */
void ec_invert_mod_p(struct ec_work *w, void *r, const void *a);
void ec_invert_mod_p_var(struct ec_work *w, void *r, const void *a);

#endif
