// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * A plugin for qemu-system.  A trace has the blocks and accesses of ecc_neon.ko and of all
 * that it calls, but for interrupts, the exempt functions, and what those call.
 */
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "../channel.h"
#include "plugin.h"
#include "qemu.h"

#define MAX_DEPTH	64
#define PAGE_SHIFT	12

int qemu_plugin_version = 1;

static const struct machine *machine;
static uint64_t plugin_id;

static bool tracing;

/* Where the CPU is. */
static struct position {
	uint64_t returns[MAX_DEPTH];	/* of the calls that began in the module */
	unsigned int depth;
	unsigned int exceptions;	/* that have come during one of those calls */
	bool exempt;			/* until the last call returns */
	const struct block *traced;	/* the running block, if it is in the trace */
} at;

static void execute(unsigned int cpu, void *data)
{
	const struct block *block = data;

	at.traced = NULL;
	if (!tracing)
		return;
	if (at.depth && !at.exempt && (at.exceptions || block->enters_exception)) {
		at.exceptions += block->enters_exception - block->leaves_exception;
		return;
	}
	/* A conditional call that is not taken ends here too. */
	if (at.depth && block->address == at.returns[at.depth - 1]) {
		at.depth--;
		at.exempt = false;
	}
	if (at.exempt || (!at.depth && !block->symbol->ours))
		return;

	compare_block(block);
	at.exempt = at.depth && block->symbol->exempt;
	if (at.exempt)
		return;
	at.traced = block;
	if (block->calls && at.depth == MAX_DEPTH)
		errx(1, "lost track of the calls in %s", block->symbol->name);
	if (block->calls)
		at.returns[at.depth++] = block->end;
}

static void access_memory(unsigned int cpu, uint32_t info, uint64_t address, void *block)
{
	if (address >> PAGE_SHIFT == machine->interrupt_table >> PAGE_SHIFT)
		at.traced = NULL;
	if (at.traced != block)
		return;
	if (at.traced->unordered)
		compare_unordered(heap_relocate(address), 1 << qemu_plugin_mem_size_shift(info),
				  qemu_plugin_mem_is_store(info));
	else
		compare_access(heap_relocate(address), info);
}

/* test/module/heap.c reads the first and the last byte of each new object. */
static void show_object(unsigned int cpu, uint32_t info, uint64_t address, void *data)
{
	static uint64_t first;

	if (qemu_plugin_mem_size_shift(info))
		return;
	if (first)
		heap_add(first, address);
	first = first ? 0 : address;
}

static void start(uint64_t id);

static void obey(enum message kind, const char *text)
{
	switch (kind) {
	case TELL_SYMBOL:
		symbols_add(text);
		break;
	case TELL_WATCH:
		symbols_commit();
		/* So far the kernel ran at full speed.  Have it translated again. */
		qemu_plugin_reset(plugin_id, start);
		break;
	case TELL_SUBJECT:
		compare_subject(text);
		break;
	case TELL_ROUND:
		heap_new_round();
		break;
	case TELL_BEGIN:
		at = (struct position){ };
		heap_new_trace();
		compare_begin(text);
		tracing = true;
		break;
	case TELL_END:
		/* Or the rest of the operation was left out, perhaps of every trace alike. */
		if (at.depth)
			errx(1, "a trace ended within a call");
		tracing = false;
		break;
	case TELL_KEEP:
		compare_keep();
		break;
	}
}

static void receive(unsigned int cpu, uint32_t info, uint64_t address, void *data)
{
	static char line[1024];
	static size_t len;

	if (qemu_plugin_mem_size_shift(info))
		return;
	line[len] = address;
	if (line[len] != '\n') {
		len += len < sizeof(line) - 1;
		return;
	}
	line[len] = 0;
	len = 0;
	obey(line[0], line + 1);
}

static void watch_accesses(void *tb, access_fn *fn, void *data)
{
	size_t i;

	for (i = 0; i < qemu_plugin_tb_n_insns(tb); i++)
		qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(tb, i), fn, NO_REGISTERS,
						 READS_AND_WRITES, data);
}

static struct block *describe(void *tb, const struct symbol *symbol)
{
	size_t count = qemu_plugin_tb_n_insns(tb);
	void *last = qemu_plugin_tb_get_insn(tb, count - 1);
	const uint8_t *bytes = qemu_plugin_insn_data(last);
	size_t len = qemu_plugin_insn_size(last);
	struct block *block = malloc(sizeof(*block));

	if (!block)
		abort();
	*block = (struct block){
		.address = qemu_plugin_tb_vaddr(tb),
		.end = qemu_plugin_insn_vaddr(last) + len,
		.symbol = symbol,
		.instructions = count,
		.calls = machine->is_call(bytes, len),
		.unordered = machine->unordered && !strcmp(symbol->name, machine->unordered),
		.enters_exception = machine->enters_exception(qemu_plugin_tb_vaddr(tb), symbol),
		.leaves_exception = machine->leaves_exception(bytes, len),
	};
	return block;
}

static void translate(uint64_t id, void *tb)
{
	const struct symbol *symbol = symbol_at(qemu_plugin_tb_vaddr(tb));
	struct block *block;

	if (qemu_plugin_tb_vaddr(tb) >> PAGE_SHIFT == CHANNEL_PAGE >> PAGE_SHIFT)
		watch_accesses(tb, receive, NULL);
	if (!symbol)
		return;
	block = describe(tb, symbol);
	qemu_plugin_register_vcpu_tb_exec_cb(tb, execute, NO_REGISTERS, block);
	watch_accesses(tb, strcmp(symbol->name, "ecc_heap_show") ? access_memory : show_object, block);
}

static void start(uint64_t id)
{
	qemu_plugin_register_vcpu_tb_trans_cb(id, translate);
}

static const char *argument(int argc, char **argv, const char *prefix)
{
	while (argc--)
		if (!strncmp(argv[argc], prefix, strlen(prefix)))
			return argv[argc] + strlen(prefix);
	errx(1, "the plugin needs %s", prefix);
}

/* QEMU's information begins with the name of the target. */
int qemu_plugin_install(uint64_t id, const char *const *info, int argc, char **argv)
{
	plugin_id = id;
	machine = machine_find(*info);
	symbols_exempt(argument(argc, argv, "exempt="));
	compare_open(argument(argc, argv, "out="));
	start(id);
	return 0;
}
