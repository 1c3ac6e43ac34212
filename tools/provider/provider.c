// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The entry point of ecc_neon.so. */
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>
#include <openssl/provider.h>
#include <string.h>
#include <unistd.h>

#include "tools/provider/provider.h"

#define PROPERTY	"provider=ecc_neon"
#define EC_NAMES	"EC:id-ecPublicKey:1.2.840.10045.2.1"
#define X25519_NAMES	"X25519:1.3.101.110"
#define X448_NAMES	"X448:1.3.101.111"
#define ED25519_NAMES	"ED25519:1.3.101.112"
#define RSA_NAMES	"RSA:rsaEncryption:1.2.840.113549.1.1.1"

/* The module has nothing for an ordinary RSA key, so a preference for PROPERTY must not draw it in. */
#define NOT_PREFERRED	"provider=ecc_neon_rsa"

static const OSSL_ALGORITHM keymgmts[] = {
	{ EC_NAMES, PROPERTY, ec_keymgmt, "EC keys and kernel key handles" },
	{ X25519_NAMES, PROPERTY, x25519_keymgmt, "X25519 keys" },
	{ X448_NAMES, PROPERTY, x448_keymgmt, "X448 keys" },
	{ ED25519_NAMES, PROPERTY, ed25519_keymgmt, "Ed25519 keys" },
	{ RSA_NAMES, NOT_PREFERRED, rsa_keymgmt, "Handles of RSA keys" },
	{}
};

/* These two lists begin with the algorithms that draw in the work of ordinary keys. */
#define NR_COMMON_KEYEXCHS	NR_EXCHANGE_TYPES
#define NR_COMMON_SIGNATURES	1

static const OSSL_ALGORITHM keyexchs[] = {
	{ "ECDH", PROPERTY, ec_keyexch, "ECDH in the kernel" },
	{ X25519_NAMES, PROPERTY, x25519_keyexch, "X25519 in the kernel" },
	{ X448_NAMES, PROPERTY, x448_keyexch, "X448 in the kernel" },
	{ OWN_NAME("ECDH"), PROPERTY, ec_keyexch, "ECDH with this provider's keys" },
	{ OWN_NAME("X25519"), PROPERTY, x25519_keyexch, "X25519 with this provider's keys" },
	{ OWN_NAME("X448"), PROPERTY, x448_keyexch, "X448 with this provider's keys" },
	{}
};

#define ECDSA_SHA2(bits, arc) {								\
	"ECDSA-SHA2-" #bits ":ECDSA-SHA" #bits ":ecdsa-with-SHA" #bits			\
	":1.2.840.10045.4.3." #arc, PROPERTY, ecdsa_sha##bits##_signature, NULL }
#define ECDSA_SHA3(bits, arc) {								\
	"ECDSA-SHA3-" #bits ":ecdsa_with_SHA3-" #bits ":id-ecdsa-with-sha3-" #bits	\
	":2.16.840.1.101.3.4.3." #arc, PROPERTY, ecdsa_sha3_##bits##_signature, NULL }

static const OSSL_ALGORITHM signatures[] = {
	{ "ECDSA", PROPERTY, ecdsa_signature, "ECDSA in the kernel" },
	{ OWN_NAME("ECDSA"), PROPERTY, ecdsa_signature, "ECDSA with this provider's keys" },
	{ "ECDSA-SHA1:ECDSA-SHA-1:ecdsa-with-SHA1:1.2.840.10045.4.1", PROPERTY,
	  ecdsa_sha1_signature, NULL },
	ECDSA_SHA2(224, 1), ECDSA_SHA2(256, 2), ECDSA_SHA2(384, 3), ECDSA_SHA2(512, 4),
	ECDSA_SHA3(224, 9), ECDSA_SHA3(256, 10), ECDSA_SHA3(384, 11), ECDSA_SHA3(512, 12),
	{ OWN_NAME("ED25519"), PROPERTY, ed25519_signature, "Ed25519 with this provider's keys" },
	{ ED25519_NAMES, PROPERTY, ed25519_signature, "Ed25519 in the kernel" },
	{ "ED25519ph", PROPERTY, ed25519ph_signature, "Ed25519ph, with ordinary keys only" },
	{ "ED25519ctx", PROPERTY, ed25519ctx_signature, "Ed25519ctx, with ordinary keys only" },
	{ OWN_NAME("RSA"), PROPERTY, rsa_signature, "RSA with this provider's keys" },
	{}
};

static const OSSL_ALGORITHM ciphers[] = {
	{ OWN_NAME("HPKE"), PROPERTY, hpke_cipher, "Decryption with a handle" },
	{ OWN_NAME("RSA"), PROPERTY, rsa_cipher, "RSA with this provider's keys" },
	{}
};

static const OSSL_ALGORITHM stores[] = {
	{ URI_SCHEME, PROPERTY, key_store, "Keys in the kernel" },
	{}
};

#define PKCS8	",structure=PrivateKeyInfo"
/* OpenSSL has two names for RSA's own form. */
#define PKCS1	",structure=pkcs1"
#define NATIVE	",structure=type-specific"

static const OSSL_ALGORITHM decoders[] = {
	{ EC_NAMES, PROPERTY ",input=der" PKCS8, handle_decoder, NULL },
	{ X25519_NAMES, PROPERTY ",input=der" PKCS8, handle_decoder, NULL },
	{ X448_NAMES, PROPERTY ",input=der" PKCS8, handle_decoder, NULL },
	{ ED25519_NAMES, PROPERTY ",input=der" PKCS8, handle_decoder, NULL },
	{ RSA_NAMES, PROPERTY ",input=der" PKCS8, handle_decoder, NULL },
	{}
};

static const OSSL_ALGORITHM encoders[] = {
	{ EC_NAMES, PROPERTY ",output=der" PKCS8, ec_der_encoder, NULL },
	{ EC_NAMES, PROPERTY ",output=pem" PKCS8, ec_pem_encoder, NULL },
	{ EC_NAMES, PROPERTY ",output=text", ec_text_encoder, NULL },
	{ X25519_NAMES, PROPERTY ",output=der" PKCS8, x25519_der_encoder, NULL },
	{ X25519_NAMES, PROPERTY ",output=pem" PKCS8, x25519_pem_encoder, NULL },
	{ X25519_NAMES, PROPERTY ",output=text", x25519_text_encoder, NULL },
	{ X448_NAMES, PROPERTY ",output=der" PKCS8, x448_der_encoder, NULL },
	{ X448_NAMES, PROPERTY ",output=pem" PKCS8, x448_pem_encoder, NULL },
	{ X448_NAMES, PROPERTY ",output=text", x448_text_encoder, NULL },
	{ ED25519_NAMES, PROPERTY ",output=der" PKCS8, ed25519_der_encoder, NULL },
	{ ED25519_NAMES, PROPERTY ",output=pem" PKCS8, ed25519_pem_encoder, NULL },
	{ ED25519_NAMES, PROPERTY ",output=text", ed25519_text_encoder, NULL },
	{ RSA_NAMES, PROPERTY ",output=der" PKCS8, rsa_der_encoder, NULL },
	{ RSA_NAMES, PROPERTY ",output=pem" PKCS8, rsa_pem_encoder, NULL },
	{ RSA_NAMES, PROPERTY ",output=text", rsa_text_encoder, NULL },
	{ RSA_NAMES, PROPERTY ",output=der" PKCS1, rsa_pkcs1_der_encoder, NULL },
	{ RSA_NAMES, PROPERTY ",output=pem" PKCS1, rsa_pkcs1_pem_encoder, NULL },
	{ RSA_NAMES, PROPERTY ",output=der" NATIVE, rsa_pkcs1_der_encoder, NULL },
	{ RSA_NAMES, PROPERTY ",output=pem" NATIVE, rsa_pkcs1_pem_encoder, NULL },
	{}
};

static const OSSL_ALGORITHM *query_operation(void *provctx, int operation, int *no_cache)
{
	const struct provider *prov = provctx;

	*no_cache = 0;
	switch (operation) {
	case OSSL_OP_KEYMGMT:
		return keymgmts;
	case OSSL_OP_KEYEXCH:
		return keyexchs + (prov->handles_only ? NR_COMMON_KEYEXCHS : 0);
	case OSSL_OP_SIGNATURE:
		return signatures + (prov->handles_only ? NR_COMMON_SIGNATURES : 0);
	case OSSL_OP_ASYM_CIPHER:
		return ciphers;
	case OSSL_OP_STORE:
		return stores;
	case OSSL_OP_DECODER:
		return decoders;
	case OSSL_OP_ENCODER:
		return encoders;
	}
	return NULL;
}

/*
 * libssl keeps a group only if the provider that offers it is the one that would
 * make its keys.  So offer them all, also those that the module lacks.
 */
static int get_capabilities(void *provctx, const char *name, OSSL_CALLBACK *callback, void *arg)
{
	struct provider *prov = provctx;

	if (strcasecmp(name, "TLS-GROUP"))
		return 1;
	return OSSL_PROVIDER_get_capabilities(prov->soft.provider, name, callback, arg);
}

static const OSSL_PARAM *gettable_params(void *provctx)
{
	static const OSSL_PARAM gettable[] = {
		OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
		OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
		OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
		OSSL_PARAM_utf8_ptr("serve", NULL, 0),
		OSSL_PARAM_END
	};

	return gettable;
}

static int get_params(void *provctx, OSSL_PARAM params[])
{
	OSSL_PARAM *name = OSSL_PARAM_locate(params, OSSL_PROV_PARAM_NAME);
	OSSL_PARAM *build = OSSL_PARAM_locate(params, OSSL_PROV_PARAM_BUILDINFO);
	OSSL_PARAM *status = OSSL_PARAM_locate(params, OSSL_PROV_PARAM_STATUS);
	OSSL_PARAM *serve = OSSL_PARAM_locate(params, "serve");
	const struct provider *prov = provctx;

	return (!name || OSSL_PARAM_set_utf8_ptr(name, "ecc_neon kernel ECC")) &&
	       (!build || OSSL_PARAM_set_utf8_ptr(build, "for " OPENSSL_VERSION_TEXT)) &&
	       (!serve || OSSL_PARAM_set_utf8_ptr(serve, prov->handles_only ? "handles" : "all")) &&
	       (!status || OSSL_PARAM_set_int(status, 1));
}

static const OSSL_ITEM *get_reason_strings(void *provctx)
{
	return report_reasons;
}

static void teardown(void *provctx)
{
	struct provider *prov = provctx;

	soft_close(&prov->soft);
	OPENSSL_free(prov);
}

static const OSSL_DISPATCH provider_functions[] = {
	DISPATCH(PROVIDER_QUERY_OPERATION, query_operation),
	DISPATCH(PROVIDER_GET_CAPABILITIES, get_capabilities),
	DISPATCH(PROVIDER_GETTABLE_PARAMS, gettable_params),
	DISPATCH(PROVIDER_GET_PARAMS, get_params),
	DISPATCH(PROVIDER_GET_REASON_STRINGS, get_reason_strings),
	DISPATCH(PROVIDER_TEARDOWN, teardown),
	{}
};

static void choose_log(struct provider *prov, const char *log)
{
	if (!strcmp(log, "none"))
		prov->log = LOG_TO_NONE;
	else if (!strcmp(log, "syslog") || (!strcmp(log, "auto") && !isatty(STDERR_FILENO)))
		prov->log = LOG_TO_SYSLOG;
	else if (strcmp(log, "auto") && strcmp(log, "stderr"))
		report_setting(prov, "log", log, "auto, syslog, stderr or none; using stderr");
}

/* A failure to load would go unheeded, so a wrong value means the careful choice. */
static bool read_settings(struct provider *prov, OSSL_FUNC_core_get_params_fn *core_get_params)
{
	const char *serve = "all", *fallback = "allow", *log = NULL;
	OSSL_PARAM params[] = {
		OSSL_PARAM_utf8_ptr("serve", &serve, 0),
		OSSL_PARAM_utf8_ptr("fallback", &fallback, 0),
		OSSL_PARAM_utf8_ptr("log", &log, 0),
		OSSL_PARAM_END
	};

	if (!core_get_params(prov->core, params))
		return false;

	choose_log(prov, log ?: strcmp(serve, "handles") ? "auto" : "none");

	prov->handles_only = strcmp(serve, "all");
	if (prov->handles_only && strcmp(serve, "handles"))
		report_setting(prov, "serve", serve, "all or handles; using handles");

	prov->fallback_is_error = strcmp(fallback, "allow");
	if (prov->fallback_is_error && strcmp(fallback, "error"))
		report_setting(prov, "fallback", fallback, "allow or error; using error");
	return true;
}

__attribute__((visibility("default")))
int OSSL_provider_init(const OSSL_CORE_HANDLE *core, const OSSL_DISPATCH *upcalls,
		       const OSSL_DISPATCH **functions, void **provctx)
{
	struct provider *prov = OPENSSL_zalloc(sizeof(*prov));
	OSSL_FUNC_core_get_params_fn *core_get_params = NULL;
	OSSL_FUNC_core_get_libctx_fn *core_get_libctx = NULL;
	bool same_library = false;

	if (!prov)
		return 0;
	prov->core = core;
	for (const OSSL_DISPATCH *upcall = upcalls; upcall->function_id; upcall++) {
		if (upcall->function_id == OSSL_FUNC_CORE_GET_PARAMS)
			core_get_params = OSSL_FUNC_core_get_params(upcall);
		else if (upcall->function_id == OSSL_FUNC_CORE_NEW_ERROR)
			prov->new_error = OSSL_FUNC_core_new_error(upcall);
		else if (upcall->function_id == OSSL_FUNC_CORE_VSET_ERROR)
			prov->vset_error = OSSL_FUNC_core_vset_error(upcall);
		else if (upcall->function_id == OSSL_FUNC_CORE_GET_LIBCTX)
			core_get_libctx = OSSL_FUNC_core_get_libctx(upcall);
		else if (upcall->function_id == OSSL_FUNC_CRYPTO_MALLOC)
			same_library = OSSL_FUNC_CRYPTO_malloc(upcall) == CRYPTO_malloc;
	}
	if (same_library && core_get_libctx)
		prov->host = (OSSL_LIB_CTX *)core_get_libctx(core);

	if (!core_get_params || !prov->new_error || !prov->vset_error ||
	    !read_settings(prov, core_get_params) || !soft_open(&prov->soft, core, upcalls)) {
		teardown(prov);
		return 0;
	}
	*functions = provider_functions;
	*provctx = prov;
	return 1;
}
