// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * A handle's private half, for whoever insists on one.
 *
 * EVP_PKEY_get1_EC_KEY() exports the whole key.  Programs such as OpenSSH check
 * neither that they got an EC_KEY nor that it has a scalar, and crash.  So there is
 * one, with which nothing can be done: n * 2^128.  It is out of range for each check,
 * too wide for ECDSA's multiplication and for each encoding, and takes every point to
 * infinity.  An RSA key's private parts are all zero, and nothing can be reduced by such
 * primes.  The handle goes along, for another instance of this provider.
 */
#include <openssl/bn.h>
#include <openssl/core_names.h>
#include <openssl/params.h>

#include "tools/lib/base/failure.h"
#include "tools/provider/key.h"

#define PARAM_HANDLE	"ecc-neon-handle"
#define EXCESS_LEN	16

static const char *const rsa_parts[] = {
	OSSL_PKEY_PARAM_RSA_D, OSSL_PKEY_PARAM_RSA_FACTOR1, OSSL_PKEY_PARAM_RSA_FACTOR2,
	OSSL_PKEY_PARAM_RSA_EXPONENT1, OSSL_PKEY_PARAM_RSA_EXPONENT2, OSSL_PKEY_PARAM_RSA_COEFFICIENT1,
};

struct export {
	OSSL_PARAM private[ARRAY_SIZE(rsa_parts) + 2];
	OSSL_CALLBACK *callback;
	void *arg;
};

static bool make_stand_in(const struct key *key, uint8_t *native, size_t len)
{
	OSSL_PARAM params[] = {
		OSSL_PARAM_BN(OSSL_PKEY_PARAM_EC_ORDER, native, len),
		OSSL_PARAM_END
	};
	BIGNUM *number = NULL;
	bool ok = soft_of(key)->get_params(key->soft, params) && OSSL_PARAM_get_BN(params, &number) &&
		  BN_lshift(number, number, 8 * EXCESS_LEN) &&
		  BN_bn2nativepad(number, native, len) > 0;

	BN_free(number);
	return ok;
}

static int add_private(const OSSL_PARAM public[], void *arg)
{
	struct export *export = arg;
	OSSL_PARAM *params = OSSL_PARAM_merge(public, export->private);
	int ok = params && export->callback(params, export->arg);

	OSSL_PARAM_free(params);
	return ok;
}

int key_export_handle(const struct key *key, int selection, OSSL_CALLBACK *callback, void *arg)
{
	struct export export = { .callback = callback, .arg = arg };
	uint8_t scalar[ECN_MAX_FIELD_LEN + EXCESS_LEN] = {}, *der;
	size_t len = handle_encode(&der, key->handle);
	int ok = len;

	export.private[0] = OSSL_PARAM_construct_octet_string(PARAM_HANDLE, der, len);
	/* Any bytes are a key of the remaining types, and no old call takes one. */
	if (key->type == KEY_EC) {
		ok = ok && make_stand_in(key, scalar, sizeof(scalar));
		export.private[1] = OSSL_PARAM_construct_BN(OSSL_PKEY_PARAM_PRIV_KEY, scalar,
							    sizeof(scalar));
	} else if (key->type == KEY_RSA) {
		for (size_t i = 0; i < ARRAY_SIZE(rsa_parts); i++)
			export.private[1 + i] = OSSL_PARAM_construct_BN(rsa_parts[i], scalar, 1);
	}
	ok = ok && soft_of(key)->export(key->soft, selection, add_private, &export);
	OPENSSL_free(der);
	return ok;
}

bool key_is_exported_handle(const OSSL_PARAM params[])
{
	return OSSL_PARAM_locate_const(params, PARAM_HANDLE);
}

int key_import_handle(struct key *key, const OSSL_PARAM params[])
{
	enum handle_status status = HANDLE_FOREIGN;
	struct handle handle;
	const void *der;
	size_t len;

	if (OSSL_PARAM_get_octet_string_ptr(OSSL_PARAM_locate_const(params, PARAM_HANDLE), &der,
					    &len))
		status = handle_decode(&handle, der, len);
	if (status != HANDLE_OK)
		return report_error(key->prov, REASON_HANDLE, "%s", handle_strerror(status));
	return key_adopt(key, &handle, NULL);
}
