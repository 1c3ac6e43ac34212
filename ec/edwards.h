/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Points of any order on Curve25519's Edwards model: all that involves its d. */
#ifndef ECC_EC_EDWARDS_H
#define ECC_EC_EDWARDS_H

#include "ec/eddsa.h"
#include "ec/work.h"

#define EC_EDWARDS_WORDS	(EC_EDDSA_LEN / 4)

/* Set p->x to one of the two that fit p->y, and return whether there is one. */
bool ec_edwards_solve_var(struct ec_work *w, struct ec_eddsa_point *p);

/* r = u p + v q for u and v below n, by a formula with no exception.  Slow; uses w->table. */
void ec_edwards_sum_var(struct ec_work *w, struct ec_eddsa_point *r,
			const u32 *u, const struct ec_eddsa_point *p,
			const u32 *v, const struct ec_eddsa_point *q);

#endif
