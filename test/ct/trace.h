/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Between a program under qemu-user and plugin.c.  The program calls getpid()
 * with TRACE_MAGIC, a command and a pipe as arguments, which the kernel ignores.
 */
#ifndef ECC_TEST_TRACE_H
#define ECC_TEST_TRACE_H

#include <stdint.h>

#define TRACE_MAGIC	0x74726163

enum trace_command {
	TRACE_BEGIN,
	TRACE_END,	/* answered with a struct trace_result on the pipe */
};

/**
 * struct trace_result - what ran between the two commands
 * @code: hash of the sequence of instruction addresses
 * @data: hash of the sequence of data addresses, with sizes and directions
 * @where: the first block whose share of them is not that of the trace before
 */
struct trace_result {
	uint64_t code, data;
	char where[96];
};

#endif
