// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "tools/lib/key/advice.h"
#include "tools/lib/key/module.h"
#include "tools/lib/keyring/shared.h"
#include "tools/lib/keyring/store.h"

enum { OWN = 1, SHARED = 2 };

int no_keyring(const char *keyring, int err)
{
	keyring = keyring ?: "@u";
	errno = -err;
	if (err == -ENOKEY)
		return fail("there is no keyring '%s', or this user has no permission to see it\n"
			    "Keyrings are empty after a reboot: run 'ecc-neon restore' as its owner.",
			    keyring);
	return keyring_refused(err, "read the keyring '%s'", keyring);
}

/* In @keyring, or else in @scope. */
static int search(struct entries *found, const char *keyring, int scope, const char *type,
		  const char *name)
{
	struct entries keyrings = { };
	key_serial_t serial;
	int err = 0;

	*found = (struct entries){ };
	if (keyring) {
		serial = keyring_find(keyring);
		err = serial < 0 ? serial : keyrings_add(&keyrings, serial, keyring);
	}
	if (!keyring && scope & OWN)
		err = keyrings_add_own(&keyrings);
	if (!keyring && scope & SHARED && !err)
		err = keyrings_add_shared(&keyrings);
	err = err ?: keyrings_search(found, &keyrings, type, name);
	free(keyrings.at);
	if (!err)
		return 0;
	free(found->at);
	*found = (struct entries){ };
	return no_keyring(keyring, err);
}

int store_search(struct entries *entries, const char *type, const char *name)
{
	return search(entries, NULL, OWN, type, name);
}

static int by_keyring_and_name(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;

	return strcmp(a->keyring_name, b->keyring_name) ?: strcmp(a->info.name, b->info.name);
}

int store_list(struct entries *entries, const char *keyring)
{
	if (search(entries, keyring, OWN | SHARED, "asymmetric", NULL))
		return -1;
	if (entries->count)
		qsort(entries->at, entries->count, sizeof(*entries->at), by_keyring_and_name);
	return 0;
}

static int no_key(const char *keyring, const char *name)
{
	if (module_required())
		return -1;
	errno = ENOKEY;
	if (keyring)
		return fail("there is no key '%s' in the keyring '%s'\n"
			    "See 'ecc-neon list'.  After a reboot, load or restore it again.", name,
			    keyring);
	return fail("this user has no key '%s'\n"
		    "See 'ecc-neon list'.  After a reboot, load or restore it again;\n"
		    "another user shares a key with --group or --user.", name);
}

int store_find(struct entry *entry, const char *keyring, const char *name)
{
	struct entries found;
	int err = 0;

	if (!*name || strlen(name) > ECN_MAX_NAME_LEN)
		return no_key(keyring, name);
	if (search(&found, keyring, OWN, "asymmetric", name) ||
	    (!found.count && !keyring && search(&found, NULL, SHARED, "asymmetric", name)))
		return -1;
	if (!found.count)
		return no_key(keyring, name);

	qsort(found.at, found.count, sizeof(*found.at), by_keyring_and_name);
	if (found.count > 1) {
		errno = ENOTUNIQ;
		err = fail("there is a key '%s' in both '%s' and '%s'\nChoose one with --keyring.",
			   name, found.at[0].keyring_name, found.at[1].keyring_name);
	}
	*entry = *found.at;
	free(found.at);
	return err;
}

int store_open(struct ecn_key *key, const char *keyring, const char *name)
{
	struct entry entry;
	int err;

	if (store_find(&entry, keyring, name))
		return -1;
	err = ecn_key_open(key, entry.serial);
	return err ? open_refused(name, entry.serial, err) : 0;
}
