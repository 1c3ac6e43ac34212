// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <limits.h>

#include "test/user/lib/ref.h"
#include "test/user/lib/vectors.h"

#define MAX_LINES	256

/* Those of the running case. */
static char *lines[MAX_LINES];
static unsigned int line_count;

int read_vectors(const char *type, const char *name)
{
	const char *folder = getenv("ECC_NEON_VECTORS");
	char path[PATH_MAX], line[16384];
	FILE *file;

	while (line_count)
		free(lines[--line_count]);
	snprintf(path, sizeof(path), "%s/%s", folder ?: "", name);
	file = folder ? fopen(path, "r") : NULL;
	if (!file)
		return -ENOENT;
	while (fgets(line, sizeof(line), file)) {
		size_t len = strlen(type);

		if (strncmp(line, type, len) || line[len] != ' ')
			continue;
		must(line_count < MAX_LINES);
		lines[line_count++] = strdup(line);
	}
	fclose(file);
	return line_count;
}

const char *vector_has(unsigned int line, const char *name)
{
	char key[16];

	snprintf(key, sizeof(key), " %s=", name);
	return strstr(lines[line], key);
}

const char *vector_text(unsigned int line, const char *name)
{
	const char *found = vector_has(line, name);

	must(found);
	return strchr(found, '=') + 1;
}

u8 *vector_bytes(unsigned int line, const char *name, size_t *len)
{
	const char *hex = vector_text(line, name);
	u8 *bytes;

	*len = strcspn(hex, " \r\n") / 2;
	bytes = buffer(*len);
	must(!*len || BN_bn2binpad(num_hex(hex), bytes, *len) > 0);
	return bytes;
}
