/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Scalar multiplication by adding points.  Results are left in w->acc.
 * Scalars have FP_MAX_WORDS words, and points must have order n.
 */
#ifndef ECC_EC_MUL_H
#define ECC_EC_MUL_H

#include "ec/work.h"

/* Make the projective @p of the affine @q. */
void ec_lift(struct ec_work *w, void *p, const void *q);

/* The same with a Z of ec_load_factor().  The two do not overlap. */
void ec_lift_randomly(struct ec_work *w, void *p, const void *q);

/*
 * Secret scalars, 0 < k < n.  @k is destroyed.
 */

/* k (x, y) */
void ec_mul_window(struct ec_work *w, u32 *k, const u32 *x, const u32 *y);

/* That or its opposite, on a prime curve, for a back end with a ladder and an @x other than 0. */
void ec_mul_coz(struct ec_work *w, u32 *k, const u32 *x, const u32 *y);

/* k G.  On a Montgomery curve @k may be 0 too, which gives the neutral point. */
void ec_mul_base(struct ec_work *w, u32 *k);

/* (w->x, w->y) = w->k G, or x alone on a Montgomery curve; returns whether it passed its check. */
bool __must_check ec_public_point(struct ec_work *w);

/* Choose the layout of @comb, within @max_points if it can be; returns its points. */
unsigned int ec_comb_plan(struct ec_comb *comb, unsigned int order_bits,
			  unsigned int max_points);

/* Fill the group's comb.  Sleeps; 0 or -ENOMEM. */
int ec_comb_build_var(struct ec_work *w);

/*
 * Turn @k into signed binary: order_bits digits, each -1 (a clear bit) or +1,
 * whose value is k or, where the returned mask is set, -k mod n.
 *
 * Any sum of some of these digits, weighted by their places, is not zero, and is
 * smaller than n unless it includes the top place.  So of the additions that sum
 * up the digits, only one that brings in the top digit or follows it can be
 * exceptional; a sum that is then still to be doubled is below n / 2 even so.
 */
u32 ec_recode(struct ec_work *w, u32 *k);

/*
 * Entry i of a table is the point for the signed binary digits i with a top digit of +1.
 * Returns the entry for the low @count bits of @digits, and inverts the mask @negate if
 * that is the opposite of their point.
 */
static inline u32 ec_entry(u32 digits, unsigned int count, u32 *negate)
{
	u32 flip = ~fp_mask_bit(digits >> (count - 1));

	*negate ^= flip;
	return (digits ^ flip) & (BIT(count - 1) - 1);
}

/* r = the point for those digits, negated if @negate is set. */
static __always_inline void ec_fetch(struct ec_work *w, void *r, const void *table, u32 digits,
				     unsigned int count, u32 negate)
{
	ec_lookup(w, r, table, BIT(count - 1), ec_entry(digits, count, &negate));
	ec_negate(w, r, negate);
}

/* acc += addend, where the two may be equal but not opposite. */
void ec_add_last(struct ec_work *w);

/*
 * Public scalars and points.
 */

/* p += q for any projective @p, infinity included, and affine @q. */
void ec_add_var(struct ec_work *w, void *p, const void *q);

/*
 * u G + v w->addend, for u and v below n.  @odd_g holds the odd multiples of G for a NAF of
 * @width, native to the group's first choice.  Returns false if the result is infinity, but
 * also if u and v are 0 or an addition was exceptional.
 */
bool ec_mul_pair_var(struct ec_work *w, const u32 *u, const void *odd_g, unsigned int width,
		     const u32 *v);

/* u G + v (x, y), for u and v below n.  Returns whether that is finite. */
bool ec_mul_double_var(struct ec_work *w, const u32 *u, const u32 *v,
		       const u32 *x, const u32 *y);

/*
 * Make @count affine points at @out of the finite projective ones at @in, with
 * one inversion.  The two arrays do not overlap.
 */
void ec_normalize(struct ec_work *w, void *out, const void *in, unsigned int count);

/* Make @z, the Z of a point on the twin, that of the point on the curve itself. */
static inline void ec_leave_twin(struct ec_work *w, void *z)
{
	if (w->group->on_twin)
		ec_field_mul(w, z, z, w->ctx.coeff);
}

/*
 * The coordinates of the finite w->acc, which is destroyed; @y may be NULL.  Returns whether
 * they are on the curve.
 */
bool __must_check ec_result(struct ec_work *w, u32 *x, u32 *y);

#endif
