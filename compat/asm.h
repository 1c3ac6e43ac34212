/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The symbols and returns of assembly, in the kernel and in user space. */
#ifndef ECC_COMPAT_ASM_H
#define ECC_COMPAT_ASM_H

#ifdef __KERNEL__
#include <linux/linkage.h>
#else
#define SYM_FUNC_START_LOCAL(name)	.p2align 4; .type name, %function; name:
#define SYM_FUNC_START(name)		.globl name; SYM_FUNC_START_LOCAL(name)
#define SYM_FUNC_END(name)		.size name, . - name
#define SYM_DATA_START(name)		.globl name; .type name, %object; name:
#define SYM_DATA_END(name)		.size name, . - name
#endif

#ifndef RET
#define RET	ret
#endif

#endif
