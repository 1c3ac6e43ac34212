/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* See call.h. */
#include "compat/asm.h"

	.macro	exchange, base
	.set	.Loffset, 0
	.irp	reg, rbx, rbp, r12, r13, r14, r15
	xchg	%\reg, .Loffset(\base)
	.set	.Loffset, .Loffset + 8
	.endr
	.endm

	.text

SYM_FUNC_START(call_with_registers)
	push	%rdx
	exchange %rdx
	mov	%rdi, %rax
	mov	24(%rsi), %rcx
	mov	16(%rsi), %rdx
	mov	(%rsi), %rdi
	mov	8(%rsi), %rsi
	call	*%rax
	pop	%rdx
	exchange %rdx
	ret
SYM_FUNC_END(call_with_registers)

SYM_FUNC_START(spoil_general_register)
	not	%rbp
	ret
SYM_FUNC_END(spoil_general_register)

SYM_FUNC_START(spoil_last_register)
	not	%r15
	ret
SYM_FUNC_END(spoil_last_register)
