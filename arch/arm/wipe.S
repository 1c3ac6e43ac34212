/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
#include "compat/asm.h"

	.syntax	unified
	.arch	armv7-a
	.fpu	neon
	.text

/* The back ends have restored q4 to q7, as the calling convention asks. */
SYM_FUNC_START(ec_neon_wipe)
	.irp	n, 0, 1, 2, 3, 8, 9, 10, 11, 12, 13, 14, 15
	vmov.i32	q\n, #0
	.endr
	bx	lr
SYM_FUNC_END(ec_neon_wipe)
