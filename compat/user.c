// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The kernel's rules for SIMD sections, enforced in user space. */
#include "compat/simd.h"

bool ecc_user_simd_barred;
__thread bool ecc_user_in_section;

void ecc_user_outside_section(void)
{
	assert(!ecc_user_in_section);
}

__weak u64 get_random_u64(void)
{
	static __thread u64 count;

	ecc_user_outside_section();
	return ++count * 0x9e3779b97f4a7c15;
}

void kernel_neon_begin(void)
{
	assert(!ecc_user_in_section && !ecc_user_simd_barred);
	ecc_user_in_section = true;
}

void kernel_neon_end(void)
{
	assert(ecc_user_in_section);
	ecc_user_in_section = false;
}
