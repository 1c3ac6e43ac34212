/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Scalar multiplication by adding points.  Results are left in w->acc.
 * Scalars have FP_MAX_WORDS words, and points must have order n.
 */
#ifndef ECC_EC_MUL_H
#define ECC_EC_MUL_H

#include "ec/work.h"

#define EC_G_NAF_WIDTH		8
#define EC_G_NAF_POINTS		(1 << (EC_G_NAF_WIDTH - 2))

/* Make the projective @p of the affine @q. */
void ec_lift(struct ec_work *w, void *p, const void *q);

/*
 * Secret scalars, 0 < k < n.  @k is destroyed.
 */

/* k (x, y) */
void ec_mul_window(struct ec_work *w, u32 *k, const u32 *x, const u32 *y);

/* k G.  On a Montgomery curve @k may be 0 too, which gives the neutral point. */
void ec_mul_base(struct ec_work *w, u32 *k);

/* Choose the layout of @comb for elements of @size bytes; returns its points. */
unsigned int ec_comb_plan(struct ec_comb *comb, unsigned int order_bits,
			  unsigned int size);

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
 * w->addend = the point for @count signed binary digits, given as the low bits of
 * @digits, and negated if @negate is set.  Entry i of @table is the point for
 * the digits i with a top digit of +1.
 */
void ec_fetch(struct ec_work *w, const void *table, u32 digits,
	      unsigned int count, u32 negate);

/* acc += addend, where the two may be equal but not opposite. */
void ec_add_last(struct ec_work *w);

/*
 * Public scalars and points.
 */

/* p += q for any projective @p, infinity included, and affine @q. */
void ec_add_var(struct ec_work *w, void *p, const void *q);

/* u G + v (x, y), for u and v below n.  Returns whether that is finite. */
bool ec_mul_double_var(struct ec_work *w, const u32 *u, const u32 *v,
		       const u32 *x, const u32 *y);

/*
 * Make @count affine points at @out of the finite projective ones at @in, with
 * one inversion.  The two arrays do not overlap.
 */
void ec_normalize(struct ec_work *w, void *out, const void *in, unsigned int count);

/* The coordinates of the finite w->acc; @y may be NULL. */
void ec_result(struct ec_work *w, u32 *x, u32 *y);

#endif
