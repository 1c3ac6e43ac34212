// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* RSA signatures.  The default provider's context also names the algorithm. */
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <openssl/rsa.h>

#include "tools/provider/rsa.h"

/* Since OpenSSL 3.1.  At the module's sizes it is always the digest's length. */
#define SALT_DIGEST_AT_MOST	(-4)

struct rsa_signature {
	struct provider *prov;
	const struct soft_signature *ops;
	void *soft;
	struct key *key;
	bool in_kernel;		/* it signs, and with a handle */
	bool has_salt;		/* the salt's length has been set */
	EVP_MD_CTX *hash;	/* of the message, if that is for the kernel */
};

static void signature_free(struct rsa_signature *rsa)
{
	if (rsa->soft)
		rsa->ops->freectx(rsa->soft);
	EVP_MD_CTX_free(rsa->hash);
	key_put(rsa->key);
	OPENSSL_free(rsa);
}

static void *signature_dup(const struct rsa_signature *from)
{
	struct rsa_signature *rsa = OPENSSL_memdup(from, sizeof(*from));

	if (!rsa)
		return NULL;
	key_get(rsa->key);
	rsa->soft = from->soft ? rsa->ops->dupctx(from->soft) :
				 rsa->ops->newctx(rsa->prov->soft.provctx, NULL);
	rsa->hash = from->hash ? EVP_MD_CTX_new() : NULL;
	if (rsa->soft && (!from->hash || (rsa->hash && EVP_MD_CTX_copy_ex(rsa->hash, from->hash))))
		return rsa;
	signature_free(rsa);
	return NULL;
}

static void *signature_new(struct provider *prov, const char *properties)
{
	return signature_dup(&(struct rsa_signature){ .prov = prov, .ops = &prov->soft.rsa });
}

static int get_params(struct rsa_signature *rsa, OSSL_PARAM params[])
{
	return rsa->ops->get_ctx_params(rsa->soft, params);
}

static const OSSL_PARAM *gettable(void *ctx, struct provider *prov)
{
	return prov->soft.rsa.gettable_ctx_params(NULL, prov->soft.provctx);
}

static const OSSL_PARAM *settable(struct rsa_signature *rsa, struct provider *prov)
{
	return prov->soft.rsa.settable_ctx_params(rsa ? rsa->soft : NULL, prov->soft.provctx);
}

static bool read_options(struct rsa_options *options, int *salt, struct rsa_signature *rsa)
{
	OSSL_PARAM extra = OSSL_PARAM_int(OSSL_SIGNATURE_PARAM_PSS_SALTLEN, salt);

	return rsa_options_read(options, &extra, rsa->ops->get_ctx_params, rsa->soft);
}

/*
 * Call when the context has taken @params.  Left to itself OpenSSL 3.0 would name the longest
 * salt in the AlgorithmIdentifier, and it takes another only once the padding is PSS.
 */
static int settle_salt(struct rsa_signature *rsa, const OSSL_PARAM params[])
{
	int salt, as_digest = RSA_PSS_SALTLEN_DIGEST;
	const OSSL_PARAM choice[] = {
		OSSL_PARAM_int(OSSL_SIGNATURE_PARAM_PSS_SALTLEN, &as_digest),
		OSSL_PARAM_END
	};
	struct rsa_options options;

	if (OSSL_PARAM_locate_const(params, OSSL_SIGNATURE_PARAM_PSS_SALTLEN))
		rsa->has_salt = true;
	if (!rsa->in_kernel || rsa->has_salt)
		return 1;
	return read_options(&options, &salt, rsa) &&
	       (options.padding != RSA_PKCS1_PSS_PADDING || rsa->ops->set_ctx_params(rsa->soft, choice));
}

static int set_params(struct rsa_signature *rsa, const OSSL_PARAM params[])
{
	return rsa->ops->set_ctx_params(rsa->soft, params) && settle_salt(rsa, params);
}

static bool start(struct rsa_signature *rsa, struct key *key, bool signing)
{
	if (!rsa_hold_key(rsa->prov, &rsa->key, key))
		return false;
	rsa->in_kernel = signing && rsa->key->handle;
	rsa->has_salt = false;
	EVP_MD_CTX_free(rsa->hash);
	rsa->hash = NULL;
	return true;
}

static int sign_init(struct rsa_signature *rsa, struct key *key, const OSSL_PARAM params[])
{
	return start(rsa, key, true) && rsa->ops->sign_init(rsa->soft, rsa->key->soft, params) &&
	       settle_salt(rsa, params);
}

static bool suits_pss(const struct key *key, const struct rsa_options *options, int salt, int len)
{
	if (salt != len && salt != RSA_PSS_SALTLEN_DIGEST && salt != SALT_DIGEST_AT_MOST)
		return report_loudly(key->prov, REASON_REQUEST,
				     "key '%s' is in the kernel, whose PSS salt is as long as the digest: %d bytes\n"
				     "Ask for that, as rsa_pss_saltlen:digest does.",
				     key->handle->name, len);
	return rsa_options_have_one_hash(options, key);
}

static int sign_in_kernel(struct rsa_signature *rsa, unsigned char *out, size_t *out_len, size_t room,
			  const unsigned char *digest, size_t len)
{
	size_t needed = ecn_field_len(handle_type(rsa->key->handle));
	struct rsa_options options;
	struct key *key = rsa->key;
	int salt, hash, hash_len;
	bool is_pss;

	if (!read_options(&options, &salt, rsa))
		return 0;
	is_pss = options.padding == RSA_PKCS1_PSS_PADDING;
	if (!*options.hash || (!is_pss && options.padding != RSA_PKCS1_PADDING))
		return rsa_refuse_oracle(key, "Sign with v1.5 or PSS and name the hash, as digest:sha256 does.");
	hash = rsa_options_hash(&options, key);
	if (!ecn_rsa_signs_with(hash))
		return report_loudly(rsa->prov, REASON_REQUEST,
				     "key '%s' signs with SHA-224, SHA-256, SHA-384 or SHA-512, not %s",
				     key->handle->name, options.hash);
	hash_len = EVP_MD_get_size(EVP_get_digestbynid(hash));
	if (len != (size_t)hash_len)
		return report_error(rsa->prov, REASON_REQUEST, "the digest has %zu bytes, not %d", len,
				    hash_len);
	if (room < needed)
		return report_error(rsa->prov, REASON_REQUEST, "the signature needs %zu bytes", needed);
	return (!is_pss || suits_pss(key, &options, salt, hash_len)) &&
	       key_rsa_sign(key, is_pss ? ECN_PAD_PSS : ECN_PAD_PKCS1, hash, out, out_len, digest, len);
}

static int sign(struct rsa_signature *rsa, unsigned char *out, size_t *out_len, size_t room,
		const unsigned char *digest, size_t len)
{
	if (out && rsa->in_kernel)
		return sign_in_kernel(rsa, out, out_len, room, digest, len);
	return rsa->ops->sign(rsa->soft, out, out_len, room, digest, len);
}

static bool start_hash(struct rsa_signature *rsa)
{
	struct rsa_options options;
	EVP_MD *md = NULL;
	int salt;
	bool ok;

	if (read_options(&options, &salt, rsa))
		md = EVP_MD_fetch(rsa->prov->soft.libctx, options.hash, NULL);
	rsa->hash = md ? EVP_MD_CTX_new() : NULL;
	ok = rsa->hash && EVP_DigestInit_ex2(rsa->hash, md, NULL);
	EVP_MD_free(md);
	return ok;
}

static int digest_sign_init(struct rsa_signature *rsa, const char *name, struct key *key,
			    const OSSL_PARAM params[])
{
	return start(rsa, key, true) &&
	       rsa->ops->digest_sign_init(rsa->soft, name, rsa->key->soft, params) &&
	       settle_salt(rsa, params) && (!rsa->in_kernel || start_hash(rsa));
}

static int digest_sign_update(struct rsa_signature *rsa, const unsigned char *data, size_t len)
{
	if (rsa->in_kernel)
		return rsa->hash && EVP_DigestUpdate(rsa->hash, data, len);
	return rsa->ops->digest_sign_update(rsa->soft, data, len);
}

static int digest_sign_final(struct rsa_signature *rsa, unsigned char *out, size_t *out_len,
			     size_t room)
{
	unsigned char digest[EVP_MAX_MD_SIZE];
	unsigned int len;

	if (!out || !rsa->in_kernel)
		return rsa->ops->digest_sign_final(rsa->soft, out, out_len, room);
	return rsa->hash && EVP_DigestFinal_ex(rsa->hash, digest, &len) &&
	       sign_in_kernel(rsa, out, out_len, room, digest, len);
}

/* The rest needs only the public half. */

static int verify_init(struct rsa_signature *rsa, struct key *key, const OSSL_PARAM params[])
{
	return start(rsa, key, false) && rsa->ops->verify_init(rsa->soft, rsa->key->soft, params);
}

static int verify(struct rsa_signature *rsa, const unsigned char *sig, size_t sig_len,
		  const unsigned char *digest, size_t len)
{
	return rsa->ops->verify(rsa->soft, sig, sig_len, digest, len);
}

static int recover_init(struct rsa_signature *rsa, struct key *key, const OSSL_PARAM params[])
{
	return start(rsa, key, false) &&
	       rsa->ops->verify_recover_init(rsa->soft, rsa->key->soft, params);
}

static int recover(struct rsa_signature *rsa, unsigned char *out, size_t *out_len, size_t room,
		   const unsigned char *sig, size_t sig_len)
{
	return rsa->ops->verify_recover(rsa->soft, out, out_len, room, sig, sig_len);
}

static int digest_verify_init(struct rsa_signature *rsa, const char *name, struct key *key,
			      const OSSL_PARAM params[])
{
	return start(rsa, key, false) &&
	       rsa->ops->digest_verify_init(rsa->soft, name, rsa->key->soft, params);
}

static int digest_verify_update(struct rsa_signature *rsa, const unsigned char *data, size_t len)
{
	return rsa->ops->digest_verify_update(rsa->soft, data, len);
}

static int digest_verify_final(struct rsa_signature *rsa, const unsigned char *sig, size_t len)
{
	return rsa->ops->digest_verify_final(rsa->soft, sig, len);
}

const OSSL_DISPATCH rsa_signature[] = {
	DISPATCH(SIGNATURE_NEWCTX, signature_new),
	DISPATCH(SIGNATURE_DUPCTX, signature_dup),
	DISPATCH(SIGNATURE_FREECTX, signature_free),
	DISPATCH(SIGNATURE_GET_CTX_PARAMS, get_params),
	DISPATCH(SIGNATURE_GETTABLE_CTX_PARAMS, gettable),
	DISPATCH(SIGNATURE_SET_CTX_PARAMS, set_params),
	DISPATCH(SIGNATURE_SETTABLE_CTX_PARAMS, settable),
	DISPATCH(SIGNATURE_SIGN_INIT, sign_init),
	DISPATCH(SIGNATURE_SIGN, sign),
	DISPATCH(SIGNATURE_DIGEST_SIGN_INIT, digest_sign_init),
	DISPATCH(SIGNATURE_DIGEST_SIGN_UPDATE, digest_sign_update),
	DISPATCH(SIGNATURE_DIGEST_SIGN_FINAL, digest_sign_final),
	DISPATCH(SIGNATURE_VERIFY_INIT, verify_init),
	DISPATCH(SIGNATURE_VERIFY, verify),
	DISPATCH(SIGNATURE_VERIFY_RECOVER_INIT, recover_init),
	DISPATCH(SIGNATURE_VERIFY_RECOVER, recover),
	DISPATCH(SIGNATURE_DIGEST_VERIFY_INIT, digest_verify_init),
	DISPATCH(SIGNATURE_DIGEST_VERIFY_UPDATE, digest_verify_update),
	DISPATCH(SIGNATURE_DIGEST_VERIFY_FINAL, digest_verify_final),
	{}
};
