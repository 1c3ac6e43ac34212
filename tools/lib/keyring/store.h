/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Finding the keys that the caller may use, by name. */
#ifndef ECN_LIB_STORE_H
#define ECN_LIB_STORE_H

#include "tools/lib/key/key.h"
#include "tools/lib/keyring/keyring.h"

/*
 * The asymmetric keys in @keyring.  NULL stands for all: in and below the caller's user
 * and session keyrings, and in those shared with it.  They are sorted by keyring and name.
 */
int store_list(struct entries *entries, const char *keyring);

/* One of them.  For NULL, a key of the caller's own hides a shared one.  See open_refused(). */
int store_find(struct entry *entry, const char *keyring, const char *name);
int store_open(struct ecn_key *key, const char *keyring, const char *name);

/* The keys of @type called @name in the caller's own keyrings; for a NULL @name, all. */
int store_search(struct entries *entries, const char *type, const char *name);

/* Fail with the meaning of @err, from looking for or reading @keyring. */
int no_keyring(const char *keyring, int err);

#endif
