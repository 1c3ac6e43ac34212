// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <err.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "plugin.h"

#define MAX_SYMBOLS	(1 << 19)
#define MAX_PATTERNS	128

static char *patterns[MAX_PATTERNS];
static size_t nr_patterns;

/* Blocks point into an old table until QEMU drops them, so none is freed. */
static struct table {
	size_t count;
	struct symbol symbols[MAX_SYMBOLS];
} *current, *next;

void symbols_exempt(const char *path)
{
	FILE *file = fopen(path, "r");
	char line[256], *word;

	if (!file)
		err(1, "%s", path);
	while (fgets(line, sizeof(line), file))
		for (word = strtok(line, "\n\t "); word && *word != '#'; word = strtok(NULL, "\n\t ")) {
			if (nr_patterns == MAX_PATTERNS)
				errx(1, "%s is too long", path);
			patterns[nr_patterns++] = strdup(word);
		}
	fclose(file);
}

static bool is_exempt(const char *name)
{
	size_t i;

	for (i = 0; i < nr_patterns; i++)
		if (!fnmatch(patterns[i], name, 0))
			return true;
	return false;
}

void symbols_add(const char *line)
{
	char kind, name[512], module[64] = "";
	uint64_t address;

	if (sscanf(line, "%" SCNx64 " %c %511s %63s", &address, &kind, name, module) < 3)
		errx(1, "not a symbol: %s", line);
	/* The bound of a section would hide the function at the same address. */
	if (!strchr("tTwW", kind) || strstr(name, "_text_start") || strstr(name, "_text_end"))
		return;
	next = next ?: calloc(1, sizeof(*next));
	if (!next || next->count == MAX_SYMBOLS)
		errx(1, "too many symbols");
	/* Without the compiler's suffix, such as .part.0 */
	name[strcspn(name, ".")] = 0;
	next->symbols[next->count++] = (struct symbol){
		address, strdup(name), !strcmp(module, "[ecc_neon]"), is_exempt(name),
	};
}

static int by_address(const void *a, const void *b)
{
	const struct symbol *x = a, *y = b;

	return (x->address > y->address) - (x->address < y->address);
}

void symbols_commit(void)
{
	if (!next)
		errx(1, "no symbols");
	qsort(next->symbols, next->count, sizeof(*next->symbols), by_address);
	current = next;
	next = NULL;
}

const struct symbol *symbol_at(uint64_t address)
{
	size_t low = 0, high = current ? current->count : 0;

	while (low < high) {
		size_t middle = (low + high) / 2;

		if (current->symbols[middle].address <= address)
			low = middle + 1;
		else
			high = middle;
	}
	return low ? &current->symbols[low - 1] : NULL;
}
