// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* RSA encryption and decryption.  A handle decrypts with OAEP alone. */
#include <openssl/core_names.h>
#include <openssl/params.h>
#include <openssl/rsa.h>

#include "tools/provider/rsa.h"

struct rsa_cipher {
	struct provider *prov;
	const struct soft_cipher *ops;
	void *soft;
	struct key *key;
};

static void *cipher_dup(const struct rsa_cipher *from)
{
	struct rsa_cipher *rsa = OPENSSL_memdup(from, sizeof(*from));

	if (!rsa)
		return NULL;
	rsa->soft = from->soft ? rsa->ops->dupctx(from->soft) :
				 rsa->ops->newctx(rsa->prov->soft.provctx);
	if (!rsa->soft) {
		OPENSSL_free(rsa);
		return NULL;
	}
	key_get(rsa->key);
	return rsa;
}

static void *cipher_new(struct provider *prov)
{
	return cipher_dup(&(struct rsa_cipher){ .prov = prov, .ops = &prov->soft.rsa_cipher });
}

static void cipher_free(struct rsa_cipher *rsa)
{
	rsa->ops->freectx(rsa->soft);
	key_put(rsa->key);
	OPENSSL_free(rsa);
}

static int get_params(struct rsa_cipher *rsa, OSSL_PARAM params[])
{
	return rsa->ops->get_ctx_params(rsa->soft, params);
}

static int set_params(struct rsa_cipher *rsa, const OSSL_PARAM params[])
{
	return rsa->ops->set_ctx_params(rsa->soft, params);
}

static const OSSL_PARAM *gettable(void *ctx, struct provider *prov)
{
	return prov->soft.rsa_cipher.gettable_ctx_params(NULL, prov->soft.provctx);
}

static const OSSL_PARAM *settable(void *ctx, struct provider *prov)
{
	return prov->soft.rsa_cipher.settable_ctx_params(NULL, prov->soft.provctx);
}

static int encrypt_init(struct rsa_cipher *rsa, struct key *key, const OSSL_PARAM params[])
{
	return rsa_hold_key(rsa->prov, &rsa->key, key) &&
	       rsa->ops->encrypt_init(rsa->soft, rsa->key->soft, params);
}

static int encrypt(struct rsa_cipher *rsa, unsigned char *out, size_t *out_len, size_t room,
		   const unsigned char *in, size_t len)
{
	return rsa->ops->encrypt(rsa->soft, out, out_len, room, in, len);
}

static int decrypt_init(struct rsa_cipher *rsa, struct key *key, const OSSL_PARAM params[])
{
	return rsa_hold_key(rsa->prov, &rsa->key, key) &&
	       rsa->ops->decrypt_init(rsa->soft, rsa->key->soft, params);
}

/* None of these refusals depends on the ciphertext. */
static int decrypt_in_kernel(struct rsa_cipher *rsa, unsigned char *out, size_t *out_len, size_t room,
			     const unsigned char *in, size_t len)
{
	OSSL_PARAM label = OSSL_PARAM_octet_ptr(OSSL_ASYM_CIPHER_PARAM_OAEP_LABEL, &(void *){ NULL }, 0);
	struct rsa_options options;
	struct key *key = rsa->key;
	size_t needed;
	int hash;

	if (!rsa_options_read(&options, &label, rsa->ops->get_ctx_params, rsa->soft))
		return 0;
	if (options.padding != RSA_PKCS1_OAEP_PADDING)
		return rsa_refuse_oracle(key, "Use OAEP, as rsa_padding_mode:oaep does; in TLS, use ECDHE.");
	hash = rsa_options_hash(&options, key);
	if (!ecn_rsa_encrypts_with(hash))
		return report_loudly(rsa->prov, REASON_REQUEST,
				     "key '%s' has OAEP with SHA-1, SHA-224, SHA-256, SHA-384 or SHA-512, not %s",
				     key->handle->name, options.hash);
	if (label.return_size)
		return report_loudly(rsa->prov, REASON_REQUEST,
				     "key '%s' is in the kernel, whose OAEP takes no label",
				     key->handle->name);
	needed = ecn_rsa_message_limit(handle_type(key->handle), hash);
	if (room < needed)
		return report_error(rsa->prov, REASON_REQUEST, "the message may need %zu bytes", needed);
	return rsa_options_have_one_hash(&options, key) &&
	       key_rsa_decrypt(key, hash, out, out_len, in, len);
}

static int decrypt(struct rsa_cipher *rsa, unsigned char *out, size_t *out_len, size_t room,
		   const unsigned char *in, size_t len)
{
	if (out && rsa->key->handle)
		return decrypt_in_kernel(rsa, out, out_len, room, in, len);
	return rsa->ops->decrypt(rsa->soft, out, out_len, room, in, len);
}

const OSSL_DISPATCH rsa_cipher[] = {
	DISPATCH(ASYM_CIPHER_NEWCTX, cipher_new),
	DISPATCH(ASYM_CIPHER_DUPCTX, cipher_dup),
	DISPATCH(ASYM_CIPHER_FREECTX, cipher_free),
	DISPATCH(ASYM_CIPHER_GET_CTX_PARAMS, get_params),
	DISPATCH(ASYM_CIPHER_SET_CTX_PARAMS, set_params),
	DISPATCH(ASYM_CIPHER_GETTABLE_CTX_PARAMS, gettable),
	DISPATCH(ASYM_CIPHER_SETTABLE_CTX_PARAMS, settable),
	DISPATCH(ASYM_CIPHER_ENCRYPT_INIT, encrypt_init),
	DISPATCH(ASYM_CIPHER_ENCRYPT, encrypt),
	DISPATCH(ASYM_CIPHER_DECRYPT_INIT, decrypt_init),
	DISPATCH(ASYM_CIPHER_DECRYPT, decrypt),
	{}
};
