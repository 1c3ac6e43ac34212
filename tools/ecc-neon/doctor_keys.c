// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Who can reach which key, and whether the recipes' keys are there. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "tools/ecc-neon/doctor.h"
#include "tools/ecc-neon/kernel.h"
#include "tools/ecc-neon/recipe.h"
#include "tools/ecc-neon/verdict.h"

/* Whoever may link a key or a keyring, or join a keyring, comes to possess it. */
#define STRANGER_USE		(KEY_OTH_SEARCH | KEY_OTH_LINK | KEY_OTH_SETATTR)
#define GROUP_CONTROL		(KEY_GRP_WRITE | KEY_GRP_LINK | KEY_GRP_SETATTR)
#define POSSESSOR_CONTROL	(KEY_POS_WRITE | KEY_POS_LINK | KEY_POS_SETATTR)

static int probe_key(const void *serial)
{
	struct ecn_key key;

	return !!ecn_key_open(&key, *(const key_serial_t *)serial);
}

static void check_user(const struct entry *entry, const char *user)
{
	int result = run_as(user, probe_key, &entry->serial);

	if (result < 0)
		verdict(VERDICT_FAILED, "user", "%s", failure());
	else if (result)
		verdict(VERDICT_FAILED, "user", "'%s' may not use the key '%s'\n"
			"Add the key with --group and one of that user's groups.", user,
			entry->info.name);
	else
		verdict(VERDICT_OK, "user", "'%s' may use the key '%s'", user, entry->info.name);
}

static key_perm_t keyring_excess(key_perm_t perm)
{
	return perm & (STRANGER_USE | KEY_OTH_WRITE | GROUP_CONTROL |
		       (perm & KEY_GRP_SEARCH ? POSSESSOR_CONTROL : 0));
}

static void check_permissions(const struct entry *entry, const struct ecn_key *key)
{
	const char *name = entry->info.name;
	gid_t gid = searching_group(&entry->info);
	key_perm_t perm = entry->info.perm;
	struct ecn_key_info keyring = { };

	ecn_key_describe(&keyring, entry->keyring);
	if (key->use != ECN_USE_PUBLIC && (perm & (STRANGER_USE | GROUP_CONTROL)))
		verdict(VERDICT_FAILED, "permissions", "%s '%s'\nRun: keyctl setperm %d 0x%08x",
			perm & STRANGER_USE ? "every user can use the key" :
					      "its group can hand out the key",
			name, entry->serial, perm & ~(KEY_OTH_ALL | GROUP_CONTROL));
	else if (keyring_excess(keyring.perm))
		verdict(VERDICT_FAILED, "permissions",
			"other users can take or replace '%s' through the keyring '%s'\n"
			"Run: keyctl setperm %d 0x%08x", name, entry->keyring_name, entry->keyring,
			(keyring.perm & ~keyring_excess(keyring.perm)) | KEY_USR_ALL);
	else if (searching_group(&keyring) != NO_GROUP && searching_group(&keyring) != gid)
		verdict(VERDICT_WARNING, "permissions",
			"'%s' is not the group %s's, which can reach it through the keyring '%s'\n"
			"Add it again with ecc-neon: here to share it, or elsewhere not to.", name,
			group_name(keyring.gid), entry->keyring_name);
	else if (gid != NO_GROUP)
		verdict(VERDICT_OK, "permissions", "'%s' is for its owner and the group '%s'", name,
			group_name(gid));
	else
		verdict(VERDICT_OK, "permissions", "'%s' is %s", name,
			key->use == ECN_USE_PUBLIC ? "a public key" : "for its owner alone");
}

static void check_keyrings(const struct options *options)
{
	struct entries entries;
	size_t count = 0, i;
	struct ecn_key key;
	int err;

	if (store_list(&entries, options->place.keyring)) {
		verdict(VERDICT_FAILED, "keyring", "%s", failure());
		return;
	}
	for (i = 0; i < entries.count; i++) {
		if (strcmp(entries.at[i].info.type, "asymmetric"))
			continue;
		err = ecn_key_open(&key, entries.at[i].serial);
		if (err == -EOPNOTSUPP)
			continue;
		count++;
		if (err) {
			key_refused(entries.at[i].info.name, err);
			verdict(VERDICT_FAILED, "permissions", "%s", failure());
			continue;
		}
		check_permissions(&entries.at[i], &key);
		if (options->user && options->place.keyring)
			check_user(&entries.at[i], options->user);
	}
	if (!count)
		verdict(options->place.keyring ? VERDICT_WARNING : VERDICT_SKIPPED, "permissions",
			"there are no keys to check");
	free(entries.at);
}

static void check_source_file(const char *path, bool is_secret)
{
	struct stat st;

	if (!path)
		return;
	if (stat(path, &st))
		verdict(VERDICT_FAILED, "source", "cannot reach %s: %s\n"
			"Without it, no key of this source comes back after a reboot.", path,
			strerror(errno));
	else if (st.st_mode & (is_secret ? 0077 : 0022))
		verdict(VERDICT_FAILED, "source", "other users can %s %s\nRun: chmod 600 '%s'",
			is_secret ? "read or change" : "change", path, path);
}

static void check_recipe(const struct recipe *recipe)
{
	key_serial_t serial = store_occupant(&recipe->place);
	struct ecn_key key;

	if (!serial)
		verdict(VERDICT_FAILED, "recipe", "the key '%s' is not in the kernel\n"
			"Run: ecc-neon restore '%s'", recipe->place.name, recipe->path);
	else if (ecn_key_open(&key, serial) || !recipe_made(recipe, &key))
		verdict(VERDICT_FAILED, "recipe", "the key '%s' is not the one of %s\n"
			"To replace it, run: ecc-neon restore --force '%s'", recipe->place.name,
			recipe->path, recipe->path);
	else
		verdict(VERDICT_OK, "recipe", "'%s' is the key of %s", recipe->place.name,
			recipe->path);

	if (source_lingers(&recipe->source))
		verdict(VERDICT_FAILED, "source", "the source of '%s' or its master is still loaded\n"
			"Whoever may search it can make every key of it.  Run: ecc-neon restore '%s'",
			recipe->place.name, recipe->path);
	check_source_file(recipe->source.file, false);
	check_source_file(recipe->source.master_file, true);
}

void check_keys(const struct options *options)
{
	struct recipe recipe;
	size_t count, i;
	char **paths;

	check_keyrings(options);

	paths = recipe_paths(&count, options->args, options->nr_args);
	for (i = 0; i < count; i++) {
		if (recipe_read(&recipe, paths[i]))
			verdict(VERDICT_FAILED, "recipe", "%s", failure());
		else
			check_recipe(&recipe);
		recipe_free(&recipe);
		free(paths[i]);
	}
	free(paths);
}
