// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* A QEMU plugin that interrupts a program after an exact number of instructions. */
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "../ct/qemu.h"
#include "glitch.h"

int qemu_plugin_version = 1;

static enum { STOPPED, WAITING, COUNTING } state;
static unsigned int count, limit;

/* QEMU hands the signal to the program before the next block, which is one instruction. */
static void execute(unsigned int cpu, void *data)
{
	if (state == COUNTING && ++count == limit) {
		state = STOPPED;
		raise(SIGUSR1);
	}
}

static void translate(uint64_t id, void *tb)
{
	if (qemu_plugin_tb_n_insns(tb) != 1)
		abort();
	qemu_plugin_register_vcpu_tb_exec_cb(tb, execute, NO_REGISTERS, NULL);
}

static void system_call(uint64_t id, unsigned int cpu, int64_t number, uint64_t magic,
			uint64_t command, uint64_t argument)
{
	if (state == WAITING) {
		state = COUNTING;
	} else if (magic == GLITCH_MAGIC && command == GLITCH_AFTER) {
		state = WAITING;
		count = 0;
		limit = argument;
	} else if (magic == GLITCH_MAGIC) {
		state = STOPPED;
		if (argument && write(argument, &count, sizeof(count)) != sizeof(count))
			abort();
	}
}

int qemu_plugin_install(uint64_t id, void *info, int argc, char **argv)
{
	qemu_plugin_register_vcpu_tb_trans_cb(id, translate);
	qemu_plugin_register_vcpu_syscall_cb(id, system_call);
	return 0;
}
