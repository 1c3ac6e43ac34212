// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* ARMv7: NEON sections. */
#include "arch/arm/cpu.h"
#include "compat/simd.h"

#ifdef __KERNEL__
#include <asm/neon.h>
#endif

bool ec_arch_simd_usable(void)
{
	return ecc_may_use_simd();
}

void ec_arch_simd_begin(struct ec_simd_state *state)
{
	kernel_neon_begin();
}

void ec_arch_simd_end(struct ec_simd_state *state)
{
	ec_neon_wipe();
	kernel_neon_end();
}
