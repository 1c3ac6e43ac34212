// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Handles in and out of PKCS#8, which is how unmodified programs carry private keys. */
#include <openssl/core_names.h>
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
	struct provider *prov = ctx;
	enum handle_status status;
	struct handle handle;
	struct key *key;
	int ok;

	status = read_handle(&handle, prov, in);
	/* Success without a call back lets the next decoder try. */
	if (status == HANDLE_FOREIGN)
		return 1;
	if (status != HANDLE_OK)
		return report_loudly(prov, REASON_HANDLE, "%s", handle_strerror(status));

	key = key_from_handle(prov, &handle, NULL);
	ok = key && key_pass(key, callback, arg);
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

static void *encoder_new(struct provider *prov, enum key_type type, enum key_format format)
{
	struct encoder *enc = OPENSSL_zalloc(sizeof(*enc));

	if (!enc)
		return NULL;
	enc->prov = prov;
	enc->format = format;
	enc->ops = &prov->soft.encoder[type][format];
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
	return prov->soft.encoder[KEY_EC][FORMAT_DER].settable_ctx_params(prov->soft.provctx);
}

static int write_der(BIO *out, const struct handle *handle)
{
	unsigned char *der;
	int len = handle_encode(&der, handle);
	int ok = len && BIO_write(out, der, len) == len;

	OPENSSL_free(der);
	return ok;
}

/* What precedes the public half. */
static int write_heading(BIO *out, const struct handle *handle)
{
	char name[2 * sizeof(handle->name) + 1];

	return BIO_printf(out, "Private-Key: in the kernel, as '%s'\n",
			  one_line(name, sizeof(name), handle->name)) > 0;
}

static int (*const writers[])(BIO *out, const struct handle *handle) = {
	[FORMAT_DER] = write_der,
	[FORMAT_PEM] = handle_write_pem,
	[FORMAT_TEXT] = write_heading,
	/* Or else OpenSSL would write export.c's stand-in. */
	[FORMAT_PKCS1_DER] = write_der,
	[FORMAT_PKCS1_PEM] = handle_write_pem,
};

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
	ok = out && writers[enc->format](out, key->handle);
	BIO_free(out);
	if (!ok || enc->format != FORMAT_TEXT)
		return ok;
	selection = (selection & OSSL_KEYMGMT_SELECT_ALL_PARAMETERS) | OSSL_KEYMGMT_SELECT_PUBLIC_KEY;
	return enc->ops->encode(enc->soft, core_bio, key->soft, abstract, selection, ask, ask_arg);
}

#define DEFINE_ENCODER(name, type, format, ...)				\
static void *name##_new(struct provider *prov)				\
{									\
	return encoder_new(prov, type, format);				\
}									\
									\
const OSSL_DISPATCH name##_encoder[] = {				\
	DISPATCH(ENCODER_NEWCTX, name##_new),				\
	DISPATCH(ENCODER_FREECTX, encoder_free),			\
	DISPATCH(ENCODER_DOES_SELECTION, does_selection),		\
	DISPATCH(ENCODER_ENCODE, encode),				\
	__VA_ARGS__							\
}

#define DEFINE_KEY_ENCODER(name, type, format)				\
	DEFINE_ENCODER(name, type, format,				\
		       DISPATCH(ENCODER_SET_CTX_PARAMS, encoder_set_params),	\
		       DISPATCH(ENCODER_SETTABLE_CTX_PARAMS, encoder_settable), {})

DEFINE_KEY_ENCODER(ec_der, KEY_EC, FORMAT_DER);
DEFINE_KEY_ENCODER(ec_pem, KEY_EC, FORMAT_PEM);
DEFINE_ENCODER(ec_text, KEY_EC, FORMAT_TEXT, {});
DEFINE_KEY_ENCODER(x25519_der, KEY_X25519, FORMAT_DER);
DEFINE_KEY_ENCODER(x25519_pem, KEY_X25519, FORMAT_PEM);
DEFINE_ENCODER(x25519_text, KEY_X25519, FORMAT_TEXT, {});
DEFINE_KEY_ENCODER(x448_der, KEY_X448, FORMAT_DER);
DEFINE_KEY_ENCODER(x448_pem, KEY_X448, FORMAT_PEM);
DEFINE_ENCODER(x448_text, KEY_X448, FORMAT_TEXT, {});
DEFINE_KEY_ENCODER(ed25519_der, KEY_ED25519, FORMAT_DER);
DEFINE_KEY_ENCODER(ed25519_pem, KEY_ED25519, FORMAT_PEM);
DEFINE_ENCODER(ed25519_text, KEY_ED25519, FORMAT_TEXT, {});
DEFINE_KEY_ENCODER(rsa_der, KEY_RSA, FORMAT_DER);
DEFINE_KEY_ENCODER(rsa_pem, KEY_RSA, FORMAT_PEM);
DEFINE_ENCODER(rsa_text, KEY_RSA, FORMAT_TEXT, {});
DEFINE_KEY_ENCODER(rsa_pkcs1_der, KEY_RSA, FORMAT_PKCS1_DER);
DEFINE_KEY_ENCODER(rsa_pkcs1_pem, KEY_RSA, FORMAT_PKCS1_PEM);
