/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * What the back ends of the binary curves have in common.
 *
 * All of them hold an element as a polynomial of fp_binary::words words.  It need
 * not be reduced, and any padding after it has no meaning, so a sum is the XOR of
 * two elements' bytes.
 *
 * The second coordinate of a point is lambda = x + y / x, on the isomorphic curve
 * whose a is 0 or 1.  ec_ctx::coeff holds the fourth root of b, and then an element
 * with every bit equal to that a.
 */
#ifndef ECC_EC_BINARY_H
#define ECC_EC_BINARY_H

#include "ec/impl.h"

/* For the members of struct ec_impl of the same names. */
void ec_binary_load(struct ec_ctx *c, void *r, const u32 *a);
void ec_binary_store(struct ec_ctx *c, u32 *r, const void *a);
void ec_binary_negate(struct ec_ctx *c, void *p, u32 mask);

/* Element @i of an array of elements or points. */
static inline void *ec_binary_at(const struct ec_ctx *c, const void *base,
				 unsigned int i)
{
	return (u8 *)base + i * c->size;
}

#endif
