/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The parts of the plugin.  It serves a guest with one CPU. */
#ifndef ECC_TEST_CT_PLUGIN_H
#define ECC_TEST_CT_PLUGIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* symbols.c: the kernel's functions */

struct symbol {
	uint64_t address;
	char *name;
	bool ours;	/* it is in ecc_neon.ko */
	bool exempt;
};

void symbols_exempt(const char *path);
void symbols_add(const char *line);
void symbols_commit(void);
/* NULL for user space. */
const struct symbol *symbol_at(uint64_t address);

/* machine.c: what differs between architectures */

struct machine {
	const char *name;
	bool (*is_call)(const uint8_t *insn, size_t len);
	bool (*enters_exception)(uint64_t address, const struct symbol *symbol);
	bool (*leaves_exception)(const uint8_t *insn, size_t len);
	/* QEMU may charge an interrupt's accesses to the block before.  The first is in this page. */
	uint64_t interrupt_table;
	/* A copy whose direction depends on where its buffers lie.  Only their bounds are compared. */
	const char *unordered;
};

const struct machine *machine_find(const char *name);

/* heap.c: names for slab objects, which lie elsewhere for each secret */

void heap_new_round(void);
void heap_new_trace(void);
void heap_add(uint64_t first, uint64_t last);
uint64_t heap_relocate(uint64_t address);

/* compare.c: hashes traces, and writes a line for each */

struct block {
	uint64_t address, end;
	const struct symbol *symbol;
	unsigned int instructions;
	bool calls, unordered, enters_exception, leaves_exception;
};

void compare_open(const char *path);
void compare_subject(const char *name);
void compare_begin(const char *op);
void compare_block(const struct block *block);
void compare_access(uint64_t address, uint32_t kind);
void compare_unordered(uint64_t address, unsigned int size, bool store);
void compare_keep(void);

#endif
