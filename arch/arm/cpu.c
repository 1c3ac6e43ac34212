// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* ARMv7: the back ends, and what this CPU can run. */
#include "arch/arm/cpu.h"

#ifdef __KERNEL__
#include <asm/hwcap.h>
#else
#include <sys/auxv.h>
#define elf_hwcap	getauxval(AT_HWCAP)
#define HWCAP_NEON	HWCAP_ARM_NEON
#endif

const struct ec_impl *const *const ec_arch_impls[] = {
#ifdef CONFIG_KERNEL_MODE_NEON
#ifndef ECC_WITHOUT_BINARY
	ec_clmul_impls,
#endif
	ec_neon_impls,
#endif
	ec_umaal_impls,
	NULL
};

unsigned int ec_arch_features(void)
{
	return elf_hwcap & HWCAP_NEON ? EC_CPU_NEON : 0;
}
