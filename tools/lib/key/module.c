// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "tools/lib/key/advice.h"
#include "tools/lib/key/module.h"

bool module_loaded(void)
{
	/* With no /sys to ask, let the operation itself find out. */
	return !access(MODULE_DIR, F_OK) || access("/sys/module", F_OK);
}

int module_required(void)
{
	return module_loaded() ? 0 : fail(NO_MODULE);
}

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

const char *curve_attribute(char out[SYSFS_LEN], const struct ecn_type *curve, const char *name)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), MODULE_DIR "/curves/%s/%s", curve->name, name);
	return read_line(out, path);
}

bool module_has_curve(const struct ecn_type *curve)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), MODULE_DIR "/curves/%s", curve->name);
	return !access(path, F_OK);
}

static int has_no_row(const struct dirent *entry)
{
	return *entry->d_name != '.' && !ecn_type_find(entry->d_name);
}

const char *module_other_type(char out[SYSFS_LEN], unsigned int index)
{
	struct dirent **entries = NULL;
	int count = scandir(MODULE_DIR "/curves", &entries, has_no_row, alphasort);
	bool found = (int)index < count;

	if (found)
		snprintf(out, SYSFS_LEN, "%.*s", SYSFS_LEN - 1, entries[index]->d_name);
	while (count-- > 0)
		free(entries[count]);
	free(entries);
	return found ? out : NULL;
}

const struct ecn_type *module_next_type(struct module_walk *walk)
{
	const struct ecn_type *type;

	while ((type = ecn_type_at(walk->rows++)))
		if (module_has_curve(type))
			return type;
	walk->other.name = module_other_type(walk->name, walk->others++);
	return walk->other.name ? &walk->other : NULL;
}

bool module_verifies(void)
{
	char value[SYSFS_LEN];

	return module_parameter(value, "verify_signatures") && !strcmp(value, "Y");
}

bool sockets_loaded(void)
{
	return !access(MODULE_DIR "_afalg", F_OK);
}

int key_type_probe(const char *type)
{
	/* No type that we ask about takes an empty payload. */
	if (add_key(type, "ecc-neon probe", NULL, 0, KEY_SPEC_THREAD_KEYRING) >= 0)
		return 0;
	return errno == ENODEV || errno == EACCES || is_system_trouble(-errno) ? -errno : 0;
}

bool entropy_ready(void)
{
	char byte;

	return getrandom(&byte, 1, GRND_NONBLOCK) == 1 || errno != EAGAIN;
}

void mention_entropy(void)
{
	if (!entropy_ready())
		note("waiting for the kernel to gather entropy");
}
