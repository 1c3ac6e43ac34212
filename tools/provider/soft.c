// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <openssl/crypto.h>
#include <openssl/provider.h>
#include <string.h>

#include "tools/provider/soft.h"

const char *key_type_name(enum key_type type)
{
	static const char *const names[] = { "EC", "X25519", "X448", "ED25519", "RSA" };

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

/* Clears *@ok if there is none. */
static void *find_function(const OSSL_DISPATCH *table, int number, bool *ok)
{
	for (; table && table->function_id; table++)
		if (table->function_id == number)
			return table->function;
	*ok = false;
	return NULL;
}

#define BIND(member, number) (out->member = find_function(table, OSSL_FUNC_##number, &ok))

static bool bind_keymgmt(struct soft *soft, enum key_type type)
{
	const OSSL_DISPATCH *table;
	struct soft_keymgmt *out = &soft->keymgmt[type];
	bool ok = true;

	table = find_algorithm(soft, OSSL_OP_KEYMGMT, key_type_name(type), "");
	BIND(new, KEYMGMT_NEW);
	BIND(free, KEYMGMT_FREE);
	BIND(dup, KEYMGMT_DUP);
	BIND(has, KEYMGMT_HAS);
	BIND(match, KEYMGMT_MATCH);
	BIND(validate, KEYMGMT_VALIDATE);
	BIND(import, KEYMGMT_IMPORT);
	BIND(export, KEYMGMT_EXPORT);
	BIND(get_params, KEYMGMT_GET_PARAMS);
	BIND(gettable_params, KEYMGMT_GETTABLE_PARAMS);
	BIND(gen_init, KEYMGMT_GEN_INIT);
	BIND(gen_set_params, KEYMGMT_GEN_SET_PARAMS);
	BIND(gen_settable_params, KEYMGMT_GEN_SETTABLE_PARAMS);
	BIND(gen, KEYMGMT_GEN);
	BIND(gen_cleanup, KEYMGMT_GEN_CLEANUP);
	if (type == KEY_RSA)
		return ok;
	BIND(set_params, KEYMGMT_SET_PARAMS);
	BIND(settable_params, KEYMGMT_SETTABLE_PARAMS);
	if (type != KEY_EC)
		return ok;
	BIND(gen_set_template, KEYMGMT_GEN_SET_TEMPLATE);
	return ok;
}

static bool bind_keyexch(struct soft *soft, enum key_type type)
{
	const char *name = type == KEY_EC ? "ECDH" : key_type_name(type);
	const OSSL_DISPATCH *table = find_algorithm(soft, OSSL_OP_KEYEXCH, name, "");
	struct soft_keyexch *out = &soft->keyexch[type];
	bool ok = true;

	BIND(newctx, KEYEXCH_NEWCTX);
	BIND(freectx, KEYEXCH_FREECTX);
	BIND(dupctx, KEYEXCH_DUPCTX);
	BIND(init, KEYEXCH_INIT);
	BIND(set_peer, KEYEXCH_SET_PEER);
	BIND(derive, KEYEXCH_DERIVE);
	if (type != KEY_EC)
		return ok;
	BIND(get_ctx_params, KEYEXCH_GET_CTX_PARAMS);
	BIND(gettable_ctx_params, KEYEXCH_GETTABLE_CTX_PARAMS);
	BIND(set_ctx_params, KEYEXCH_SET_CTX_PARAMS);
	BIND(settable_ctx_params, KEYEXCH_SETTABLE_CTX_PARAMS);
	return ok;
}

static bool bind_signature(struct soft *soft, struct soft_signature *out, const char *name)
{
	const OSSL_DISPATCH *table = find_algorithm(soft, OSSL_OP_SIGNATURE, name, "");
	bool ok = true;

	BIND(newctx, SIGNATURE_NEWCTX);
	BIND(freectx, SIGNATURE_FREECTX);
	BIND(dupctx, SIGNATURE_DUPCTX);
	BIND(sign_init, SIGNATURE_SIGN_INIT);
	BIND(sign, SIGNATURE_SIGN);
	BIND(verify_init, SIGNATURE_VERIFY_INIT);
	BIND(verify, SIGNATURE_VERIFY);
	BIND(get_ctx_params, SIGNATURE_GET_CTX_PARAMS);
	BIND(gettable_ctx_params, SIGNATURE_GETTABLE_CTX_PARAMS);
	BIND(set_ctx_params, SIGNATURE_SET_CTX_PARAMS);
	BIND(settable_ctx_params, SIGNATURE_SETTABLE_CTX_PARAMS);
	BIND(digest_sign_init, SIGNATURE_DIGEST_SIGN_INIT);
	BIND(digest_sign_update, SIGNATURE_DIGEST_SIGN_UPDATE);
	BIND(digest_sign_final, SIGNATURE_DIGEST_SIGN_FINAL);
	BIND(digest_verify_init, SIGNATURE_DIGEST_VERIFY_INIT);
	BIND(digest_verify_update, SIGNATURE_DIGEST_VERIFY_UPDATE);
	BIND(digest_verify_final, SIGNATURE_DIGEST_VERIFY_FINAL);
	if (out != &soft->rsa)
		return ok;
	BIND(verify_recover_init, SIGNATURE_VERIFY_RECOVER_INIT);
	BIND(verify_recover, SIGNATURE_VERIFY_RECOVER);
	return ok;
}

static bool bind_rsa_cipher(struct soft *soft)
{
	const OSSL_DISPATCH *table = find_algorithm(soft, OSSL_OP_ASYM_CIPHER, "RSA", "");
	struct soft_cipher *out = &soft->rsa_cipher;
	bool ok = true;

	BIND(newctx, ASYM_CIPHER_NEWCTX);
	BIND(freectx, ASYM_CIPHER_FREECTX);
	BIND(dupctx, ASYM_CIPHER_DUPCTX);
	BIND(encrypt_init, ASYM_CIPHER_ENCRYPT_INIT);
	BIND(encrypt, ASYM_CIPHER_ENCRYPT);
	BIND(decrypt_init, ASYM_CIPHER_DECRYPT_INIT);
	BIND(decrypt, ASYM_CIPHER_DECRYPT);
	BIND(get_ctx_params, ASYM_CIPHER_GET_CTX_PARAMS);
	BIND(gettable_ctx_params, ASYM_CIPHER_GETTABLE_CTX_PARAMS);
	BIND(set_ctx_params, ASYM_CIPHER_SET_CTX_PARAMS);
	BIND(settable_ctx_params, ASYM_CIPHER_SETTABLE_CTX_PARAMS);
	return ok;
}

/* False only if it lacks something that every OpenSSL has. */
static bool bind_eddsa(struct soft *soft, enum eddsa_variant variant)
{
	static const char *const names[] = { "ED25519", "ED25519ph", "ED25519ctx" };
	const OSSL_DISPATCH *table = find_algorithm(soft, OSSL_OP_SIGNATURE, names[variant], "");
	struct soft_eddsa *out = &soft->eddsa[variant];
	bool ok = true, is_usable;

	BIND(newctx, SIGNATURE_NEWCTX);
	BIND(freectx, SIGNATURE_FREECTX);
	BIND(dupctx, SIGNATURE_DUPCTX);
	BIND(get_ctx_params, SIGNATURE_GET_CTX_PARAMS);
	BIND(gettable_ctx_params, SIGNATURE_GETTABLE_CTX_PARAMS);
	BIND(digest_sign_init, SIGNATURE_DIGEST_SIGN_INIT);
	BIND(digest_sign, SIGNATURE_DIGEST_SIGN);
	BIND(digest_verify_init, SIGNATURE_DIGEST_VERIFY_INIT);
	BIND(digest_verify, SIGNATURE_DIGEST_VERIFY);
	is_usable = ok || variant != EDDSA_PURE;
	BIND(set_ctx_params, SIGNATURE_SET_CTX_PARAMS);
	BIND(sign_init, SIGNATURE_SIGN_INIT);
	BIND(sign_message_init, SIGNATURE_SIGN_MESSAGE_INIT);
	BIND(sign, SIGNATURE_SIGN);
	BIND(verify_init, SIGNATURE_VERIFY_INIT);
	BIND(verify_message_init, SIGNATURE_VERIFY_MESSAGE_INIT);
	BIND(verify, SIGNATURE_VERIFY);
	return is_usable;
}

static bool bind_encoder(struct soft *soft, enum key_type type, enum key_format format)
{
	static const char *const properties[] = {
		[FORMAT_DER] = "output=der,structure=PrivateKeyInfo",
		[FORMAT_PEM] = "output=pem,structure=PrivateKeyInfo",
		[FORMAT_TEXT] = "output=text",
		[FORMAT_PKCS1_DER] = "output=der,structure=type-specific",
		[FORMAT_PKCS1_PEM] = "output=pem,structure=type-specific",
	};
	struct soft_encoder *out = &soft->encoder[type][format];
	const OSSL_DISPATCH *table;
	bool ok = true;

	table = find_algorithm(soft, OSSL_OP_ENCODER, key_type_name(type), properties[format]);
	BIND(newctx, ENCODER_NEWCTX);
	BIND(freectx, ENCODER_FREECTX);
	BIND(encode, ENCODER_ENCODE);
	if (format == FORMAT_TEXT)
		return ok;
	BIND(set_ctx_params, ENCODER_SET_CTX_PARAMS);
	BIND(settable_ctx_params, ENCODER_SETTABLE_CTX_PARAMS);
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

	for (enum key_type type = 0; type < NR_KEY_TYPES; type++) {
		enum key_format nr_formats = type == KEY_RSA ? NR_FORMATS : NR_COMMON_FORMATS;

		if (!bind_keymgmt(soft, type) || (type < NR_EXCHANGE_TYPES && !bind_keyexch(soft, type)))
			return false;
		for (enum key_format format = 0; format < nr_formats; format++)
			if (!bind_encoder(soft, type, format))
				return false;
	}
	for (enum eddsa_variant variant = 0; variant < NR_EDDSA_VARIANTS; variant++)
		if (!bind_eddsa(soft, variant))
			return false;
	return bind_signature(soft, &soft->ecdsa, "ECDSA") && bind_signature(soft, &soft->rsa, "RSA") &&
	       bind_rsa_cipher(soft);
}

void soft_close(struct soft *soft)
{
	if (soft->provider)
		OSSL_PROVIDER_unload(soft->provider);
	OSSL_LIB_CTX_free(soft->libctx);
}
