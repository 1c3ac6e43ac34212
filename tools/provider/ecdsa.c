// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * ECDSA.  Messages are hashed here, and the digest goes to the module or to the
 * default provider, whose context also keeps the options and names the algorithm.
 */
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <string.h>

#include "include/uapi/ecc_neon.h"
#include "tools/provider/afalg.h"
#include "tools/provider/key.h"

/* Since OpenSSL 3.2: 1 asks for RFC 6979's nonces. */
#define PARAM_NONCE_TYPE	"nonce-type"

struct signature {
	struct provider *prov;
	const struct soft_signature *ops;
	void *soft;
	struct key *key;
	EVP_MD_CTX *hash;	/* NULL when the caller brings the digest */
	/* For an algorithm such as ECDSA-SHA256: */
	const char *digest;
	bool takes_message;
	void *claimed;		/* the signature to verify at the end */
	size_t claimed_len;
};

static void signature_free(void *ctx)
{
	struct signature *sig = ctx;

	if (sig->soft)
		sig->ops->freectx(sig->soft);
	key_put(sig->key);
	EVP_MD_CTX_free(sig->hash);
	OPENSSL_free(sig->claimed);
	OPENSSL_free(sig);
}

static struct signature *signature_alloc(struct provider *prov)
{
	struct signature *sig = OPENSSL_zalloc(sizeof(*sig));

	if (sig) {
		sig->prov = prov;
		sig->ops = &prov->soft.ecdsa;
	}
	return sig;
}

static void *signature_new(void *provctx, const char *properties)
{
	struct signature *sig = signature_alloc(provctx);

	if (!sig)
		return NULL;
	sig->soft = sig->ops->newctx(sig->prov->soft.provctx, NULL);
	if (sig->soft)
		return sig;
	signature_free(sig);
	return NULL;
}

static void *signature_dup(void *ctx)
{
	const struct signature *from = ctx;
	struct signature *sig = signature_alloc(from->prov);

	if (!sig)
		return NULL;
	sig->soft = sig->ops->dupctx(from->soft);
	sig->key = key_get(from->key);
	sig->hash = from->hash ? EVP_MD_CTX_new() : NULL;
	sig->digest = from->digest;
	sig->takes_message = from->takes_message;
	sig->claimed = from->claimed ? OPENSSL_memdup(from->claimed, from->claimed_len) : NULL;
	sig->claimed_len = from->claimed_len;
	if (sig->soft && !sig->claimed == !from->claimed &&
	    (!from->hash || (sig->hash && EVP_MD_CTX_copy_ex(sig->hash, from->hash))))
		return sig;
	signature_free(sig);
	return NULL;
}

static int signature_get_params(void *ctx, OSSL_PARAM params[])
{
	struct signature *sig = ctx;

	return sig->ops->get_ctx_params(sig->soft, params);
}

static int signature_set_params(void *ctx, const OSSL_PARAM params[])
{
	const OSSL_PARAM *digest = OSSL_PARAM_locate_const(params, OSSL_SIGNATURE_PARAM_DIGEST);
	const OSSL_PARAM *nonce = OSSL_PARAM_locate_const(params, PARAM_NONCE_TYPE);
	struct signature *sig = ctx;
	unsigned int nonce_type;
	const char *name;

	if (digest && sig->hash && (!OSSL_PARAM_get_utf8_string_ptr(digest, &name) ||
				    !EVP_MD_is_a(EVP_MD_CTX_get0_md(sig->hash), name)))
		return report_error(sig->prov, REASON_REQUEST, "the digest is already chosen");
	if (nonce && sig->key && sig->key->handle &&
	    (!OSSL_PARAM_get_uint(nonce, &nonce_type) || nonce_type))
		return report_error(sig->prov, REASON_REQUEST, "the kernel chooses its own nonces");
	return sig->ops->set_ctx_params(sig->soft, params);
}

static const OSSL_PARAM *signature_gettable(void *ctx, struct provider *prov)
{
	return prov->soft.ecdsa.gettable_ctx_params(NULL, prov->soft.provctx);
}

static const OSSL_PARAM *signature_settable(struct signature *sig, struct provider *prov)
{
	return prov->soft.ecdsa.settable_ctx_params(sig ? sig->soft : NULL, prov->soft.provctx);
}

/* Without a @key, start again with the last one. */
static int start(struct signature *sig, struct key *key, bool signing, const OSSL_PARAM params[])
{
	if (key) {
		key_get(key);
		key_put(sig->key);
		sig->key = key;
	}
	if (!sig->key)
		return report_error(sig->prov, REASON_REQUEST, "there is no key");

	EVP_MD_CTX_free(sig->hash);
	sig->hash = NULL;
	return (signing ? sig->ops->sign_init : sig->ops->verify_init)(sig->soft, sig->key->soft,
								       NULL) &&
	       signature_set_params(sig, params);
}

static int sign_init(void *ctx, void *key, const OSSL_PARAM params[])
{
	return start(ctx, key, true, params);
}

static int verify_init(void *ctx, void *key, const OSSL_PARAM params[])
{
	return start(ctx, key, false, params);
}

/* If the caller has named a digest, it must bring one of that length. */
static bool is_named_length(struct signature *sig, size_t len)
{
	size_t named = 0;
	OSSL_PARAM params[] = {
		OSSL_PARAM_size_t(OSSL_SIGNATURE_PARAM_DIGEST_SIZE, &named),
		OSSL_PARAM_END
	};

	if (!signature_get_params(sig, params))
		return false;
	return !named || named == len ||
	       report_error(sig->prov, REASON_REQUEST, "the digest has %zu bytes, not %zu", len,
			    named);
}

static bool is_kernel_length(size_t len)
{
	return len >= ECC_NEON_MIN_DIGEST_LEN && len <= ECC_NEON_MAX_DIGEST_LEN;
}

static bool suits_handle(struct signature *sig, size_t len)
{
	if (!is_kernel_length(len))
		return report_loudly(sig->prov, REASON_REQUEST,
				     "key '%s' takes a digest of %d to %d bytes, not %zu",
				     sig->key->handle->name, ECC_NEON_MIN_DIGEST_LEN,
				     ECC_NEON_MAX_DIGEST_LEN, len);
	return is_named_length(sig, len);
}

static int sign(void *ctx, unsigned char *out, size_t *out_len, size_t room,
		const unsigned char *digest, size_t digest_len)
{
	uint8_t der[ECN_MAX_SIG_LEN];
	struct signature *sig = ctx;
	char name[MAX_CURVE_NAME];
	size_t len;

	if (out && !sig->key->handle) {
		key_curve(sig->key, name);
		if (!report_fallback(sig->prov, FALLBACK_KEY_FILE, name))
			return 0;
	}
	if (!out || !sig->key->handle)
		return sig->ops->sign(sig->soft, out, out_len, room, digest, digest_len);

	if (!suits_handle(sig, digest_len) || !key_sign(sig->key, der, &len, digest, digest_len))
		return 0;
	if (len > room)
		return report_error(sig->prov, REASON_REQUEST, "the signature needs %zu bytes", len);
	memcpy(out, der, len);
	*out_len = len;
	return 1;
}

static int verify(void *ctx, const unsigned char *der, size_t len, const unsigned char *digest,
		  size_t digest_len)
{
	uint8_t point[ECN_MAX_POINT_LEN];
	const struct ecn_type *curve;
	struct signature *sig = ctx;
	char name[MAX_CURVE_NAME];
	int ret;

	if (sig->key->handle)
		return suits_handle(sig, digest_len) &&
		       key_verify(sig->key, der, len, digest, digest_len);

	curve = key_curve(sig->key, name);
	if (!curve)
		ret = report_fallback(sig->prov, FALLBACK_CURVE, name);
	else if (!is_kernel_length(digest_len))
		ret = report_fallback(sig->prov, FALLBACK_DIGEST, name);
	else if (!is_named_length(sig, digest_len) || !key_point(sig->key, curve, point))
		ret = 0;
	else
		ret = afalg_verify(sig->prov, curve, point, der, len, digest, digest_len);
	return ret == FALL_BACK ? sig->ops->verify(sig->soft, der, len, digest, digest_len) : ret;
}

/* Without a @name, start again with the last digest. */
static int digest_start(struct signature *sig, const char *name, struct key *key, bool signing,
			const OSSL_PARAM params[])
{
	OSSL_PARAM choice[] = { OSSL_PARAM_END, OSSL_PARAM_END };
	EVP_MD *md;
	int ok;

	if (!name || !*name)
		name = sig->hash ? EVP_MD_get0_name(EVP_MD_CTX_get0_md(sig->hash)) : "SHA256";
	md = EVP_MD_fetch(sig->prov->soft.libctx, name, NULL);
	if (!md)
		return 0;

	choice[0] = OSSL_PARAM_construct_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST,
						     (char *)EVP_MD_get0_name(md), 0);
	ok = start(sig, key, signing, choice);
	if (ok) {
		sig->hash = EVP_MD_CTX_new();
		ok = sig->hash && EVP_DigestInit_ex2(sig->hash, md, NULL) &&
		     signature_set_params(sig, params);
	}
	EVP_MD_free(md);
	return ok;
}

static int digest_sign_init(void *ctx, const char *name, void *key, const OSSL_PARAM params[])
{
	return digest_start(ctx, name, key, true, params);
}

static int digest_verify_init(void *ctx, const char *name, void *key, const OSSL_PARAM params[])
{
	return digest_start(ctx, name, key, false, params);
}

static int digest_update(void *ctx, const unsigned char *data, size_t len)
{
	struct signature *sig = ctx;

	return sig->hash && EVP_DigestUpdate(sig->hash, data, len);
}

static int digest_sign_final(void *ctx, unsigned char *out, size_t *out_len, size_t room)
{
	unsigned char digest[EVP_MAX_MD_SIZE];
	struct signature *sig = ctx;
	unsigned int len = 0;

	/* A question about the length must leave the hash open. */
	if (!sig->hash || (out && !EVP_DigestFinal_ex(sig->hash, digest, &len)))
		return 0;
	return sign(sig, out, out_len, room, digest, len);
}

static int digest_verify_final(void *ctx, const unsigned char *der, size_t der_len)
{
	unsigned char digest[EVP_MAX_MD_SIZE];
	struct signature *sig = ctx;
	unsigned int len;

	if (!sig->hash || !EVP_DigestFinal_ex(sig->hash, digest, &len))
		return 0;
	return verify(sig, der, der_len, digest, len);
}

const OSSL_DISPATCH ecdsa_signature[] = {
	DISPATCH(SIGNATURE_NEWCTX, signature_new),
	DISPATCH(SIGNATURE_DUPCTX, signature_dup),
	DISPATCH(SIGNATURE_FREECTX, signature_free),
	DISPATCH(SIGNATURE_GET_CTX_PARAMS, signature_get_params),
	DISPATCH(SIGNATURE_GETTABLE_CTX_PARAMS, signature_gettable),
	DISPATCH(SIGNATURE_SET_CTX_PARAMS, signature_set_params),
	DISPATCH(SIGNATURE_SETTABLE_CTX_PARAMS, signature_settable),
	DISPATCH(SIGNATURE_SIGN_INIT, sign_init),
	DISPATCH(SIGNATURE_SIGN, sign),
	DISPATCH(SIGNATURE_VERIFY_INIT, verify_init),
	DISPATCH(SIGNATURE_VERIFY, verify),
	DISPATCH(SIGNATURE_DIGEST_SIGN_INIT, digest_sign_init),
	DISPATCH(SIGNATURE_DIGEST_SIGN_UPDATE, digest_update),
	DISPATCH(SIGNATURE_DIGEST_SIGN_FINAL, digest_sign_final),
	DISPATCH(SIGNATURE_DIGEST_VERIFY_INIT, digest_verify_init),
	DISPATCH(SIGNATURE_DIGEST_VERIFY_UPDATE, digest_update),
	DISPATCH(SIGNATURE_DIGEST_VERIFY_FINAL, digest_verify_final),
	{}
};

/* The algorithms whose names give the digest, for EVP_PKEY_sign_message_init() and its kin. */

static void *named_new(void *provctx, const char *digest)
{
	struct signature *sig = signature_new(provctx, NULL);

	if (sig)
		sig->digest = digest;
	return sig;
}

static const char **named_key_types(void)
{
	static const char *const types[] = { "EC", NULL };

	return (const char **)types;
}

static int named_set_params(void *ctx, const OSSL_PARAM params[])
{
	const OSSL_PARAM *claimed = OSSL_PARAM_locate_const(params, OSSL_SIGNATURE_PARAM_SIGNATURE);
	struct signature *sig = ctx;

	if (claimed) {
		OPENSSL_free(sig->claimed);
		sig->claimed = NULL;
		if (!claimed->data_size ||
		    !OSSL_PARAM_get_octet_string(claimed, &sig->claimed, 0, &sig->claimed_len))
			return report_error(sig->prov, REASON_REQUEST, "the signature is empty");
	}
	return signature_set_params(sig, params);
}

static const OSSL_PARAM *named_settable(void *ctx, void *provctx)
{
	static const OSSL_PARAM settable[] = {
		OSSL_PARAM_octet_string(OSSL_SIGNATURE_PARAM_SIGNATURE, NULL, 0),
		OSSL_PARAM_uint(PARAM_NONCE_TYPE, NULL),
		OSSL_PARAM_END
	};

	return settable;
}

static int named_start(struct signature *sig, void *key, bool signing, bool takes_message,
		       const OSSL_PARAM params[])
{
	sig->takes_message = takes_message;
	return digest_start(sig, sig->digest, key, signing, NULL) && named_set_params(sig, params);
}

static int named_sign_init(void *ctx, void *key, const OSSL_PARAM params[])
{
	return named_start(ctx, key, true, false, params);
}

static int named_verify_init(void *ctx, void *key, const OSSL_PARAM params[])
{
	return named_start(ctx, key, false, false, params);
}

static int message_sign_init(void *ctx, void *key, const OSSL_PARAM params[])
{
	return named_start(ctx, key, true, true, params);
}

static int message_verify_init(void *ctx, void *key, const OSSL_PARAM params[])
{
	return named_start(ctx, key, false, true, params);
}

static int named_sign(struct signature *sig, unsigned char *out, size_t *out_len, size_t room,
		      const unsigned char *data, size_t len)
{
	if (!sig->takes_message)
		return sign(sig, out, out_len, room, data, len);
	return (!out || digest_update(sig, data, len)) && digest_sign_final(sig, out, out_len, room);
}

static int named_verify(struct signature *sig, const unsigned char *der, size_t der_len,
			const unsigned char *data, size_t len)
{
	if (!sig->takes_message)
		return verify(sig, der, der_len, data, len);
	return digest_update(sig, data, len) ? digest_verify_final(sig, der, der_len) : 0;
}

static int message_verify_final(struct signature *sig)
{
	if (!sig->claimed)
		return report_error(sig->prov, REASON_REQUEST, "no signature has been set");
	return digest_verify_final(sig, sig->claimed, sig->claimed_len);
}

#define DEFINE_NAMED(name, digest)						\
static void *name##_new(void *provctx, const char *properties)			\
{										\
	return named_new(provctx, digest);					\
}										\
										\
const OSSL_DISPATCH ecdsa_##name##_signature[] = {				\
	DISPATCH(SIGNATURE_NEWCTX, name##_new),					\
	DISPATCH(SIGNATURE_DUPCTX, signature_dup),				\
	DISPATCH(SIGNATURE_FREECTX, signature_free),				\
	DISPATCH(SIGNATURE_QUERY_KEY_TYPES, named_key_types),			\
	DISPATCH(SIGNATURE_GET_CTX_PARAMS, signature_get_params),		\
	DISPATCH(SIGNATURE_GETTABLE_CTX_PARAMS, signature_gettable),		\
	DISPATCH(SIGNATURE_SET_CTX_PARAMS, named_set_params),			\
	DISPATCH(SIGNATURE_SETTABLE_CTX_PARAMS, named_settable),		\
	DISPATCH(SIGNATURE_SIGN_INIT, named_sign_init),				\
	DISPATCH(SIGNATURE_SIGN, named_sign),					\
	DISPATCH(SIGNATURE_SIGN_MESSAGE_INIT, message_sign_init),		\
	DISPATCH(SIGNATURE_SIGN_MESSAGE_UPDATE, digest_update),			\
	DISPATCH(SIGNATURE_SIGN_MESSAGE_FINAL, digest_sign_final),		\
	DISPATCH(SIGNATURE_VERIFY_INIT, named_verify_init),			\
	DISPATCH(SIGNATURE_VERIFY, named_verify),				\
	DISPATCH(SIGNATURE_VERIFY_MESSAGE_INIT, message_verify_init),		\
	DISPATCH(SIGNATURE_VERIFY_MESSAGE_UPDATE, digest_update),		\
	DISPATCH(SIGNATURE_VERIFY_MESSAGE_FINAL, message_verify_final),		\
	{}									\
}

DEFINE_NAMED(sha1, "SHA1");
DEFINE_NAMED(sha224, "SHA2-224");
DEFINE_NAMED(sha256, "SHA2-256");
DEFINE_NAMED(sha384, "SHA2-384");
DEFINE_NAMED(sha512, "SHA2-512");
DEFINE_NAMED(sha3_224, "SHA3-224");
DEFINE_NAMED(sha3_256, "SHA3-256");
DEFINE_NAMED(sha3_384, "SHA3-384");
DEFINE_NAMED(sha3_512, "SHA3-512");
