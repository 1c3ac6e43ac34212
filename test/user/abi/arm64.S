/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* See call.h.  The kernel may keep its shadow call stack in x18. */
#include "compat/asm.h"

	.macro	all, op, base
	.set	.Loffset, 0
	.irp	reg, x18, x19, x20, x21, x22, x23, x24, x25, x26, x27, x28, x29, \
		d8, d9, d10, d11, d12, d13, d14, d15
	\op	\reg, [\base, #.Loffset]
	.set	.Loffset, .Loffset + 8
	.endr
	.endm

	.text

SYM_FUNC_START(call_with_registers)
	sub	sp, sp, #176
	all	str, sp
	stp	x2, x30, [sp, #160]
	mov	x9, x0
	all	ldr, x2
	ldp	x2, x3, [x1, #16]
	ldp	x0, x1, [x1]
	blr	x9
	ldp	x2, x30, [sp, #160]
	all	str, x2
	all	ldr, sp
	add	sp, sp, #176
	ret
SYM_FUNC_END(call_with_registers)

SYM_FUNC_START(spoil_general_register)
	mvn	x18, x18
	ret
SYM_FUNC_END(spoil_general_register)

SYM_FUNC_START(spoil_last_register)
	mvn	v15.8b, v15.8b
	ret
SYM_FUNC_END(spoil_last_register)
