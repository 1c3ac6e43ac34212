// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <errno.h>
#include <openssl/core_names.h>
#include <openssl/core_object.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/objects.h>
#include <openssl/params.h>
#include <string.h>

#include "tools/lib/key/advice.h"
#include "tools/provider/key.h"

struct key *key_wrap(struct provider *prov, enum key_type type, void *soft)
{
	struct key *key;

	if (!soft)
		return NULL;
	key = OPENSSL_zalloc(sizeof(*key));
	if (!key) {
		prov->soft.keymgmt[type].free(soft);
		return NULL;
	}
	key->prov = prov;
	key->type = type;
	key->references = 1;
	key->soft = soft;
	return key;
}

struct key *key_get(struct key *key)
{
	if (key)
		key->references++;
	return key;
}

void key_put(struct key *key)
{
	if (!key || --key->references)
		return;
	soft_of(key)->free(key->soft);
	OPENSSL_free(key->handle);
	OPENSSL_free(key->ref);
	OPENSSL_free(key);
}

/* Threads may find the key at the same time; the first one's copy stays. */
static bool keep_ref(struct key *key, const struct key_ref *ref)
{
	struct key_ref *copy = OPENSSL_memdup(ref, sizeof(*ref)), *none = NULL;

	if (!copy)
		return false;
	if (!atomic_compare_exchange_strong(&key->ref, &none, copy))
		OPENSSL_free(copy);
	return true;
}

/* Like the library, this records a failure and returns -1. */
static int find(struct key *key)
{
	struct key_ref ref;

	if (key->ref)
		return 0;
	return handle_locate(&ref, key->handle) ?: keep_ref(key, &ref) ? 0 : out_of_memory();
}

bool key_copy_handle(struct key *key, const struct handle *handle, const struct key_ref *ref)
{
	key->handle = OPENSSL_memdup(handle, sizeof(*handle));
	return key->handle && (!ref || keep_ref(key, ref));
}

static char *point_format(const struct handle *handle)
{
	switch (handle->point[0] & ~1) {
	case POINT_CONVERSION_COMPRESSED:
		return OSSL_PKEY_EC_POINT_CONVERSION_FORMAT_COMPRESSED;
	case POINT_CONVERSION_HYBRID:
		return OSSL_PKEY_EC_POINT_CONVERSION_FORMAT_HYBRID;
	}
	return OSSL_PKEY_EC_POINT_CONVERSION_FORMAT_UNCOMPRESSED;
}

static enum key_type type_of(const struct handle *handle)
{
	return handle->curve == NID_X25519 ? KEY_X25519 :
	       handle->curve == NID_X448 ? KEY_X448 :
	       handle->curve == NID_rsaEncryption ? KEY_RSA :
	       handle->curve == NID_ED25519 ? KEY_ED25519 : KEY_EC;
}

static bool to_native(uint8_t *out, const uint8_t *big_endian, size_t len)
{
	BIGNUM *number = BN_bin2bn(big_endian, len, NULL);
	bool ok = number && BN_bn2nativepad(number, out, len) > 0;

	BN_free(number);
	return ok;
}

static bool import_rsa(struct key *key, const struct handle *handle)
{
	uint8_t n[ECN_MAX_RSA_LEN], e[ECN_RSA_EXPONENT_LEN];
	size_t len = ecn_field_len(handle_type(handle));
	const OSSL_PARAM params[] = {
		OSSL_PARAM_BN(OSSL_PKEY_PARAM_RSA_N, n, len),
		OSSL_PARAM_BN(OSSL_PKEY_PARAM_RSA_E, e, sizeof(e)),
		OSSL_PARAM_END
	};

	return to_native(n, handle->point, len) && to_native(e, handle->point + len, sizeof(e)) &&
	       soft_of(key)->import(key->soft, OSSL_KEYMGMT_SELECT_PUBLIC_KEY, params);
}

static bool import_point(struct key *key, const struct handle *handle)
{
	/* Only an EC key heeds the first two. */
	const OSSL_PARAM params[] = {
		OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME,
						 (char *)OBJ_nid2sn(handle->curve), 0),
		OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT,
						 point_format(handle), 0),
		OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, (void *)handle->point,
					handle->point_len),
		OSSL_PARAM_END
	};

	return soft_of(key)->import(key->soft, OSSL_KEYMGMT_SELECT_ALL, params);
}

bool key_adopt(struct key *key, const struct handle *handle, const struct key_ref *ref)
{
	if (!handle_type(handle) || key->type != type_of(handle))
		return report_loudly(key->prov, REASON_HANDLE, "%s", handle_strerror(HANDLE_DAMAGED));
	if (!(key->type == KEY_RSA ? import_rsa : import_point)(key, handle) ||
	    !key_copy_handle(key, handle, ref))
		return false;
	return !find(key) || key->prov->handles_only || report_failure(key->prov, REASON_HANDLE);
}

/*
 * Using a handle makes OpenSSL fetch our keymgmt, and its cache answers every later
 * fetch with the first that it saw.  So let it see its own choice before that.
 * Signing in another library context does the like for all of our signatures, and one
 * fetch makes it see all of the others.
 */
static void yield_other_keys(const struct provider *prov, enum key_type type)
{
	if (!(prov->handles_only || type == KEY_RSA) || !prov->host)
		return;
	ERR_set_mark();
	EVP_KEYMGMT_free(EVP_KEYMGMT_fetch(prov->host, key_type_name(type), NULL));
	EVP_SIGNATURE_free(EVP_SIGNATURE_fetch(prov->host, "ED25519", NULL));
	ERR_pop_to_mark();
}

struct key *key_from_handle(struct provider *prov, const struct handle *handle,
			    const struct key_ref *ref)
{
	enum key_type type = type_of(handle);
	struct key *key = key_wrap(prov, type, prov->soft.keymgmt[type].new(prov->soft.provctx));

	yield_other_keys(prov, type);
	if (key && key_adopt(key, handle, ref))
		return key;
	key_put(key);
	return NULL;
}

int key_pass(struct key *key, OSSL_CALLBACK *callback, void *arg)
{
	int type = OSSL_OBJECT_PKEY;
	const OSSL_PARAM object[] = {
		OSSL_PARAM_int(OSSL_OBJECT_PARAM_TYPE, &type),
		OSSL_PARAM_construct_utf8_string(OSSL_OBJECT_PARAM_DATA_TYPE,
						 (char *)key_type_name(key->type), 0),
		OSSL_PARAM_octet_string(OSSL_OBJECT_PARAM_REFERENCE, &key, sizeof(struct key *)),
		OSSL_PARAM_END
	};

	return callback(object, arg);
}

static bool get_param(const struct key *key, OSSL_PARAM *param)
{
	OSSL_PARAM params[] = { *param, OSSL_PARAM_END };

	if (!soft_of(key)->get_params(key->soft, params))
		return false;
	*param = params[0];
	return OSSL_PARAM_modified(param);
}

const struct ecn_type *key_curve(const struct key *key, char name[MAX_CURVE_NAME])
{
	OSSL_PARAM param = OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, name, MAX_CURVE_NAME);

	if (key->type != KEY_EC)
		strcpy(name, key_type_name(key->type));
	else if (!get_param(key, &param))
		strcpy(name, "explicit parameters");
	return ecn_type_find(name);
}

static bool get_octets(const struct key *key, const char *name, uint8_t *out, size_t len)
{
	OSSL_PARAM param = OSSL_PARAM_octet_string(name, out, len);

	return get_param(key, &param) && param.return_size == len;
}

bool key_point(const struct key *key, const struct ecn_type *curve, uint8_t *point)
{
	/* An EC key's "pub" may be compressed, and its encoded one never is. */
	const char *name = key->type == KEY_EC ? OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY :
						 OSSL_PKEY_PARAM_PUB_KEY;

	return get_octets(key, name, point, ecn_point_len(curve)) ||
	       report_error(key->prov, REASON_REQUEST, "the key has no valid public half");
}

static bool get_integer(const struct key *key, const char *name, uint8_t *out, size_t len)
{
	uint8_t native[ECN_MAX_FIELD_LEN] = {};
	OSSL_PARAM param = OSSL_PARAM_BN(name, native, sizeof(native));
	BIGNUM *number = BN_secure_new();
	bool ok = number && get_param(key, &param) && OSSL_PARAM_get_BN(&param, &number) &&
		  BN_bn2binpad(number, out, len) > 0;

	BN_clear_free(number);
	OPENSSL_cleanse(native, sizeof(native));
	return ok;
}

bool key_scalar(const struct key *key, const struct ecn_type *curve, uint8_t *scalar)
{
	return (key->type == KEY_EC ? get_integer : get_octets)(key, OSSL_PKEY_PARAM_PRIV_KEY,
								scalar, ecn_field_len(curve)) ||
	       report_error(key->prov, REASON_REQUEST, "the key has no valid private half");
}

int key_locate(struct key *key)
{
	return !(key->ref ? key_ref_renew(key->ref) : find(key)) ||
	       report_failure(key->prov, REASON_HANDLE);
}

static bool is_ready(struct key *key, enum ecn_use use)
{
	return !(find(key) ?: key_require(&key->ref->key, key->handle->name, use)) ||
	       report_failure(key->prov, REASON_HANDLE);
}

/* @result is a length or a negative errno. */
static int take_length(struct key *key, size_t *len, int result)
{
	if (result < 0)
		return report_failure(key->prov, REASON_KERNEL);
	*len = result;
	return 1;
}

int key_sign(struct key *key, uint8_t sig[ECN_MAX_SIG_LEN], size_t *sig_len,
	     const uint8_t *data, size_t len)
{
	return is_ready(key, ECN_USE_SIGN) &&
	       take_length(key, sig_len, key_ref_sign(key->ref, ECN_SIG_DER, sig, data, len));
}

int key_verify(struct key *key, const uint8_t *sig, size_t sig_len, const uint8_t *data, size_t len)
{
	int err;

	if (find(key))
		return report_failure(key->prov, REASON_HANDLE);
	err = key_ref_verify(key->ref, ECN_SIG_DER, sig, sig_len, data, len);
	if (err && err != -EKEYREJECTED)
		return report_failure(key->prov, REASON_KERNEL);
	return !err;
}

int key_derive(struct key *key, uint8_t secret[ECN_MAX_FIELD_LEN], const uint8_t *peer)
{
	return is_ready(key, ECN_USE_DERIVE) &&
	       take_length(key, &(size_t){ 0 }, key_ref_derive(key->ref, secret, peer));
}

int key_decrypt(struct key *key, uint8_t out[HPKE_MAX_LEN], size_t *out_len, const uint8_t *in,
		size_t len)
{
	return is_ready(key, ECN_USE_DECRYPT) &&
	       take_length(key, out_len, key_ref_decrypt(key->ref, out, in, len));
}

int key_rsa_sign(struct key *key, enum ecn_padding padding, int hash, uint8_t *sig, size_t *sig_len,
		 const uint8_t *digest, size_t len)
{
	uint8_t made[ECN_MAX_RSA_LEN];

	if (!is_ready(key, ECN_USE_SIGN) ||
	    !take_length(key, sig_len, key_ref_rsa_sign(key->ref, padding, hash, made, digest, len)))
		return 0;
	memcpy(sig, made, *sig_len);
	return 1;
}

int key_rsa_decrypt(struct key *key, int hash, uint8_t *out, size_t *out_len, const uint8_t *in,
		    size_t len)
{
	uint8_t message[ECN_MAX_RSA_LEN];
	int ok = is_ready(key, ECN_USE_DECRYPT) &&
		 take_length(key, out_len, key_ref_rsa_decrypt(key->ref, hash, message, in, len));

	if (ok)
		memcpy(out, message, *out_len);
	OPENSSL_cleanse(message, sizeof(message));
	return ok;
}
