// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Each trace that is kept becomes a line: the subject, the operation, the instructions in
 * ecc_neon.ko and outside it, the hash, and where it parts from the operation's first trace.
 */
#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "plugin.h"

#define MAX_OPS		64
#define NAME_LEN	64

struct trace {
	char op[NAME_LEN];
	uint64_t hash, ours, others;
	/* A part of the hash at each block, only to tell where two traces part. */
	uint16_t *steps;
	size_t count, room;
};

static struct trace now, firsts[MAX_OPS];
static size_t nr_firsts;
static const struct trace *first;
static const struct block *previous, *parting;
/* Of the loads and the stores since the last ordered block. */
static struct bounds {
	uint64_t low, high;
} bounds[2];
static char subject[NAME_LEN];
static FILE *out;

static void mix(uint64_t value)
{
	now.hash = (now.hash ^ value) * 0x9e3779b97f4a7c15;
	now.hash ^= now.hash >> 32;
}

void compare_open(const char *path)
{
	out = fopen(path, "w");
	if (!out)
		err(1, "%s", path);
	setlinebuf(out);
}

void compare_subject(const char *name)
{
	while (nr_firsts)
		free(firsts[--nr_firsts].steps);
	snprintf(subject, sizeof(subject), "%s", name);
}

void compare_begin(const char *op)
{
	size_t i;

	free(now.steps);
	now = (struct trace){ };
	snprintf(now.op, sizeof(now.op), "%s", op);
	first = NULL;
	previous = NULL;
	parting = NULL;
	for (i = 0; i < nr_firsts; i++)
		if (!strcmp(firsts[i].op, now.op))
			first = &firsts[i];
}

static void record_step(void)
{
	if (now.count == now.room) {
		now.room = 2 * now.room ?: 4096;
		now.steps = realloc(now.steps, now.room * sizeof(*now.steps));
		if (!now.steps)
			err(1, "%s", now.op);
	}
	now.steps[now.count] = now.hash;
}

static void mix_bounds(struct bounds *range)
{
	if (!range->high)
		return;
	mix(range->low);
	mix(range->high);
	*range = (struct bounds){ };
}

void compare_block(const struct block *block)
{
	if (previous && previous->unordered) {
		if (block->unordered)
			return;
		mix_bounds(&bounds[0]);
		mix_bounds(&bounds[1]);
	}
	mix(block->address);
	if (!first)
		record_step();
	else if (!parting && (now.count >= first->count || first->steps[now.count] != (uint16_t)now.hash))
		/* Its accesses or its branch made the difference. */
		parting = previous ?: block;
	now.count++;
	previous = block;
	*(block->symbol->ours ? &now.ours : &now.others) += block->instructions;
}

void compare_access(uint64_t address, uint32_t kind)
{
	mix(address ^ (uint64_t)kind << 44);
}

void compare_unordered(uint64_t address, unsigned int size, bool store)
{
	struct bounds *range = &bounds[store];

	if (!range->high || address < range->low)
		range->low = address;
	if (address + size > range->high)
		range->high = address + size;
}

void compare_keep(void)
{
	const struct block *block = parting ?: previous;

	fprintf(out, "%s %s %" PRIu64 " %" PRIu64 " %016" PRIx64, subject, now.op, now.ours, now.others,
		now.hash);
	if (first && first->hash != now.hash && block)
		fprintf(out, " %s+%#" PRIx64, block->symbol->name, block->address - block->symbol->address);
	fputc('\n', out);
	if (first)
		return;
	if (nr_firsts == MAX_OPS)
		errx(1, "too many operations");
	firsts[nr_firsts++] = now;
	now.steps = NULL;
}
