// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "tools/ecc-neon/kernel.h"
#include "tools/ecc-neon/sysfs.h"

const char *read_line(char out[SYSFS_LEN], const char *path)
{
	FILE *file = fopen(path, "re");
	char *line = file ? fgets(out, SYSFS_LEN, file) : NULL;

	if (file)
		fclose(file);
	if (line)
		line[strcspn(line, "\n")] = '\0';
	return line;
}

const char *module_parameter(char out[SYSFS_LEN], const char *name)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), MODULE_DIR "/parameters/%s", name);
	return read_line(out, path);
}

const char *curve_attribute(char out[SYSFS_LEN], const struct ecn_curve *curve, const char *name)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), MODULE_DIR "/curves/%s/%s", curve->name, name);
	return read_line(out, path);
}

bool module_has_curve(const struct ecn_curve *curve)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), MODULE_DIR "/curves/%s", curve->name);
	return !access(path, F_OK);
}

bool sockets_loaded(void)
{
	return !access(MODULE_DIR "_afalg", F_OK);
}
