// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * A QEMU plugin that hashes the instruction and data addresses of a part of a
 * single-threaded program.
 */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "qemu.h"
#include "trace.h"

int qemu_plugin_version = 1;

/* A run of instructions that is entered only at its top. */
struct block {
	struct block *next;	/* in the order of first use in this trace */
	const char *symbol;
	uint64_t address;
	uint64_t tally, last_tally;
	bool used;
};

static struct block *first, **tail = &first;
static struct trace_result result;
static bool tracing;

static inline uint64_t mix(uint64_t hash, uint64_t value)
{
	hash = (hash ^ value) * 0x9e3779b97f4a7c15;
	return hash ^ hash >> 32;
}

static void execute(unsigned int cpu, void *data)
{
	struct block *block = data;

	if (!tracing)
		return;
	if (!block->used) {
		block->used = true;
		*tail = block;
		tail = &block->next;
	}
	block->tally++;
	result.code = mix(result.code, block->address);
}

static void access_memory(unsigned int cpu, uint32_t info, uint64_t address, void *data)
{
	struct block *block = data;

	if (!tracing)
		return;
	block->tally = block->tally * 31 + address;
	result.data = mix(result.data, address ^ (uint64_t)info << 44);
}

static void translate(uint64_t id, void *tb)
{
	struct block *block = calloc(1, sizeof(*block));
	size_t i;

	if (!block)
		abort();
	block->address = qemu_plugin_tb_vaddr(tb);
	block->symbol = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(tb, 0));
	qemu_plugin_register_vcpu_tb_exec_cb(tb, execute, NO_REGISTERS, block);
	for (i = 0; i < qemu_plugin_tb_n_insns(tb); i++)
		qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(tb, i), access_memory,
						 NO_REGISTERS, READS_AND_WRITES, block);
}

static void end_trace(int pipe)
{
	struct block *block;

	*tail = NULL;
	for (block = first; block; block = block->next) {
		if (block->tally != block->last_tally && !result.where[0])
			snprintf(result.where, sizeof(result.where), "%#" PRIx64 " in %s",
				 block->address, block->symbol ?: "a library");
		block->last_tally = block->tally;
		block->tally = 0;
		block->used = false;
	}
	tail = &first;
	if (write(pipe, &result, sizeof(result)) != sizeof(result))
		abort();
}

static void system_call(uint64_t id, unsigned int cpu, int64_t number, uint64_t magic,
			uint64_t command, uint64_t pipe)
{
	if (magic != TRACE_MAGIC)
		return;
	tracing = command == TRACE_BEGIN;
	if (tracing)
		result = (struct trace_result){ };
	else
		end_trace(pipe);
}

int qemu_plugin_install(uint64_t id, void *info, int argc, char **argv)
{
	qemu_plugin_register_vcpu_tb_trans_cb(id, translate);
	qemu_plugin_register_vcpu_syscall_cb(id, system_call);
	return 0;
}
