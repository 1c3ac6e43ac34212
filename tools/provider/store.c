// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The URI ecc-neon:NAME[?keyring=KEYRING], which yields a key and then its certificates. */
#include <errno.h>
#include <openssl/core_names.h>
#include <openssl/core_object.h>
#include <openssl/params.h>
#include <openssl/store.h>
#include <string.h>
#include <strings.h>

#include "tools/lib/key/advice.h"
#include "tools/lib/key/public.h"
#include "tools/lib/keyfile/chain.h"
#include "tools/lib/keyring/about.h"
#include "tools/lib/keyring/store.h"
#include "tools/provider/key.h"

#define PREFIX	URI_SCHEME ":"
#define QUERY	"?keyring="

struct store {
	struct provider *prov;
	struct key_ref ref;
	struct about about;
	int expected;		/* an OSSL_STORE_INFO type, or 0 for all */
	bool key_is_done;
	size_t offset;		/* of the next certificate */
};

/* Read up to a '?' or the end, undoing %XX.  Returns where that is, or NULL if it is no name. */
static const char *read_name(char out[NAME_SIZE], const char *text)
{
	size_t len = 0;
	int high, low;

	for (; *text && *text != '?'; text++) {
		if (len == ECN_MAX_NAME_LEN)
			return NULL;
		if (*text != '%') {
			out[len++] = *text;
			continue;
		}
		high = OPENSSL_hexchar2int(text[1]);
		low = high < 0 ? -1 : OPENSSL_hexchar2int(text[2]);
		if (low < 0 || !(high | low))
			return NULL;
		out[len++] = high << 4 | low;
		text += 2;
	}
	out[len] = '\0';
	return len ? text : NULL;
}

static int find_entry(struct entry *entry, const char *uri)
{
	char name[NAME_SIZE], keyring[NAME_SIZE] = "";
	const char *rest = NULL;

	if (!strncasecmp(uri, PREFIX, strlen(PREFIX)))
		rest = read_name(name, uri + strlen(PREFIX));
	if (rest && !strncmp(rest, QUERY, strlen(QUERY)))
		rest = read_name(keyring, rest + strlen(QUERY));
	if (!rest || *rest)
		return fail("'%.300s' is not " PREFIX "NAME or " PREFIX "NAME" QUERY "KEYRING\n"
			    "A name has 1 to %d bytes; write %% as %%25, and ? as %%3F.", uri,
			    ECN_MAX_NAME_LEN);
	return store_find(entry, *keyring ? keyring : NULL, name);
}

static int look_up(struct store *store, const char *uri)
{
	struct entry entry;
	struct ecn_key key;
	int err;

	/* A key that is replaced goes away, perhaps between these two steps. */
	for (int tries = 0; tries < KEY_REF_TRIES; tries++) {
		if (find_entry(&entry, uri))
			return -1;
		err = ecn_key_open(&key, entry.serial);
		if (err != -ENOKEY)
			break;
	}
	if (err)
		return open_refused(entry.info.name, entry.serial, err);
	if (ecn_is_pq(key.type))
		return fail("'%s' is a key on %s, which the provider does not serve\n"
			    "Use it with the ecc-neon command.", entry.info.name, key.type->name);
	key_ref_init(&store->ref, entry.info.name, &key);
	key_ref_anchor(&store->ref);
	return about_read(&store->about, &entry, &key);
}

static int store_close(void *ctx)
{
	struct store *store = ctx;

	about_wipe(&store->about);
	OPENSSL_free(store);
	return 1;
}

static void *store_new(void *provctx, const char *uri)
{
	struct store *store = OPENSSL_zalloc(sizeof(*store));

	if (!store)
		return NULL;
	store->prov = provctx;
	if (!look_up(store, uri))
		return store;
	report_failure(store->prov, REASON_HANDLE);
	store_close(store);
	return NULL;
}

static const OSSL_PARAM *store_settable(void *provctx)
{
	static const OSSL_PARAM settable[] = {
		OSSL_PARAM_int(OSSL_STORE_PARAM_EXPECT, NULL),
		OSSL_PARAM_END
	};

	return settable;
}

static int store_set_params(void *ctx, const OSSL_PARAM params[])
{
	const OSSL_PARAM *expect = OSSL_PARAM_locate_const(params, OSSL_STORE_PARAM_EXPECT);
	struct store *store = ctx;

	return !expect || OSSL_PARAM_get_int(expect, &store->expected);
}

static bool wants(const struct store *store, int type)
{
	return !store->expected || store->expected == type;
}

static bool key_is_next(const struct store *store)
{
	return !store->key_is_done &&
	       (wants(store, OSSL_STORE_INFO_PKEY) || wants(store, OSSL_STORE_INFO_PUBKEY));
}

static int store_eof(void *ctx)
{
	const struct store *store = ctx;

	return !key_is_next(store) &&
	       !(wants(store, OSSL_STORE_INFO_CERT) && store->offset < store->about.chain.len);
}

static int pass_der(int type, void *der, size_t len, OSSL_CALLBACK *callback, void *arg)
{
	const OSSL_PARAM object[] = {
		OSSL_PARAM_int(OSSL_OBJECT_PARAM_TYPE, &type),
		OSSL_PARAM_octet_string(OSSL_OBJECT_PARAM_DATA, der, len),
		OSSL_PARAM_END
	};

	return callback(object, arg);
}

static int load_public(struct store *store, OSSL_CALLBACK *callback, void *arg)
{
	struct buffer der;
	int ok;

	if (public_to_spki(&der, &store->ref.key))
		return report_failure(store->prov, REASON_HANDLE);
	ok = pass_der(OSSL_OBJECT_PKEY, der.data, der.len, callback, arg);
	buffer_wipe(&der);
	return ok;
}

static int load_private(struct store *store, OSSL_CALLBACK *callback, void *arg)
{
	struct handle handle;
	struct key *key;
	int ok;

	if (handle_make(&handle, store->ref.name, &store->ref.key, &store->about.chain))
		return report_failure(store->prov, REASON_HANDLE);
	key = key_from_handle(store->prov, &handle, &store->ref);
	ok = key && key_pass(key, callback, arg);
	key_put(key);
	return ok;
}

static int load_certificate(struct store *store, OSSL_CALLBACK *callback, void *arg)
{
	const struct buffer *chain = &store->about.chain;
	size_t start = store->offset;
	X509 *cert = chain_next(chain, &store->offset);

	if (!cert) {
		store->offset = chain->len;
		return report_loudly(store->prov, REASON_HANDLE,
				     "key '%s': its certificate is damaged\n"
				     "Attach it again with 'ecc-neon cert'.", store->ref.name);
	}
	X509_free(cert);
	return pass_der(OSSL_OBJECT_CERT, chain->data + start, store->offset - start, callback, arg);
}

static int store_load(void *ctx, OSSL_CALLBACK *callback, void *arg, OSSL_PASSPHRASE_CALLBACK *ask,
		      void *ask_arg)
{
	struct store *store = ctx;

	if (!key_is_next(store))
		return !store_eof(store) && load_certificate(store, callback, arg);
	store->key_is_done = true;
	if (store->expected == OSSL_STORE_INFO_PUBKEY ||
	    (!store->expected && store->ref.key.use == ECN_USE_PUBLIC))
		return load_public(store, callback, arg);
	return load_private(store, callback, arg);
}

const OSSL_DISPATCH key_store[] = {
	DISPATCH(STORE_OPEN, store_new),
	DISPATCH(STORE_SETTABLE_CTX_PARAMS, store_settable),
	DISPATCH(STORE_SET_CTX_PARAMS, store_set_params),
	DISPATCH(STORE_LOAD, store_load),
	DISPATCH(STORE_EOF, store_eof),
	DISPATCH(STORE_CLOSE, store_close),
	{}
};
