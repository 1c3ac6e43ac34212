/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Neither valgrind nor QEMU has VPCLMULQDQ.  This macro stands in for it with one
 * PCLMULQDQ for each lane.  It reads the same operands, and leaves the flags and
 * the other registers alone, so the code around it is checked as it is.
 */
	.macro	vpclmulqdq select, b, a, product
	lea	-128(%rsp), %rsp
	vmovdqu	%ymm0, 64(%rsp)
	vmovdqu	%ymm1, 96(%rsp)
	vmovdqu	\a, (%rsp)
	vmovdqu	\b, %ymm0
	vmovdqu	%ymm0, 32(%rsp)
	.irp	lane, 0, 16
	vmovdqu	\lane(%rsp), %xmm0
	vmovdqu	32 + \lane(%rsp), %xmm1
	pclmulqdq \select, %xmm1, %xmm0
	vmovdqu	%xmm0, \lane(%rsp)
	.endr
	vmovdqu	64(%rsp), %ymm0
	vmovdqu	96(%rsp), %ymm1
	vmovdqu	(%rsp), \product
	lea	128(%rsp), %rsp
	.endm
