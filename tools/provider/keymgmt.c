// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* OpenSSL's keymgmt interface: the default provider's, but for handles and new keys. */
#include <openssl/core_names.h>
#include <openssl/params.h>

#include "tools/provider/key.h"
#include "tools/provider/keygen.h"

#define PRIVATE		OSSL_KEYMGMT_SELECT_PRIVATE_KEY
#define PUBLIC		OSSL_KEYMGMT_SELECT_PUBLIC_KEY

/* To the default provider, a handle's private half is its public one. */
static int soft_selection(const struct key *key, int selection)
{
	if (key->handle && selection & PRIVATE)
		return (selection & ~PRIVATE) | PUBLIC;
	return selection;
}

static int keymgmt_has(const void *keydata, int selection)
{
	const struct key *key = keydata;

	return key && soft_of(key)->has(key->soft, soft_selection(key, selection));
}

static int keymgmt_match(const void *keydata1, const void *keydata2, int selection)
{
	const struct key *a = keydata1, *b = keydata2;

	return soft_of(a)->match(a->soft, b->soft, soft_selection(a, soft_selection(b, selection)));
}

static int keymgmt_validate(const void *keydata, int selection, int check)
{
	struct key *key = (struct key *)keydata;
	const struct ecn_type *curve;
	char name[MAX_CURVE_NAME];

	if (key->handle && selection & PRIVATE && !key_locate(key))
		return 0;

	/*
	 * Every peer's key comes here.  The full check multiplies it by the order, in
	 * software, which proves nothing more when the cofactor is 1.
	 */
	selection = soft_selection(key, selection);
	curve = key_curve(key, name);
	if (selection == PUBLIC && curve && curve->family == ECN_PRIME)
		check = OSSL_KEYMGMT_VALIDATE_QUICK_CHECK;
	return soft_of(key)->validate(key->soft, selection, check);
}

static void *keymgmt_dup(const void *keydata, int selection)
{
	const struct key *from = keydata;
	void *soft = soft_of(from)->dup(from->soft, soft_selection(from, selection));
	struct key *key = key_wrap(from->prov, from->type, soft);

	if (key && from->handle && selection & PRIVATE &&
	    !key_copy_handle(key, from->handle, from->ref)) {
		key_put(key);
		return NULL;
	}
	return key;
}

/* Takes the key that the decoder or the store made. */
static void *keymgmt_load(const void *reference, size_t size)
{
	return size == sizeof(struct key *) ? key_get(*(struct key *const *)reference) : NULL;
}

static int refuse_change(const struct key *key)
{
	return report_error(key->prov, REASON_REQUEST, "key '%s' is in the kernel and cannot change",
			    key->handle->name);
}

static int keymgmt_import(void *keydata, int selection, const OSSL_PARAM params[])
{
	struct key *key = keydata;

	if (!key)
		return 0;
	if (key->handle)
		return refuse_change(key);
	if (selection & PRIVATE && key_is_exported_handle(params))
		return key_import_handle(key, params);
	return soft_of(key)->import(key->soft, selection, params);
}

static int keymgmt_export(void *keydata, int selection, OSSL_CALLBACK *callback, void *arg)
{
	struct key *key = keydata;

	if (!key)
		return 0;
	if (key->handle && selection & PRIVATE)
		return key_export_handle(key, soft_selection(key, selection), callback, arg);
	return soft_of(key)->export(key->soft, selection, callback, arg);
}

static int keymgmt_get_params(void *keydata, OSSL_PARAM params[])
{
	struct key *key = keydata;

	return soft_of(key)->get_params(key->soft, params);
}

static int keymgmt_set_params(void *keydata, const OSSL_PARAM params[])
{
	struct key *key = keydata;

	if (key->handle && OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY))
		return refuse_change(key);
	return !soft_of(key)->set_params || soft_of(key)->set_params(key->soft, params);
}

/* NULL stands for the name of the key's type. */
static const char *operation_name(int operation, const char *exchange, const char *signature)
{
	switch (operation) {
	case OSSL_OP_KEYEXCH:
		return exchange;
	case OSSL_OP_SIGNATURE:
		return signature;
	case OSSL_OP_ASYM_CIPHER:
		return OWN_NAME("HPKE");
	}
	return NULL;
}

static const char *ec_operation_name(int operation)
{
	return operation_name(operation, OWN_NAME("ECDH"), OWN_NAME("ECDSA"));
}

static const char *x25519_operation_name(int operation)
{
	return operation_name(operation, OWN_NAME("X25519"), NULL);
}

static const char *x448_operation_name(int operation)
{
	return operation_name(operation, OWN_NAME("X448"), NULL);
}

static const char *ed25519_operation_name(int operation)
{
	return operation_name(operation, NULL, OWN_NAME("ED25519"));
}

static const char *rsa_operation_name(int operation)
{
	return operation == OSSL_OP_SIGNATURE || operation == OSSL_OP_ASYM_CIPHER ? OWN_NAME("RSA") :
										    NULL;
}

/* These three get no context to find the default provider by, and only describe. */
static const OSSL_PARAM *ec_types(int selection)
{
	static const OSSL_PARAM types[] = {
		OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, NULL, 0),
		OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_ENCODING, NULL, 0),
		OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, NULL, 0),
		OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, NULL, 0),
		OSSL_PARAM_BN(OSSL_PKEY_PARAM_PRIV_KEY, NULL, 0),
		OSSL_PARAM_END
	};

	return types;
}

static const OSSL_PARAM *raw_types(int selection)
{
	static const OSSL_PARAM types[] = {
		OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, NULL, 0),
		OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, NULL, 0),
		OSSL_PARAM_END
	};

	return selection & OSSL_KEYMGMT_SELECT_KEYPAIR ? types : NULL;
}

static const OSSL_PARAM *rsa_types(int selection)
{
	static const OSSL_PARAM types[] = {
		OSSL_PARAM_BN(OSSL_PKEY_PARAM_RSA_N, NULL, 0),
		OSSL_PARAM_BN(OSSL_PKEY_PARAM_RSA_E, NULL, 0),
		OSSL_PARAM_BN(OSSL_PKEY_PARAM_RSA_D, NULL, 0),
		OSSL_PARAM_BN(OSSL_PKEY_PARAM_RSA_FACTOR1, NULL, 0),
		OSSL_PARAM_BN(OSSL_PKEY_PARAM_RSA_FACTOR2, NULL, 0),
		OSSL_PARAM_BN(OSSL_PKEY_PARAM_RSA_EXPONENT1, NULL, 0),
		OSSL_PARAM_BN(OSSL_PKEY_PARAM_RSA_EXPONENT2, NULL, 0),
		OSSL_PARAM_BN(OSSL_PKEY_PARAM_RSA_COEFFICIENT1, NULL, 0),
		OSSL_PARAM_END
	};

	return selection & OSSL_KEYMGMT_SELECT_KEYPAIR ? types : NULL;
}

/* The functions that OpenSSL calls with nothing that tells the key's type. */
#define DEFINE_KEYMGMT(name, type, types, ...)						\
static void *name##_new(struct provider *prov)						\
{											\
	return key_wrap(prov, type, prov->soft.keymgmt[type].new(prov->soft.provctx));	\
}											\
											\
static void *name##_gen_init(struct provider *prov, int selection,			\
			     const OSSL_PARAM params[])					\
{											\
	return keygen_init(prov, type, selection, params);				\
}											\
											\
static const OSSL_PARAM *name##_gen_settable(void *ctx, struct provider *prov)		\
{											\
	return prov->soft.keymgmt[type].gen_settable_params(NULL, prov->soft.provctx);	\
}											\
											\
static const OSSL_PARAM *name##_gettable(struct provider *prov)				\
{											\
	return prov->soft.keymgmt[type].gettable_params(prov->soft.provctx);		\
}											\
											\
static const OSSL_PARAM *name##_settable(struct provider *prov)				\
{											\
	const struct soft_keymgmt *soft = &prov->soft.keymgmt[type];			\
											\
	return soft->settable_params ? soft->settable_params(prov->soft.provctx) : NULL; \
}											\
											\
const OSSL_DISPATCH name##_keymgmt[] = {						\
	DISPATCH(KEYMGMT_NEW, name##_new),						\
	DISPATCH(KEYMGMT_FREE, key_put),						\
	DISPATCH(KEYMGMT_DUP, keymgmt_dup),						\
	DISPATCH(KEYMGMT_LOAD, keymgmt_load),						\
	DISPATCH(KEYMGMT_QUERY_OPERATION_NAME, name##_operation_name),			\
	DISPATCH(KEYMGMT_HAS, keymgmt_has),						\
	DISPATCH(KEYMGMT_MATCH, keymgmt_match),						\
	DISPATCH(KEYMGMT_VALIDATE, keymgmt_validate),					\
	DISPATCH(KEYMGMT_IMPORT, keymgmt_import),					\
	DISPATCH(KEYMGMT_IMPORT_TYPES, types),						\
	DISPATCH(KEYMGMT_EXPORT, keymgmt_export),					\
	DISPATCH(KEYMGMT_EXPORT_TYPES, types),						\
	DISPATCH(KEYMGMT_GET_PARAMS, keymgmt_get_params),				\
	DISPATCH(KEYMGMT_GETTABLE_PARAMS, name##_gettable),				\
	DISPATCH(KEYMGMT_SET_PARAMS, keymgmt_set_params),				\
	DISPATCH(KEYMGMT_SETTABLE_PARAMS, name##_settable),				\
	DISPATCH(KEYMGMT_GEN_INIT, name##_gen_init),					\
	DISPATCH(KEYMGMT_GEN_SET_PARAMS, keygen_set_params),				\
	DISPATCH(KEYMGMT_GEN_SETTABLE_PARAMS, name##_gen_settable),			\
	DISPATCH(KEYMGMT_GEN, keygen_generate),						\
	DISPATCH(KEYMGMT_GEN_CLEANUP, keygen_cleanup),					\
	__VA_ARGS__									\
}

DEFINE_KEYMGMT(ec, KEY_EC, ec_types, DISPATCH(KEYMGMT_GEN_SET_TEMPLATE, keygen_set_template), {});
DEFINE_KEYMGMT(x25519, KEY_X25519, raw_types, {});
DEFINE_KEYMGMT(x448, KEY_X448, raw_types, {});
DEFINE_KEYMGMT(ed25519, KEY_ED25519, raw_types, {});
DEFINE_KEYMGMT(rsa, KEY_RSA, rsa_types, {});
