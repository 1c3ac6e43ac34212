/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
#ifndef ECC_TEST_SHIM_RANDOM_H
#define ECC_TEST_SHIM_RANDOM_H

#include "compat/base.h"

#define PTR_ERR_OR_ZERO(p)	(IS_ERR(p) ? PTR_ERR(p) : 0)

#define wait_for_random_bytes()	0
void get_random_bytes(void *out, size_t len);

#endif
