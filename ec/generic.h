/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The portable back ends. */
#ifndef ECC_EC_GENERIC_H
#define ECC_EC_GENERIC_H

#include "ec/impl.h"

/* Prime and Montgomery curves over any field. */
extern const struct ec_impl ec_generic_mod_p;

/* Binary curves over any field. */
extern const struct ec_impl ec_generic_binary;

#endif
