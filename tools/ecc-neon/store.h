/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Where keys live: the keyrings, and who may use what is in them. */
#ifndef ECN_CLI_STORE_H
#define ECN_CLI_STORE_H

#include <stdbool.h>

#include "tools/common/key.h"

#define NO_GROUP	((gid_t)-1)

/* One link from a keyring to a key. */
struct entry {
	key_serial_t serial;
	struct ecn_key_info info;
	key_serial_t keyring;
	char keyring_name[ECN_MAX_NAME_LEN + 1];
};

struct entries {
	struct entry *at;	/* to free() */
	size_t count;
};

/* Call this first. */
void store_init(void);

/*
 * The keys of every type in @keyring, or for NULL in and below the user and session
 * keyrings.  Each comes once, and they are sorted by keyring and name.
 */
int store_list(struct entries *entries, const char *keyring);

/* Find an asymmetric key, as far as store_list() sees. */
int store_find(struct entry *entry, const char *keyring, const char *name);
int store_open(struct ecn_key *key, const char *keyring, const char *name);

/**
 * struct place - where a new key goes
 * @name: the key's name
 * @keyring: "@u", "@us", "@s" or the name of a keyring, which is made if need be; NULL is "@u"
 * @group: the name or number of a group that may use the key, or NULL
 * @force: replace a key of that name
 */
struct place {
	const char *name;
	const char *keyring;
	const char *group;
	bool force;
};

/* The key that is in @place now, or 0. */
key_serial_t store_occupant(const struct place *place);

/* Refuse now, before any work, what store_publish() would refuse. */
int store_check(const struct place *place);

/* The group that a key in @place would serve, or NULL.  As group_name() returns it. */
const char *store_group(const struct place *place);

/* Give a staged key its permissions, then move it to @place in one step. */
int store_publish(const struct place *place, key_serial_t serial);

/* The group that @info lets search, or NO_GROUP. */
gid_t searching_group(const struct ecn_key_info *info);

/* Its name, or else its number.  The next call overwrites it. */
const char *group_name(gid_t gid);

#endif
