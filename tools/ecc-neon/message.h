/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Messages.  Throughout the command, a function that fails records why with
 * fail() and returns -1; main() prints the record, and the reports quote it.
 */
#ifndef ECN_CLI_MESSAGE_H
#define ECN_CLI_MESSAGE_H

#include <stdbool.h>
#include <stddef.h>

#define ARRAY_SIZE(array)	(sizeof(array) / sizeof((array)[0]))
#define PRINTF(format_at)	__attribute__((format(printf, format_at, format_at + 1)))

/* Record the cause and, after a newline, the remedy.  The arguments may include failure(). */
PRINTF(1) void record_failure(const char *format, ...);
#define fail(...)	(record_failure(__VA_ARGS__), -1)

/* The record; empty if there is none. */
const char *failure(void);

/* Print the record, if any, and forget it. */
void print_failure(void);

/* Both print to standard error; only notes can be silenced. */
PRINTF(1) void warn(const char *format, ...);
PRINTF(1) void note(const char *format, ...);
void silence_notes(void);

/* Zeroed memory, and one more zeroed element after @count.  Both exit if there is none. */
void *allocate(size_t size);
void *grow(void *array, size_t count, size_t size);

#endif
