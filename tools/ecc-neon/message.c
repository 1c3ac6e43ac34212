// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/ecc-neon/message.h"

#define MESSAGE_SIZE	4096

static char record[MESSAGE_SIZE];
static bool silent;

void record_failure(const char *format, ...)
{
	char text[MESSAGE_SIZE];
	va_list args;

	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);
	strcpy(record, text);
}

const char *failure(void)
{
	return record;
}

/* Names come from files and keyrings, and must not drive the terminal. */
static void print(const char *prefix, const char *text)
{
	char out[3 * MESSAGE_SIZE], *end = out;

	for (; *text; text++) {
		if (*text == '\n')
			end = stpcpy(end, "\n  ");
		else
			*end++ = (unsigned char)*text < ' ' ? '?' : *text;
	}
	*end = '\0';
	fflush(stdout);
	fprintf(stderr, "ecc-neon: %s%s\n", prefix, out);
}

void print_failure(void)
{
	if (*record)
		print("", record);
	*record = '\0';
}

void warn(const char *format, ...)
{
	char text[MESSAGE_SIZE];
	va_list args;

	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);
	print("warning: ", text);
}

void note(const char *format, ...)
{
	char text[MESSAGE_SIZE];
	va_list args;

	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);
	if (!silent)
		print("", text);
}

void silence_notes(void)
{
	silent = true;
}

static void *or_exit(void *memory)
{
	if (!memory) {
		print("", "out of memory");
		exit(EXIT_FAILURE);
	}
	return memory;
}

void *allocate(size_t size)
{
	return or_exit(calloc(1, size ? size : 1));
}

void *grow(void *array, size_t count, size_t size)
{
	char *longer = or_exit(reallocarray(array, count + 1, size));

	memset(longer + count * size, 0, size);
	return longer;
}
