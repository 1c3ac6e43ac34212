// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <stdio.h>

#include "tools/ecc-neon/agent/served.h"
#include "tools/lib/key/advice.h"
#include "tools/lib/key/public.h"
#include "tools/lib/keyfile/ssh_key.h"
#include "tools/lib/keyring/store.h"

/* A search misses a key that is replaced between finding and opening it. */
#define MAX_SEARCHES	4

static int require_fit(const struct ecn_key *key, const char *name)
{
	return ssh_require_curve(key, name) ?: key_require(key, name, ECN_USE_SIGN);
}

int served_check(const struct served *served, const char *name)
{
	struct ecn_key key;

	return store_open(&key, served->keyring, name) ?: require_fit(&key, name);
}

static bool open_key(struct key_ref *ref, const struct served *served, size_t index,
		     const char *suffix)
{
	char name[NAME_SIZE];
	struct ecn_key key;

	if (snprintf(name, sizeof(name), "%s%s", served->names[index], suffix) >= NAME_SIZE ||
	    store_open(&key, served->keyring, name) || require_fit(&key, name))
		return false;
	key_ref_init(ref, name, &key);
	return true;
}

static int add_once(struct key_refs *keys, const struct key_ref *ref)
{
	struct key_ref *added;

	for (size_t i = 0; i < keys->count; i++)
		if (ecn_key_same(&keys->at[i].key, &ref->key))
			return 0;
	added = APPEND(keys);
	if (!added)
		return -1;
	key_ref_init(added, ref->name, &ref->key);
	return 0;
}

int served_list(struct key_refs *keys, const struct served *served)
{
	/* NAME comes again, for a key that was replaced or moved there meanwhile. */
	static const char *const suffixes[] = { "", OLD_SUFFIX, NEXT_SUFFIX, "" };
	struct key_ref ref;

	*keys = (struct key_refs){ };
	for (size_t i = 0; i < ARRAY_SIZE(suffixes); i++)
		for (size_t index = 0; index < served->count; index++)
			if (open_key(&ref, served, index, suffixes[i]) && add_once(keys, &ref))
				return -1;
	return 0;
}

static bool find_key(struct key_ref *ref, const struct served *served, const struct ecn_key *wanted)
{
	static const char *const suffixes[] = { "", OLD_SUFFIX, NEXT_SUFFIX };

	for (size_t i = 0; i < ARRAY_SIZE(suffixes); i++)
		for (size_t index = 0; index < served->count; index++)
			if (open_key(ref, served, index, suffixes[i]) &&
			    ecn_key_same(&ref->key, wanted))
				return true;
	return false;
}

int served_sign(const struct served *served, const struct ecn_key *wanted, int hash,
		uint8_t sig[ECN_MAX_RSA_LEN], const uint8_t *data, size_t len)
{
	struct key_ref ref;

	for (int i = 0; i < MAX_SEARCHES; i++) {
		if (!find_key(&ref, served, wanted))
			continue;
		if (ecn_is_rsa(wanted->type))
			return key_ref_rsa_sign(&ref, ECN_PAD_PKCS1, hash, sig, data, len) < 0 ? -1 : 0;
		return key_ref_sign(&ref, ECN_SIG_P1363, sig, data, len) < 0 ? -1 : 0;
	}
	return fail("asked to sign with the key %.16s, which is not one that the agent serves\n"
		    "See 'ecc-neon list'.  Restore it, or write the .pub file again.",
		    FINGERPRINT(wanted));
}
