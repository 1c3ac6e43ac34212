/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Finding keyrings and keys by name.  Failures are negative errno values.
 *
 * A named keyring hangs from its owner's user keyring, and grants its group the
 * right to search.  A daemon that has dropped its privileges has no path to it
 * from any keyring of its own, and learns its serial number from /proc/keys.
 */
#ifndef ECN_COMMON_KEYRING_H
#define ECN_COMMON_KEYRING_H

#include <keyutils.h>
#include <stddef.h>
#include <sys/types.h>

/* The longest name of a key or a keyring. */
#define ECN_MAX_NAME_LEN	255

/*
 * @keyring is "@u", "@us", "@s" or a name; NULL and "" mean "@u".  A name is
 * looked for under the caller's user and session keyrings, then among all that
 * the caller may view.  Only a keyring that belongs to root or to the caller is
 * accepted, since anyone can make one of any name.  -ENOKEY if there is none.
 */
key_serial_t ecn_keyring_find(const char *keyring);

/*
 * The asymmetric key @name in @keyring or in a keyring below it.  -ENOKEY if there
 * is no such key or keyring, or none that the caller may see; -EACCES if the caller
 * may not search it.
 */
key_serial_t ecn_key_find(const char *keyring, const char *name);

struct ecn_key_info {
	char type[32];
	char name[ECN_MAX_NAME_LEN + 1];
	uid_t uid;
	gid_t gid;
	key_perm_t perm;
};

/* What KEYCTL_DESCRIBE says.  -ENAMETOOLONG if the name does not fit. */
int ecn_key_describe(struct ecn_key_info *info, key_serial_t serial);

#endif
