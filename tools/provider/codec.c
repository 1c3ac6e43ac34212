// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Handles in and out of PKCS#8, which is how unmodified programs carry private keys. */
#include <openssl/core_names.h>
#include <openssl/core_object.h>
#include <openssl/params.h>

#include "tools/provider/key.h"

static int does_selection(void *provctx, int selection)
{
	return !selection || selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY;
}

static void *decoder_new(void *provctx)
{
	return provctx;
}

static void decoder_free(void *ctx)
{
}

static enum handle_status read_handle(struct handle *handle, struct provider *prov,
				      OSSL_CORE_BIO *core_bio)
{
	BIO *in = BIO_new_from_core_bio(prov->soft.libctx, core_bio);
	unsigned char der[HANDLE_MAX_DER + 1];
	enum handle_status status;
	size_t len = 0, got;

	while (in && len < sizeof(der) && BIO_read_ex(in, der + len, sizeof(der) - len, &got))
		len += got;
	BIO_free(in);
	status = handle_decode(handle, der, len);
	/* It may have been a real key. */
	OPENSSL_cleanse(der, len);
	return status;
}

static int decode(void *ctx, OSSL_CORE_BIO *in, int selection, OSSL_CALLBACK *callback, void *arg,
		  OSSL_PASSPHRASE_CALLBACK *ask, void *ask_arg)
{
	int type = OSSL_OBJECT_PKEY, ok;
	struct provider *prov = ctx;
	enum handle_status status;
	struct handle handle;
	struct key *key;
	const OSSL_PARAM object[] = {
		OSSL_PARAM_int(OSSL_OBJECT_PARAM_TYPE, &type),
		OSSL_PARAM_construct_utf8_string(OSSL_OBJECT_PARAM_DATA_TYPE, "EC", 0),
		OSSL_PARAM_octet_string(OSSL_OBJECT_PARAM_REFERENCE, &key, sizeof(struct key *)),
		OSSL_PARAM_END
	};

	status = read_handle(&handle, prov, in);
	/* Success without a call back lets the next decoder try. */
	if (status == HANDLE_FOREIGN)
		return 1;
	if (status != HANDLE_OK)
		return report_loudly(prov, REASON_HANDLE, "%s", handle_strerror(status));

	key = key_from_handle(prov, &handle);
	ok = key && callback(object, arg);
	key_put(key);
	return ok;
}

const OSSL_DISPATCH handle_decoder[] = {
	DISPATCH(DECODER_NEWCTX, decoder_new),
	DISPATCH(DECODER_FREECTX, decoder_free),
	DISPATCH(DECODER_DOES_SELECTION, does_selection),
	DISPATCH(DECODER_DECODE, decode),
	{}
};

/* OpenSSL tries one encoder only, so ordinary keys of this provider come here too. */
struct encoder {
	struct provider *prov;
	enum key_format format;
	const struct soft_encoder *ops;
	void *soft;
	bool encrypt;
};

static void *encoder_new(struct provider *prov, enum key_format format)
{
	struct encoder *enc = OPENSSL_zalloc(sizeof(*enc));

	if (!enc)
		return NULL;
	enc->prov = prov;
	enc->format = format;
	enc->ops = &prov->soft.pkcs8[format];
	enc->soft = enc->ops->newctx(prov->soft.provctx);
	if (enc->soft)
		return enc;
	OPENSSL_free(enc);
	return NULL;
}

static void encoder_free(void *ctx)
{
	struct encoder *enc = ctx;

	enc->ops->freectx(enc->soft);
	OPENSSL_free(enc);
}

static int encoder_set_params(void *ctx, const OSSL_PARAM params[])
{
	const OSSL_PARAM *cipher = OSSL_PARAM_locate_const(params, OSSL_ENCODER_PARAM_CIPHER);
	struct encoder *enc = ctx;

	if (cipher)
		enc->encrypt = cipher->data;
	return enc->ops->set_ctx_params(enc->soft, params);
}

static const OSSL_PARAM *encoder_settable(struct provider *prov)
{
	return prov->soft.pkcs8[FORMAT_DER].settable_ctx_params(prov->soft.provctx);
}

static int write_der(BIO *out, const struct handle *handle)
{
	unsigned char *der;
	int len = handle_encode(&der, handle);
	int ok = len && BIO_write(out, der, len) == len;

	OPENSSL_free(der);
	return ok;
}

static int encode(void *ctx, OSSL_CORE_BIO *core_bio, const void *keydata,
		  const OSSL_PARAM abstract[], int selection, OSSL_PASSPHRASE_CALLBACK *ask,
		  void *ask_arg)
{
	const struct key *key = keydata;
	struct encoder *enc = ctx;
	BIO *out;
	int ok;

	if (!key)
		return 0;
	if (!key->handle)
		return enc->ops->encode(enc->soft, core_bio, key->soft, abstract, selection, ask,
					ask_arg);
	if (enc->encrypt)
		return report_error(enc->prov, REASON_REQUEST,
				    "a handle holds no secret for a password to protect");

	out = BIO_new_from_core_bio(enc->prov->soft.libctx, core_bio);
	ok = out && (enc->format == FORMAT_PEM ? handle_write_pem : write_der)(out, key->handle);
	BIO_free(out);
	return ok;
}

#define DEFINE_ENCODER(name, format)					\
static void *name##_new(struct provider *prov)				\
{									\
	return encoder_new(prov, format);				\
}									\
									\
const OSSL_DISPATCH name##_encoder[] = {				\
	DISPATCH(ENCODER_NEWCTX, name##_new),				\
	DISPATCH(ENCODER_FREECTX, encoder_free),			\
	DISPATCH(ENCODER_SET_CTX_PARAMS, encoder_set_params),		\
	DISPATCH(ENCODER_SETTABLE_CTX_PARAMS, encoder_settable),	\
	DISPATCH(ENCODER_DOES_SELECTION, does_selection),		\
	DISPATCH(ENCODER_ENCODE, encode),				\
	{}								\
}

DEFINE_ENCODER(handle_der, FORMAT_DER);
DEFINE_ENCODER(handle_pem, FORMAT_PEM);
