/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
#ifndef ECC_ARCH_X86_CPU_H
#define ECC_ARCH_X86_CPU_H

#include "ec/impl.h"

#define EC_CPU_ADX	BIT(0)	/* and BMI2 */
#define EC_CPU_PCLMUL	BIT(1)	/* and SSSE3 */
#define EC_CPU_AVX2	BIT(2)
#define EC_CPU_VPCLMUL	BIT(3)

extern const struct ec_impl *const ec_clmul_impls[];
extern const struct ec_impl *const ec_mulx_impls[];

#endif
