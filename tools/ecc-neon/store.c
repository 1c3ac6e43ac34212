// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <ctype.h>
#include <errno.h>
#include <grp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/ecc-neon/kernel.h"
#include "tools/ecc-neon/message.h"
#include "tools/ecc-neon/store.h"

/* As far as the kernel's own searches go. */
#define MAX_DEPTH	6

/*
 * Whoever may search a named keyring may join it as a session keyring, and so
 * possess it and its keys.  Possession must therefore give no more than the group has.
 */
#define KEY_RIGHTS		(KEY_POS_VIEW | KEY_POS_SEARCH | KEY_USR_ALL)
#define KEY_GROUP_RIGHTS	(KEY_GRP_VIEW | KEY_GRP_SEARCH)
#define KEYRING_RIGHTS		(KEY_RIGHTS | KEY_POS_READ)
#define KEYRING_GROUP_RIGHTS	(KEY_GROUP_RIGHTS | KEY_GRP_READ)
/* A session's key is not for its owner's other sessions. */
#define SESSION_KEY_RIGHTS	(KEY_POS_ALL | KEY_USR_VIEW)

void store_init(void)
{
	/*
	 * A service's session keyring does not lead to the user keyring, and most
	 * keys yield only to a process that has such a path.
	 */
	keyctl_link(KEY_SPEC_USER_KEYRING, KEY_SPEC_PROCESS_KEYRING);
}

gid_t searching_group(const struct ecn_key_info *info)
{
	return info->perm & KEY_GRP_SEARCH ? info->gid : NO_GROUP;
}

const char *group_name(gid_t gid)
{
	const struct group *group = getgrgid(gid);
	static char number[16];

	snprintf(number, sizeof(number), "%u", (unsigned int)gid);
	return group ? group->gr_name : number;
}

static bool is_listed(const struct entries *entries, key_serial_t serial)
{
	size_t i;

	for (i = 0; i < entries->count; i++)
		if (entries->at[i].serial == serial)
			return true;
	return false;
}

static int walk(struct entries *entries, key_serial_t keyring, const char *name, int depth)
{
	size_t first = entries->count, last, i;
	struct entry entry = { .keyring = keyring };
	key_serial_t *serials;
	int len;

	len = keyctl_read_alloc(keyring, (void **)&serials);
	if (len < 0)
		return -errno;

	snprintf(entry.keyring_name, sizeof(entry.keyring_name), "%s", name);
	for (i = 0; i < len / sizeof(*serials); i++) {
		entry.serial = serials[i];
		if (is_listed(entries, entry.serial) || ecn_key_describe(&entry.info, entry.serial))
			continue;
		entries->at = grow(entries->at, entries->count, sizeof(entry));
		entries->at[entries->count++] = entry;
	}
	free(serials);

	for (i = first, last = entries->count; depth && i < last; i++) {
		entry = entries->at[i];
		if (!strcmp(entry.info.type, "keyring"))
			walk(entries, entry.serial, entry.info.name, depth - 1);
	}
	return 0;
}

static int by_keyring_and_name(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;

	return strcmp(a->keyring_name, b->keyring_name) ?: strcmp(a->info.name, b->info.name);
}

static int no_keyring(const char *keyring, int err)
{
	if (err == -ENOSYS)
		return fail("this kernel has no keyrings\nRebuild it with CONFIG_KEYS.");
	if (err == -ENOKEY)
		return fail("there is no keyring '%s', or this user has no permission to see it\n"
			    "Keyrings are empty after a reboot: run 'ecc-neon restore' as its owner.",
			    keyring);
	return fail("no permission to read the keyring '%s': %s\nRun this as its owner.", keyring,
		    strerror(-err));
}

int store_list(struct entries *entries, const char *keyring)
{
	key_serial_t serial = ecn_keyring_find(keyring);
	const char *name = keyring ?: "@u";
	int err;

	*entries = (struct entries){ };
	err = serial < 0 ? serial : walk(entries, serial, name, keyring ? 0 : MAX_DEPTH);
	if (err)
		return no_keyring(name, err);
	if (!keyring)
		walk(entries, KEY_SPEC_SESSION_KEYRING, "@s", MAX_DEPTH);
	if (entries->count)
		qsort(entries->at, entries->count, sizeof(*entries->at), by_keyring_and_name);
	return 0;
}

static int no_key(const char *keyring, const char *name)
{
	if (module_required())
		return -1;
	if (keyring)
		return fail("there is no key '%s' in the keyring '%s'\n"
			    "See 'ecc-neon list'.  After a reboot, load or restore it again.", name,
			    keyring);
	return fail("this user has no key '%s'\n"
		    "See 'ecc-neon list'.  After a reboot, load or restore it again;\n"
		    "for a key that another user shares, add --keyring.", name);
}

int store_find(struct entry *entry, const char *keyring, const char *name)
{
	struct entries entries;
	int found = 0, err = 0;
	size_t i;

	if (store_list(&entries, keyring))
		return -1;
	for (i = 0; i < entries.count && !err; i++) {
		const struct entry *next = &entries.at[i];

		if (strcmp(next->info.type, "asymmetric") || strcmp(next->info.name, name))
			continue;
		if (found++)
			err = fail("there is a key '%s' in both '%s' and '%s'\n"
				   "Choose one with --keyring.", name, entry->keyring_name,
				   next->keyring_name);
		*entry = *next;
	}
	free(entries.at);
	return found ? err : no_key(keyring, name);
}

int store_open(struct ecn_key *key, const char *keyring, const char *name)
{
	struct entry entry;
	int err;

	if (store_find(&entry, keyring, name))
		return -1;
	err = ecn_key_open(key, entry.serial);
	return err ? key_refused(name, err) : 0;
}

static bool is_named(const char *keyring)
{
	return keyring && strcmp(keyring, "@u") && strcmp(keyring, "@us") && strcmp(keyring, "@s");
}

/* The kernel gives a meaning of its own to each of these beginnings. */
static int check_name(const char *what, const char *name)
{
	size_t len = strlen(name), i;

	for (i = 0; i < len; i++)
		if (iscntrl((unsigned char)name[i]))
			break;
	if (!len || i < len || len > ECN_MAX_NAME_LEN || strchr("@._- ", *name) ||
	    name[len - 1] == ' ' || !strncmp(name, "id:", 3) || !strncmp(name, "ex:", 3) ||
	    !strncmp(name, "dn:", 3))
		return fail("'%s' cannot be the name of a %s\n"
			    "Use 1 to %d printable bytes that start with a letter or a digit,\n"
			    "but not with id:, ex: or dn:, and do not end in a space.", name, what,
			    ECN_MAX_NAME_LEN);
	return 0;
}

static int find_group(gid_t *gid, const char *name)
{
	const struct group *group = getgrnam(name);
	unsigned long number;
	char *end;

	number = strtoul(name, &end, 10);
	if (!group && (!isdigit((unsigned char)*name) || *end || number >= NO_GROUP))
		return fail("there is no group '%s'\nCreate it, or give its number.", name);
	*gid = group ? group->gr_gid : number;
	return 0;
}

static bool holds_others(key_serial_t keyring, const char *name)
{
	struct entries entries = { };
	bool found;

	walk(&entries, keyring, "", 0);
	found = entries.count > 1 || (entries.count && strcmp(entries.at->info.name, name));
	free(entries.at);
	return found;
}

/* The group that is asked for, or else the one that the keyring already serves. */
static int group_for(gid_t *gid, const struct place *place)
{
	key_serial_t keyring = ecn_keyring_find(place->keyring);
	struct ecn_key_info info;
	gid_t current = NO_GROUP;

	if (place->group && !is_named(place->keyring))
		return fail("a group can reach only a keyring that has a name\n"
			    "Add --keyring NAME.");
	if (is_named(place->keyring) && keyring > 0 && !ecn_key_describe(&info, keyring))
		current = searching_group(&info);

	*gid = current;
	if (place->group && find_group(gid, place->group))
		return -1;
	if (current != NO_GROUP && *gid != current)
		return fail("the keyring '%s' serves the group '%s', and can have only one\n"
			    "Use another keyring for '%s'.", place->keyring, group_name(current),
			    place->group);
	if (*gid != current && keyring > 0 && holds_others(keyring, place->name))
		return fail("the keyring '%s' holds keys that are not for the group '%s'\n"
			    "Use another keyring for the group.", place->keyring, place->group);
	return 0;
}

const char *store_group(const struct place *place)
{
	gid_t gid;

	return place->group ?: group_for(&gid, place) || gid == NO_GROUP ? NULL : group_name(gid);
}

key_serial_t store_occupant(const struct place *place)
{
	key_serial_t keyring = ecn_keyring_find(place->keyring), found = 0;
	struct entries entries = { };
	size_t i;

	if (keyring > 0)
		walk(&entries, keyring, "", 0);
	for (i = 0; i < entries.count; i++)
		if (!strcmp(entries.at[i].info.type, "asymmetric") &&
		    !strcmp(entries.at[i].info.name, place->name))
			found = entries.at[i].serial;
	free(entries.at);
	return found;
}

int store_check(const struct place *place)
{
	gid_t gid;

	if (check_name("key", place->name) ||
	    (is_named(place->keyring) && check_name("keyring", place->keyring)) ||
	    group_for(&gid, place))
		return -1;
	if (!place->force && store_occupant(place))
		return fail("a key '%s' exists in the keyring '%s'\n"
			    "Choose another name, or add --force to replace it.", place->name,
			    place->keyring ?: "@u");
	return module_required();
}

static int grant(key_serial_t serial, key_perm_t owner, gid_t gid, key_perm_t group)
{
	if (gid != NO_GROUP && keyctl_chown(serial, -1, gid) < 0)
		return fail("no permission to give a key to the group '%s'\n"
			    "Run this as root, or as a member of it.", group_name(gid));
	if (keyctl_setperm(serial, owner | (gid != NO_GROUP ? group : 0)) < 0)
		return fail("no permission to share the keyring: %s\nRun this as its owner.",
			    strerror(errno));
	return 0;
}

static int link_into(key_serial_t serial, key_serial_t keyring, const char *name)
{
	if (!keyctl_link(serial, keyring))
		return 0;
	if (errno == EACCES)
		return fail("no permission to add to the keyring '%s'\nRun this as its owner.", name);
	return fail("cannot add to the keyring '%s': %s\nChoose another with --keyring.", name,
		    strerror(errno));
}

int store_publish(const struct place *place, key_serial_t serial)
{
	key_serial_t keyring = ecn_keyring_find(place->keyring);
	const char *name = place->keyring ?: "@u";
	bool is_new = keyring == -ENOKEY && is_named(name);
	struct ecn_key_info info;
	gid_t gid;

	if (store_check(place) || group_for(&gid, place))
		return -1;

	if (grant(serial, strcmp(name, "@s") ? KEY_RIGHTS : SESSION_KEY_RIGHTS, gid,
		  KEY_GROUP_RIGHTS))
		return -1;

	if (is_new) {
		keyring = add_key("keyring", name, NULL, 0, KEY_SPEC_PROCESS_KEYRING);
		if (keyring < 0)
			return fail("cannot make the keyring '%s': %s", name, strerror(errno));
	} else if (keyring < 0) {
		return no_keyring(name, keyring);
	}
	if ((is_new || (gid != NO_GROUP && !ecn_key_describe(&info, keyring) &&
			searching_group(&info) != gid)) &&
	    grant(keyring, KEYRING_RIGHTS, gid, KEYRING_GROUP_RIGHTS))
		return -1;

	if (link_into(serial, keyring, name) ||
	    (is_new && link_into(keyring, KEY_SPEC_USER_KEYRING, "@u")))
		return -1;
	key_unstage(serial);
	return 0;
}
