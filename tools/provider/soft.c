// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <openssl/crypto.h>
#include <openssl/provider.h>
#include <string.h>

#include "tools/provider/soft.h"

const char *key_type_name(enum key_type type)
{
	static const char *const names[] = { "EC", "X25519", "X448" };

	return names[type];
}

/* The algorithm whose first name is @name, and whose properties contain @property. */
static const OSSL_DISPATCH *find_algorithm(const struct soft *soft, int operation,
					   const char *name, const char *property)
{
	size_t len = strlen(name);
	const OSSL_ALGORITHM *alg;
	int no_cache;

	alg = OSSL_PROVIDER_query_operation(soft->provider, operation, &no_cache);
	for (; alg && alg->algorithm_names; alg++)
		if (strcspn(alg->algorithm_names, ":") == len &&
		    !strncmp(alg->algorithm_names, name, len) &&
		    strstr(alg->property_definition, property))
			return alg->implementation;
	return NULL;
}

static const OSSL_DISPATCH *find_function(const OSSL_DISPATCH *table, int number)
{
	for (; table && table->function_id; table++)
		if (table->function_id == number)
			return table;
	return NULL;
}

#define BIND(operation, function, number)				\
	entry = find_function(table, OSSL_FUNC_##number);		\
	ok = ok && entry;						\
	out->function = entry ? OSSL_FUNC_##operation##_##function(entry) : NULL;

static bool bind_keymgmt(struct soft *soft, enum key_type type)
{
	const OSSL_DISPATCH *entry, *table;
	struct soft_keymgmt *out = &soft->keymgmt[type];
	bool ok = true;

	table = find_algorithm(soft, OSSL_OP_KEYMGMT, key_type_name(type), "");
	SOFT_KEYMGMT(BIND)
	if (type != KEY_EC)
		return ok;
	SOFT_EC_KEYMGMT(BIND)
	return ok;
}

static bool bind_keyexch(struct soft *soft, enum key_type type)
{
	const char *name = type == KEY_EC ? "ECDH" : key_type_name(type);
	const OSSL_DISPATCH *entry, *table = find_algorithm(soft, OSSL_OP_KEYEXCH, name, "");
	struct soft_keyexch *out = &soft->keyexch[type];
	bool ok = true;

	SOFT_KEYEXCH(BIND)
	if (type != KEY_EC)
		return ok;
	SOFT_EC_KEYEXCH(BIND)
	return ok;
}

static bool bind_signature(struct soft *soft)
{
	const OSSL_DISPATCH *entry, *table = find_algorithm(soft, OSSL_OP_SIGNATURE, "ECDSA", "");
	struct soft_signature *out = &soft->ecdsa;
	bool ok = true;

	SOFT_SIGNATURE(BIND)
	return ok;
}

static bool bind_encoder(struct soft *soft, enum key_format format, const char *property)
{
	const OSSL_DISPATCH *entry, *table = find_algorithm(soft, OSSL_OP_ENCODER, "EC", property);
	struct soft_encoder *out = &soft->pkcs8[format];
	bool ok = true;

	SOFT_ENCODER(BIND)
	return ok;
}

bool soft_open(struct soft *soft, const OSSL_CORE_HANDLE *core, const OSSL_DISPATCH *upcalls)
{
	soft->libctx = OSSL_LIB_CTX_new_from_dispatch(core, upcalls);
	if (!soft->libctx)
		return false;
	soft->provider = OSSL_PROVIDER_load(soft->libctx, "default");
	if (!soft->provider)
		return false;
	soft->provctx = OSSL_PROVIDER_get0_provider_ctx(soft->provider);

	for (enum key_type type = 0; type < NR_KEY_TYPES; type++)
		if (!bind_keymgmt(soft, type) || !bind_keyexch(soft, type))
			return false;
	return bind_signature(soft) &&
	       bind_encoder(soft, FORMAT_DER, "output=der,structure=PrivateKeyInfo") &&
	       bind_encoder(soft, FORMAT_PEM, "output=pem,structure=PrivateKeyInfo");
}

void soft_close(struct soft *soft)
{
	if (soft->provider)
		OSSL_PROVIDER_unload(soft->provider);
	OSSL_LIB_CTX_free(soft->libctx);
}
