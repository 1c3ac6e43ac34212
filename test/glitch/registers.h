/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Where a signal's frame keeps the registers of the code that it interrupted. */
#ifndef ECC_TEST_GLITCH_REGISTERS_H
#define ECC_TEST_GLITCH_REGISTERS_H

#include <signal.h>

#include "test/glitch/module.h"

/* The bounds of the program's code, from the linker. */
extern char __executable_start[], etext[];

struct registers {
	struct span general;	/* with the stack pointer, and without the program counter */
	struct span vector;
	void *flags;
	unsigned int carry_bit;
	void *stack;
};

static inline struct registers registers_of(ucontext_t *context)
{
	mcontext_t *m = &context->uc_mcontext;

#if defined(__arm__)
	/* After a magic number and a size. */
	assert(context->uc_regspace[0] == 0x56465001);
	return (struct registers){ { &m->arm_r0, 15 * 4 }, { &context->uc_regspace[2], 32 * 8 },
				   &m->arm_cpsr, 29, (void *)m->arm_sp };
#elif defined(__aarch64__)
	struct fpsimd_context *simd = (void *)m->__reserved;

	assert(simd->head.magic == FPSIMD_MAGIC);
	return (struct registers){ { m->regs, 32 * 8 }, { simd->vregs, sizeof(simd->vregs) },
				   &m->pstate, 29, (void *)m->sp };
#else
	return (struct registers){ { m->gregs, 16 * 8 }, { m->fpregs->_xmm, 16 * 16 },
				   &m->gregs[REG_EFL], 0, (void *)m->gregs[REG_RSP] };
#endif
}

#endif
