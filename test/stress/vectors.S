/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * long call_with_vectors(const long args[7], const void *before, void *after)
 *
 * Fill the vector registers from @before, loop args[0] times, make the system call
 * args[1] with the other five, and store the registers in @after.
 */
	.text
	.globl	call_with_vectors
	.type	call_with_vectors, %function

#if defined(__aarch64__)
.macro	each op, base
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
	\op	q\n, [\base, #16 * \n]
	.endr
.endm

call_with_vectors:
	sub	sp, sp, #512
	each	str, sp
	each	ldr, x1
	mov	x9, x2
	ldp	x10, x8, [x0]
	ldp	x1, x2, [x0, #24]
	ldp	x3, x4, [x0, #40]
	ldr	x0, [x0, #16]
1:	subs	x10, x10, #1
	b.ge	1b
	svc	#0
	each	str, x9
	each	ldr, sp
	add	sp, sp, #512
	ret

#elif defined(__arm__)
	.arm
	.fpu	neon
call_with_vectors:
	push	{r4-r7}
	vpush	{d8-d15}
	vldmia	r1!, {d0-d15}
	vldmia	r1, {d16-d31}
	mov	r6, r2
	ldmia	r0!, {r5, r7}
	ldmia	r0, {r0-r4}
1:	subs	r5, r5, #1
	bge	1b
	svc	#0
	vstmia	r6!, {d0-d15}
	vstmia	r6, {d16-d31}
	vpop	{d8-d15}
	pop	{r4-r7}
	bx	lr

#else
call_with_vectors:
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	movdqu	16 * \n(%rsi), %xmm\n
	.endr
	mov	%rdx, %r9
	mov	(%rdi), %rcx
	mov	8(%rdi), %rax
	mov	24(%rdi), %rsi
	mov	32(%rdi), %rdx
	mov	40(%rdi), %r10
	mov	48(%rdi), %r8
	mov	16(%rdi), %rdi
1:	dec	%rcx
	jge	1b
	syscall
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	movdqu	%xmm\n, 16 * \n(%r9)
	.endr
	ret
#endif

	.section .note.GNU-stack, "", %progbits
