/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
#include "compat/asm.h"

	.text

/*
 * The back ends have restored d8 to d15, as the calling convention asks, and
 * that has cleared the upper halves of those registers.
 */
SYM_FUNC_START(ec_neon_wipe)
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
	movi	v\n\().8b, #0
	.endr
	ret
SYM_FUNC_END(ec_neon_wipe)
