/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The lists of curves, one for each kind.  A row with no name ends a list. */
#ifndef ECC_EC_CURVES_H
#define ECC_EC_CURVES_H

#include "ec/ec.h"

#define EC_OID(bytes)	.oid = bytes, .oid_len = sizeof(bytes) - 1

extern const struct ec_curve ec_prime_curves[], ec_binary_curves[], ec_montgomery_curves[];

#endif
