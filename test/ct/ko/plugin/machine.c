// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <err.h>
#include <string.h>

#include "plugin.h"

static uint32_t word(const uint8_t *insn)
{
	return insn[0] | insn[1] << 8 | insn[2] << 16 | (uint32_t)insn[3] << 24;
}

/* bl or blx with a register, under any condition.  The kernel must not be Thumb-2. */
static bool arm_is_call(const uint8_t *insn, size_t len)
{
	return (word(insn) & 0x0f000000) == 0x0b000000 || (word(insn) & 0x0ffffff0) == 0x012fff30;
}

static bool arm_enters(uint64_t address, const struct symbol *symbol)
{
	return address >= 0xffff0000 && address < 0xffff0020;
}

/* ldm sp, {r0-pc}^ */
static bool arm_leaves(const uint8_t *insn, size_t len)
{
	return word(insn) == 0xe8ddffff;
}

/* bl or blr */
static bool arm64_is_call(const uint8_t *insn, size_t len)
{
	return (word(insn) & 0xfc000000) == 0x94000000 || (word(insn) & 0xfffffc1f) == 0xd63f0000;
}

static bool arm64_enters(uint64_t address, const struct symbol *symbol)
{
	return !strcmp(symbol->name, "vectors") && address - symbol->address < 0x800 && !(address % 0x80);
}

/* eret */
static bool arm64_leaves(const uint8_t *insn, size_t len)
{
	return word(insn) == 0xd69f03e0;
}

/* Direct or indirect, after any cs and REX prefixes. */
static bool x86_is_call(const uint8_t *insn, size_t len)
{
	for (; len > 1 && (*insn == 0x2e || *insn >> 4 == 4); len--)
		insn++;
	return len > 1 && (*insn == 0xe8 || (*insn == 0xff && (insn[1] & 0x38) == 0x10));
}

static bool x86_enters(uint64_t address, const struct symbol *symbol)
{
	if (!strncmp(symbol->name, "asm_sysvec_", 11) || !strncmp(symbol->name, "asm_exc_", 8))
		return address == symbol->address;
	return !strcmp(symbol->name, "irq_entries_start");
}

/* iretq */
static bool x86_leaves(const uint8_t *insn, size_t len)
{
	return len == 2 && insn[0] == 0x48 && insn[1] == 0xcf;
}

const struct machine *machine_find(const char *name)
{
	static const struct machine machines[] = {
		{ "arm", arm_is_call, arm_enters, arm_leaves },
		{ "aarch64", arm64_is_call, arm64_enters, arm64_leaves },
		{ "x86_64", x86_is_call, x86_enters, x86_leaves, 0xfffffe0000000000, "memcpy_orig" },
	};
	size_t i;

	for (i = 0; i < sizeof(machines) / sizeof(*machines); i++)
		if (!strcmp(name, machines[i].name))
			return &machines[i];
	errx(1, "no machine is called %s", name);
}
