// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <openssl/core_names.h>
#include <openssl/kdf.h>

#include "tools/lib/hpke/kdf.h"

#define VERSION_LABEL	"HPKE-v1"
#define MODE_BASE	0

struct hpke_labels hpke_kem_labels(const struct ecn_type *type)
{
	return (struct hpke_labels){ hpke_default_kdf(type), { 'K', 'E', 'M', type->kem >> 8, type->kem }, 5 };
}

static bool append_labelled(struct buffer *out, const struct hpke_labels *labels, const char *label,
			    const uint8_t *data, size_t len)
{
	return !buffer_append(out, VERSION_LABEL, strlen(VERSION_LABEL)) &&
	       !buffer_append(out, labels->suite_id, labels->suite_id_len) &&
	       !buffer_append(out, label, strlen(label)) && !buffer_append(out, data, len);
}

/* @other is the salt for extracting, and the info for expanding. */
static bool hkdf(const struct hpke_kdf *kdf, int mode, uint8_t *out, size_t len, const uint8_t *key,
		 size_t key_len, const uint8_t *other, size_t other_len)
{
	const char *name = mode == EVP_KDF_HKDF_MODE_EXTRACT_ONLY ? OSSL_KDF_PARAM_SALT : OSSL_KDF_PARAM_INFO;
	const OSSL_PARAM params[] = {
		OSSL_PARAM_construct_int(OSSL_KDF_PARAM_MODE, &mode),
		OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, (char *)kdf->digest, 0),
		OSSL_PARAM_construct_octet_string(OSSL_KDF_PARAM_KEY, (void *)key, key_len),
		other_len ? OSSL_PARAM_construct_octet_string(name, (void *)other, other_len) :
			    OSSL_PARAM_construct_end(),
		OSSL_PARAM_END
	};
	EVP_KDF *algorithm = EVP_KDF_fetch(NULL, OSSL_KDF_NAME_HKDF, NULL);
	EVP_KDF_CTX *ctx = EVP_KDF_CTX_new(algorithm);
	bool ok = ctx && EVP_KDF_derive(ctx, out, len, params) > 0;

	EVP_KDF_CTX_free(ctx);
	EVP_KDF_free(algorithm);
	return ok;
}

bool hpke_extract(const struct hpke_labels *labels, uint8_t *prk, const uint8_t *salt, size_t salt_len,
		  const char *label, const uint8_t *ikm, size_t ikm_len)
{
	struct buffer text = { };
	bool ok;

	ok = append_labelled(&text, labels, label, ikm, ikm_len) &&
	     hkdf(labels->kdf, EVP_KDF_HKDF_MODE_EXTRACT_ONLY, prk, labels->kdf->len, text.data, text.len,
		  salt, salt_len);
	buffer_wipe(&text);
	return ok;
}

bool hpke_expand(const struct hpke_labels *labels, uint8_t *out, size_t len, const uint8_t *prk,
		 const char *label, const uint8_t *info, size_t info_len)
{
	const uint8_t length[] = { len >> 8, len };
	struct buffer text;
	bool ok;

	ok = !buffer_copy(&text, length, sizeof(length)) && append_labelled(&text, labels, label, info, info_len) &&
	     hkdf(labels->kdf, EVP_KDF_HKDF_MODE_EXPAND_ONLY, out, len, prk, labels->kdf->len, text.data,
		  text.len);
	buffer_wipe(&text);
	return ok;
}

bool hpke_export(uint8_t *out, const struct ecn_type *type, const struct hpke_options *options,
		 const uint8_t *shared, size_t shared_len)
{
	unsigned int kem = type->kem, kdf = options->kdf->id, aead = options->aead->id;
	const struct hpke_labels labels = {
		options->kdf, { 'H', 'P', 'K', 'E', kem >> 8, kem, kdf >> 8, kdf, aead >> 8, aead }, 10,
	};
	uint8_t context[1 + 2 * EVP_MAX_MD_SIZE] = { MODE_BASE };
	uint8_t secret[EVP_MAX_MD_SIZE], exporter[EVP_MAX_MD_SIZE];
	size_t len = options->kdf->len;
	bool ok;

	ok = hpke_extract(&labels, context + 1, NULL, 0, "psk_id_hash", NULL, 0) &&
	     hpke_extract(&labels, context + 1 + len, NULL, 0, "info_hash", options->info.data,
			  options->info.len) &&
	     hpke_extract(&labels, secret, shared, shared_len, "secret", NULL, 0) &&
	     hpke_expand(&labels, exporter, len, secret, "exp", context, 1 + 2 * len) &&
	     hpke_expand(&labels, out, options->export_len, exporter, "sec", options->context.data,
			 options->context.len);
	OPENSSL_cleanse(secret, sizeof(secret));
	OPENSSL_cleanse(exporter, sizeof(exporter));
	return ok;
}
