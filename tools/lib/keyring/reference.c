// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/lib/key/advice.h"
#include "tools/lib/key/module.h"
#include "tools/lib/keyring/reference.h"
#include "tools/lib/keyring/shared.h"

struct search {
	const struct ecn_key *wanted;	/* of any private use, if its own is ECN_USE_PUBLIC */
	key_serial_t signpost;
	struct ecn_key found;
	int err;			/* the most telling outcome so far */
	bool saw_one_go;
};

static bool has_gone(int err)
{
	return err == -ENOKEY || err == -EKEYREVOKED || err == -EKEYEXPIRED;
}

/* @serial may be a negative errno. */
static bool try_key(struct search *search, key_serial_t serial)
{
	const struct ecn_key *wanted = search->wanted;
	struct ecn_key *key = &search->found;
	int err = serial < 0 ? serial : ecn_key_open(key, serial);

	/* Anyone can add the public half under the same name. */
	if (err == -EOPNOTSUPP || (!err && (!ecn_key_same(key, wanted) || !key->use ||
					    (wanted->use && key->use != wanted->use))))
		err = -EKEYREJECTED;
	search->saw_one_go |= serial > 0 && has_gone(err);
	if (!err || is_system_trouble(err) || (search->err == -ENOKEY && !has_gone(err)))
		search->err = err;
	return !err;
}

static bool try_entries(struct search *search, struct entries *entries, int err)
{
	bool found = false;

	for (size_t i = 0; i < entries->count && !found; i++)
		found = try_key(search, entries->at[i].serial);
	free(entries->at);
	if (!found && is_system_trouble(err))
		search->err = err;
	return found;
}

static bool try_keyrings(struct search *search, const char *name, int (*add)(struct entries *))
{
	struct entries keyrings = { }, keys = { };
	int err = add(&keyrings) ?: keyrings_search(&keys, &keyrings, "asymmetric", name);

	free(keyrings.at);
	return try_entries(search, &keys, err);
}

static bool try_signpost(struct search *search, const char *name)
{
	struct entries keyrings = { }, keys = { };
	int err = keyrings_add_signposted(&keyrings, search->signpost) ?:
		  keyrings_search(&keys, &keyrings, "asymmetric", name);

	free(keyrings.at);
	return try_entries(search, &keys, err);
}

static bool try_name(struct search *search, const char *name)
{
	key_serial_t serial = request_key("asymmetric", name, NULL, 0);
	struct entries visible = { };

	if ((serial > 0 && try_key(search, serial)) || try_keyrings(search, name, keyrings_add_own))
		return true;
	/* A service has its own session keyring and, once it drops root, another user keyring. */
	if (proc_keys_works())
		return try_entries(search, &visible, visible_keys(&visible, "asymmetric", name));
	return (search->signpost > 0 && try_signpost(search, name)) ||
	       try_keyrings(search, name, keyrings_add_shared);
}

/* In the order in which a rotation moves a key, so that it cannot slip past. */
static bool try_rotated(struct search *search, const char *name)
{
	static const char *const suffixes[] = { NEXT_SUFFIX, "", OLD_SUFFIX };
	const char *dot = strrchr(name, '.');
	int stem = dot && (!strcmp(dot, NEXT_SUFFIX) || !strcmp(dot, OLD_SUFFIX)) ?
		   (size_t)(dot - name) : strlen(name);
	char other[NAME_SIZE + sizeof(NEXT_SUFFIX)];

	for (size_t i = 0; i < ARRAY_SIZE(suffixes); i++) {
		snprintf(other, sizeof(other), "%.*s%s", stem, name, suffixes[i]);
		if (try_name(search, other))
			return true;
	}
	return false;
}

static void record_absence(const char *name)
{
	/* Only a search tells a dead key from none. */
	if (keyctl_search(KEY_SPEC_USER_KEYRING, "asymmetric", name, 0) < 0 &&
	    (errno == EKEYEXPIRED || errno == EKEYREVOKED))
		key_refused(name, -errno);
	else if (!module_loaded())
		record_failure("key '%s': " NO_MODULE ", and restore the key.", name);
	else
		record_failure("key '%s': the key is missing from the kernel, or hidden from this user%s\n"
			       "Restore it; another user's key needs --group or --user.", name,
			       proc_keys_works() ? "" :
			       "; without /proc/keys, only keys that root shared through ecc-neon are seen");
}

static int not_found(const char *name, int err)
{
	errno = -err;
	switch (-err) {
	case ENOKEY:
		record_absence(name);
		errno = ENOKEY;
		return -1;
	case EACCES:
		return fail("key '%s': this process may not use the key\n"
			    "Have it added with --group or --user.", name);
	case EKEYREJECTED:
		return fail("key '%s': the key of that name is not the one that was asked for\n"
			    "After a new key, write its handle again and restart the program.", name);
	}
	return key_refused(name, err);
}

static int locate(struct ecn_key *key, const char *name, const struct ecn_key *wanted,
		  key_serial_t signpost)
{
	struct search search;
	int tries = KEY_REF_TRIES;

	do {
		search = (struct search){ .wanted = wanted, .signpost = signpost, .err = -ENOKEY };
		if (try_name(&search, name) || try_rotated(&search, name)) {
			*key = search.found;
			return 0;
		}
	} while (search.saw_one_go && --tries);
	return not_found(name, search.err);
}

void key_ref_init(struct key_ref *ref, const char *name, const struct ecn_key *key)
{
	snprintf(ref->name, sizeof(ref->name), "%s", name);
	ref->key = *key;
	ref->serial = key->serial;
	ref->signpost = 0;
}

void key_ref_anchor(struct key_ref *ref)
{
	ref->signpost = signpost_of(ref->serial);
}

int key_ref_find(struct key_ref *ref, const char *name, const struct ecn_key *wanted)
{
	struct ecn_key key;

	if (locate(&key, name, wanted, 0))
		return -1;
	key_ref_init(ref, name, &key);
	key_ref_anchor(ref);
	return 0;
}

int key_ref_renew(struct key_ref *ref)
{
	struct ecn_key key;

	if (locate(&key, ref->name, &ref->key, ref->signpost))
		return -1;
	ref->serial = key.serial;
	return 0;
}

/* Whether to repeat an operation that needs @use and gave *@result.  If not, it is recorded. */
static bool again(struct key_ref *ref, enum ecn_use use, int *result, int *tries)
{
	if (*result >= 0 || *result == -EKEYREJECTED)
		return false;
	if ((has_gone(*result) || *result == -EACCES) && ++*tries < KEY_REF_TRIES) {
		if (!key_ref_renew(ref))
			return true;
		if (errno == ENOKEY && *result == -EKEYEXPIRED)
			key_refused(ref->name, *result);
		*result = errno == EKEYREJECTED || has_gone(-errno) ? -ENOKEY : -errno;
	} else if (*result == -EINVAL || *result == -EBADMSG) {
		record_failure("key '%s': the digest, peer's key or ciphertext is not valid for it",
			       ref->name);
	} else if (*result == -EMSGSIZE && ecn_signs_messages(ref->key.type)) {
		signing_refused(ref->name, *result);
	} else if (*result != -EPERM || !key_require(&ref->key, ref->name, use)) {
		key_refused(ref->name, *result);
	}
	return false;
}

#define PERSIST(ref, use, operation, ...) ({			\
	struct ecn_key key;					\
	int result, tries = 0;					\
								\
	do {							\
		ecn_key_copy(&key, &(ref)->key);		\
		key.serial = (ref)->serial;			\
		result = operation(&key, __VA_ARGS__);		\
	} while (again(ref, use, &result, &tries));		\
	result;							\
})

int key_ref_sign(struct key_ref *ref, enum ecn_sig_format format, uint8_t sig[ECN_MAX_SIG_LEN],
		 const uint8_t *data, size_t len)
{
	return PERSIST(ref, ECN_USE_SIGN, ecn_key_sign, format, sig, data, len);
}

int key_ref_verify(struct key_ref *ref, enum ecn_sig_format format, const uint8_t *sig,
		   size_t sig_len, const uint8_t *data, size_t len)
{
	return PERSIST(ref, ref->key.use, ecn_key_verify, format, sig, sig_len, data, len);
}

int key_ref_derive(struct key_ref *ref, uint8_t secret[ECN_MAX_FIELD_LEN], const uint8_t *peer)
{
	return PERSIST(ref, ECN_USE_DERIVE, ecn_key_derive, secret, peer);
}

int key_ref_decrypt(struct key_ref *ref, uint8_t out[HPKE_MAX_LEN], const uint8_t *in, size_t len)
{
	return PERSIST(ref, ECN_USE_DECRYPT, ecn_key_decrypt, out, in, len);
}

int key_ref_rsa_sign(struct key_ref *ref, enum ecn_padding padding, int hash,
		     uint8_t sig[ECN_MAX_RSA_LEN], const uint8_t *digest, size_t len)
{
	return PERSIST(ref, ECN_USE_SIGN, ecn_rsa_sign, padding, hash, sig, digest, len);
}

int key_ref_rsa_verify(struct key_ref *ref, enum ecn_padding padding, int hash, const uint8_t *sig,
		       size_t sig_len, const uint8_t *digest, size_t len)
{
	return PERSIST(ref, ref->key.use, ecn_rsa_verify, padding, hash, sig, sig_len, digest, len);
}

int key_ref_rsa_encrypt(struct key_ref *ref, int hash, uint8_t out[ECN_MAX_RSA_LEN],
			const uint8_t *in, size_t len)
{
	return PERSIST(ref, ref->key.use, ecn_rsa_encrypt, hash, out, in, len);
}

int key_ref_rsa_decrypt(struct key_ref *ref, int hash, uint8_t out[ECN_MAX_RSA_LEN],
			const uint8_t *in, size_t len)
{
	return PERSIST(ref, ECN_USE_DECRYPT, ecn_rsa_decrypt, hash, out, in, len);
}
