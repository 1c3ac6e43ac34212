/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The portable back ends. */
#ifndef ECC_EC_GENERIC_H
#define ECC_EC_GENERIC_H

#include "ec/impl.h"

extern const struct ec_impl ec_generic_prime, ec_generic_montgomery;

/* Binary curves over any field. */
extern const struct ec_impl ec_generic_binary;

#endif
