/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The kernel's rules for vector registers, for use in arch/ alone. */
#ifndef ECC_COMPAT_SIMD_H
#define ECC_COMPAT_SIMD_H

#include "compat/base.h"

#ifdef __KERNEL__
#include <asm/simd.h>
#include <crypto/internal/simd.h>
#include <linux/irqflags.h>

/* may_use_simd() overlooks disabled interrupts on 32-bit ARM. */
static inline bool ecc_may_use_simd(void)
{
	return crypto_simd_usable() && !irqs_disabled();
}

/* For arm64, where the caller has come to lend the kernel a save area. */
#ifdef scoped_ksimd
#define ecc_neon_begin_with(area)	kernel_neon_begin(area)
#define ecc_neon_end_with(area)		kernel_neon_end(area)
#else
#define ecc_neon_begin_with(area)	kernel_neon_begin()
#define ecc_neon_end_with(area)		kernel_neon_end()
#endif

#else
/* A test may set the first to force the fallback, and watch the second. */
extern bool ecc_user_simd_barred;
extern __thread bool ecc_user_in_section;

static inline bool ecc_may_use_simd(void)
{
	return !ecc_user_simd_barred;
}

void kernel_neon_begin(void);
void kernel_neon_end(void);

#define ecc_neon_begin_with(area)	kernel_neon_begin()
#define ecc_neon_end_with(area)		kernel_neon_end()
#define kernel_fpu_begin_mask(mask)	kernel_neon_begin()
#define kernel_fpu_end()		kernel_neon_end()
#endif

#endif
