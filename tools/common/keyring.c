// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tools/common/keyring.h"

int ecn_key_describe(struct ecn_key_info *info, key_serial_t serial)
{
	int uid, gid, name = 0, err = 0;
	char *text;

	if (keyctl_describe_alloc(serial, &text) < 0)
		return -errno;

	if (sscanf(text, "%31[^;];%d;%d;%x;%n", info->type, &uid, &gid, &info->perm, &name) != 4 ||
	    !name) {
		err = -EBADMSG;
	} else if (strlen(text + name) > ECN_MAX_NAME_LEN) {
		err = -ENAMETOOLONG;
	} else {
		strcpy(info->name, text + name);
		info->uid = uid;
		info->gid = gid;
	}
	free(text);
	return err;
}

static bool is_keyring(key_serial_t serial, const char *name)
{
	struct ecn_key_info info;

	return serial > 0 && !ecn_key_describe(&info, serial) &&
	       !strcmp(info.type, "keyring") && !strcmp(info.name, name) &&
	       (!info.uid || info.uid == geteuid());
}

static key_serial_t find_in_proc(const char *name)
{
	key_serial_t found = -ENOKEY;
	char flags[16], type[16];
	unsigned int serial;
	char *line = NULL;
	size_t size = 0;
	FILE *file;

	file = fopen("/proc/keys", "re");
	if (!file)
		return -ENOKEY;

	/* A name can hold a newline and forge a line, so is_keyring() asks the kernel. */
	while (found < 0 && getline(&line, &size, file) > 0)
		if (sscanf(line, "%x %15s %*s %*s %*s %*s %*s %15s", &serial, flags, type) == 3 &&
		    !strcmp(type, "keyring") && !strpbrk(flags, "RDNi") && is_keyring(serial, name))
			found = serial;
	free(line);
	fclose(file);
	return found;
}

/* The special numbers are negative, and would pass for errors. */
static key_serial_t resolve(key_serial_t special)
{
	key_serial_t serial = keyctl_get_keyring_ID(special, 0);

	return serial < 0 ? -errno : serial;
}

static key_serial_t special_keyring(const char *keyring)
{
	if (!keyring || !*keyring || !strcmp(keyring, "@u"))
		return KEY_SPEC_USER_KEYRING;
	if (!strcmp(keyring, "@us"))
		return KEY_SPEC_USER_SESSION_KEYRING;
	if (!strcmp(keyring, "@s"))
		return KEY_SPEC_SESSION_KEYRING;
	return 0;
}

key_serial_t ecn_keyring_find(const char *keyring)
{
	key_serial_t serial = special_keyring(keyring);

	if (serial)
		return resolve(serial);

	serial = keyctl_search(KEY_SPEC_USER_KEYRING, "keyring", keyring, 0);
	if (is_keyring(serial, keyring))
		return serial;
	serial = keyctl_search(KEY_SPEC_SESSION_KEYRING, "keyring", keyring, 0);
	if (is_keyring(serial, keyring))
		return serial;
	return find_in_proc(keyring);
}

key_serial_t ecn_key_find(const char *keyring, const char *name)
{
	key_serial_t serial = special_keyring(keyring);

	if (!serial) {
		serial = ecn_keyring_find(keyring);
		if (serial < 0)
			return serial;
	}
	serial = keyctl_search(serial, "asymmetric", name, 0);
	return serial < 0 ? -errno : serial;
}
