// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * arm64: the disassembly names each division and 64-bit multiply, but not what it
 * works on.  So each is replaced with a trap, whose handler notes the operands and
 * resumes at a copy of the instruction.
 */
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "test/ct/ct.h"
#include "test/user/lib/ref.h"

#define MAX_SITES	1024
#define INSN_B		0x14000000
#define B_OFFSET_MASK	0x03ffffff

/* The instruction, and a branch back.  In its place is "udf #index". */
static u32 stubs[MAX_SITES][2];

static void trap(int signal, siginfo_t *info, void *context)
{
	mcontext_t *state = &((ucontext_t *)context)->uc_mcontext;
	u32 index = *(u32 *)state->pc, insn;

	must(index < MAX_SITES);
	insn = stubs[index][0];
	fold_operand(state->regs[insn >> 5 & 31] & (insn >> 31 ? ~0ULL : ~0U));
	fold_operand(state->regs[insn >> 16 & 31] & (insn >> 31 ? ~0ULL : ~0U));
	state->pc = (uintptr_t)stubs[index];
}

static void unprotect(void *start, size_t len)
{
	size_t offset = (uintptr_t)start % getpagesize();

	must(!mprotect(start - offset, offset + len, PROT_READ | PROT_WRITE | PROT_EXEC));
}

/* ECC_NEON_SITES holds their addresses, in hex. */
unsigned int operands_start(void)
{
	struct sigaction action = { .sa_sigaction = trap, .sa_flags = SA_SIGINFO };
	char *list = getenv("ECC_NEON_SITES");
	unsigned int i;
	u32 *site;

	must(list && !sigaction(SIGILL, &action, NULL));
	unprotect(stubs, sizeof(stubs));
	for (i = 0; (site = (u32 *)strtoul(list, &list, 16)); i++) {
		must(i < MAX_SITES);
		unprotect(site, sizeof(*site));
		stubs[i][0] = *site;
		stubs[i][1] = INSN_B | ((site - stubs[i]) & B_OFFSET_MASK);
		*site = i;
		__builtin___clear_cache((char *)site, (char *)(site + 1));
	}
	__builtin___clear_cache((char *)stubs, (char *)(stubs + MAX_SITES));
	return LEAK_DIVIDE | LEAK_MULTIPLY;
}
