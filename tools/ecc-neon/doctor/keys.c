// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Who can reach which key, and how long its certificate lasts. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "tools/ecc-neon/cli/verdict.h"
#include "tools/ecc-neon/doctor/doctor.h"
#include "tools/lib/key/advice.h"
#include "tools/lib/keyfile/chain.h"
#include "tools/lib/keyring/store.h"

#define DAY		(24 * 60 * 60)
#define NOTICE_DAYS	31

/* Whoever may link a key or a keyring, or join a keyring, comes to possess it. */
#define STRANGER_USE		(KEY_OTH_SEARCH | KEY_OTH_LINK | KEY_OTH_SETATTR)
#define GROUP_CONTROL		(KEY_GRP_WRITE | KEY_GRP_LINK | KEY_GRP_SETATTR)
#define POSSESSOR_CONTROL	(KEY_POS_WRITE | KEY_POS_LINK | KEY_POS_SETATTR)

static int probe_key(const void *serial)
{
	struct other_key other;
	struct ecn_key key;

	return ecn_key_open(&key, *(const key_serial_t *)serial) &&
	       !ecn_key_is_other(&other, *(const key_serial_t *)serial);
}

static void check_user(const struct entry *entry, const char *user)
{
	int result = run_as(user, probe_key, &entry->serial);

	if (result < 0)
		verdict(VERDICT_FAILED, "user", "%s", failure());
	else if (result)
		verdict(VERDICT_FAILED, "user", "'%s' may not use the key '%s'\n"
			"Add the key with --user, or --group and one of that user's groups.", user,
			entry->info.name);
	else
		verdict(VERDICT_OK, "user", "'%s' may use the key '%s'", user, entry->info.name);
}

/* The group of a key that was given to a user is root's, and manages it. */
static key_perm_t group_control(const struct ecn_key_info *info)
{
	return audience_of(info).uid == NO_USER ? info->perm & GROUP_CONTROL : 0;
}

static key_perm_t keyring_excess(const struct ecn_key_info *info)
{
	return group_control(info) |
	       (info->perm & (STRANGER_USE | KEY_OTH_WRITE |
			      (info->perm & KEY_GRP_SEARCH ? POSSESSOR_CONTROL : 0)));
}

static void check_permissions(const struct entry *entry, enum ecn_use use)
{
	struct audience audience = audience_of(&entry->info), around;
	key_perm_t perm = entry->info.perm, excess;
	bool is_private = use != ECN_USE_PUBLIC;
	const char *name = entry->info.name;
	struct ecn_key_info keyring = { };

	ecn_key_describe(&keyring, entry->keyring);
	around = audience_of(&keyring);
	excess = keyring_excess(&keyring);
	if (is_private && (perm & STRANGER_USE || group_control(&entry->info)))
		verdict(VERDICT_FAILED, "permissions", "%s '%s'\nRun: keyctl setperm %d 0x%08x",
			perm & STRANGER_USE ? "every user can use the key" :
					      "its group can hand out the key",
			name, entry->serial, perm & ~(KEY_OTH_ALL | group_control(&entry->info)));
	else if (excess)
		verdict(VERDICT_FAILED, "permissions",
			"other users can take or replace '%s' through the keyring '%s'\n"
			"Run: keyctl setperm %d 0x%08x", name, entry->keyring_name, entry->keyring,
			(keyring.perm & ~excess) | (around.uid == NO_USER ? KEY_USR_ALL : 0));
	else if (has_audience(around) && !audience_equal(around, audience))
		verdict(VERDICT_WARNING, "permissions",
			"'%s' is not the %s %s's, which can reach it through the keyring '%s'\n"
			"Add it again with ecc-neon: here to share it, or elsewhere not to.", name,
			audience_kind(around), AUDIENCE_NAME(around), entry->keyring_name);
	else if (is_private && perm & KEY_POS_SEARCH && strcmp(entry->keyring_name, "@s"))
		verdict(VERDICT_WARNING, "permissions",
			"any process that began in its owner's login session can use '%s'\n"
			"Run: keyctl setperm %d 0x%08x", name, entry->serial,
			(perm & ~KEY_POS_ALL) | KEY_USR_ALL);
	else if (has_audience(audience))
		verdict(VERDICT_OK, "permissions", "'%s' is for its owner and the %s '%s'", name,
			audience_kind(audience), AUDIENCE_NAME(audience));
	else
		verdict(VERDICT_OK, "permissions", "'%s' is %s", name,
			!is_private ? "a public key" :
			perm & KEY_POS_SEARCH ? "for this session" : "for its owner alone");
}

void check_dates(const X509 *cert, const char *what, const char *if_good)
{
	struct cert_summary dates;
	time_t now = time(NULL);

	cert_summarize(&dates, cert);
	if (dates.not_after < now)
		verdict(VERDICT_FAILED, "certificate", "%s has expired, at %s\n"
			"Renew it, or set the clock.", what, dates.expires);
	else if (dates.not_before > now)
		verdict(VERDICT_WARNING, "certificate", "%s is not valid yet\nIs the clock set?",
			what);
	else if ((dates.not_after - now) / DAY < NOTICE_DAYS)
		verdict(VERDICT_WARNING, "certificate", "%s expires in %d days, at %s\n"
			"Renew it with 'ecc-neon csr' or 'ecc-neon rotate'.", what,
			(int)((dates.not_after - now) / DAY), dates.expires);
	else if (if_good)
		verdict(VERDICT_OK, "certificate", "%s %s, and lasts until %s", what, if_good,
			dates.expires);
}

static void check_chain(const struct entry *entry, const struct ecn_key *key)
{
	char what[NAME_SIZE + 48];
	struct about about;
	size_t offset = 0;
	X509 *cert;

	if (about_read(&about, entry, key))
		verdict(VERDICT_FAILED, "certificate", "%s", failure());
	for (bool is_own = true; (cert = chain_next(&about.chain, &offset)); is_own = false) {
		snprintf(what, sizeof(what), "%s of '%s'",
			 is_own ? "the certificate" : "an issuer's certificate", entry->info.name);
		check_dates(cert, what, is_own ? "is attached" : NULL);
		X509_free(cert);
	}
	about_wipe(&about);
}

/* False if it is no key of the module's. */
static bool check_key(const struct entry *entry, const struct options *options)
{
	struct other_key other;
	struct ecn_key key;
	int err = ecn_key_open(&key, entry->serial);

	if (err == -EOPNOTSUPP && !ecn_key_is_other(&other, entry->serial))
		return false;
	if (err && err != -EOPNOTSUPP) {
		key_refused(entry->info.name, err);
		verdict(VERDICT_FAILED, "permissions", "%s", failure());
		return true;
	}

	check_permissions(entry, err ? other.use : key.use);
	if (err)
		verdict(VERDICT_SKIPPED, "curve", "'%s' is on %s, " OTHER_CURVE, entry->info.name,
			other.type);
	else
		check_chain(entry, &key);
	if (options->place.user && options->place.keyring)
		check_user(entry, options->place.user);
	return true;
}

void check_keys(const struct options *options)
{
	struct entries entries;
	size_t count = 0, i;

	if (store_list(&entries, options->place.keyring)) {
		verdict(VERDICT_FAILED, "keyring", "%s", failure());
		return;
	}
	for (i = 0; i < entries.count; i++)
		count += check_key(&entries.at[i], options);
	if (!count)
		verdict(options->place.keyring ? VERDICT_WARNING : VERDICT_SKIPPED, "permissions",
			"there are no keys to check");
	free(entries.at);
}
