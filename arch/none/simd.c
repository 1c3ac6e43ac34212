// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Any build that has no vector back end, and so never opens a section. */
#include "ec/impl.h"

bool ec_arch_simd_usable(void)
{
	return false;
}

void ec_arch_simd_begin(struct ec_simd_state *state)
{
}

void ec_arch_simd_end(struct ec_simd_state *state)
{
}
