/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Between the byte strings of ec/ec.h and numbers of FP_MAX_WORDS words. */
#ifndef ECC_EC_SCALAR_H
#define ECC_EC_SCALAR_H

#include "ec/group.h"

/* Any scalar or coordinate, in the curve's byte order. */
void ec_decode(const struct ec_group *g, u32 *r, const u8 *in);
void ec_encode(const struct ec_group *g, u8 *out, const u32 *a);

void ec_decode_point(const struct ec_group *g, u32 *x, u32 *y, const u8 *in);
void ec_encode_point(const struct ec_group *g, u8 *out, const u32 *x, const u32 *y);

/*
 * Decode a scalar, and return whether 0 < k < n; nothing else of it is revealed.
 * On Montgomery curves it is clamped, and always valid.
 */
bool ec_decode_scalar(const struct ec_group *g, u32 *k, const u8 *in);

/* See ec_private_from_seed(). */
void ec_scalar_from_seed(const struct ec_group *g, u32 *k, const u8 *seed);

/* r = a mod n, for a coordinate a. */
void ec_coordinate_mod_n(const struct ec_group *g, u32 *r, const u32 *a);

/* Clear the bits of @a from @bits up. */
void ec_truncate(u32 *a, unsigned int bits);

#endif
