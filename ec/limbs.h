/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Conversions for the back ends that hold an element in signed limbs. */
#ifndef ECC_EC_LIMBS_H
#define ECC_EC_LIMBS_H

#include "ec/impl.h"

#define EC_MAX_LIMBS	18

/**
 * struct ec_limbs - one of the layouts of gen/layout.py
 * @count: number of limbs
 * @position: the weight of each as a power of two, and where the last one ends
 * @rr: R^2 mod p, for the Montgomery form
 * @mul: the Montgomery product; NULL if elements are plain, in centred limbs
 */
struct ec_limbs {
	unsigned int count;
	u16 position[EC_MAX_LIMBS + 1];
	s32 rr[EC_MAX_LIMBS] __aligned(8);
	void (*mul)(struct ec_ctx *c, void *r, const void *a, const void *b);
};

void ec_limbs_load(struct ec_ctx *c, const struct ec_limbs *l, s32 *r, const u32 *a);
void ec_limbs_store(struct ec_ctx *c, const struct ec_limbs *l, u32 *r, const s32 *a);

#endif
