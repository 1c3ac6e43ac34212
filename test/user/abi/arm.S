/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* See call.h. */
#include "compat/asm.h"

	.syntax	unified
	.arch	armv7-a
	.fpu	neon
	.arm
	.text

SYM_FUNC_START(call_with_registers)
	push	{r2, r4-r11, lr}
	vpush	{d8-d15}
	mov	ip, r0
	ldm	r2!, {r4-r11}
	vldm	r2, {d8-d15}
	ldm	r1, {r0-r3}
	blx	ip
	ldr	r2, [sp, #64]
	stm	r2!, {r4-r11}
	vstm	r2, {d8-d15}
	vpop	{d8-d15}
	pop	{r2, r4-r11, pc}
SYM_FUNC_END(call_with_registers)

SYM_FUNC_START(spoil_general_register)
	mvn	r11, r11
	bx	lr
SYM_FUNC_END(spoil_general_register)

SYM_FUNC_START(spoil_last_register)
	vmvn	d15, d15
	bx	lr
SYM_FUNC_END(spoil_last_register)
