// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "oracle.h"

#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <string.h>

#define TAG_LEN		16

static const struct bytes none;

static struct bytes text(const char *string)
{
	return bytes_of(string, strlen(string));
}

static struct bytes number(unsigned int value)
{
	return bytes_of((uint8_t []){ value >> 8, value }, 2);
}

static struct bytes hmac(const struct curve *curve, struct bytes key, struct bytes message)
{
	static const char * const hashes[] = { NULL, "sha256", "sha384", "sha512" };
	const EVP_MD *hash = EVP_get_digestbyname(hashes[curve->hpke_kdf]);
	struct bytes out = bytes_filled(0, EVP_MD_size(hash));

	MUST(HMAC(hash, key.b, key.len, message.b, message.len, out.b, NULL));
	return out;
}

static struct bytes labeled(struct bytes suite, const char *label, struct bytes data)
{
	return bytes_join(bytes_join(text("HPKE-v1"), suite), bytes_join(text(label), data));
}

/* Nothing here is longer than one digest. */
static struct bytes expand(const struct curve *curve, struct bytes prk, struct bytes info,
			   size_t len)
{
	info = bytes_join(bytes_join(number(len), info), bytes_filled(1, 1));
	return bytes_part(hmac(curve, prk, info), 0, len);
}

static EVP_CIPHER_CTX *start_cipher(const struct curve *curve, struct bytes dh, struct bytes enc,
				    struct bytes pub, int encrypt)
{
	struct bytes suite = bytes_join(text("KEM"), number(curve->hpke_kem));
	struct bytes prk = hmac(curve, none, labeled(suite, "eae_prk", dh));
	struct bytes context = bytes_join(enc, oracle_point(curve, pub)), key, nonce;
	EVP_CIPHER_CTX *cipher = EVP_CIPHER_CTX_new();

	prk = expand(curve, prk, labeled(suite, "shared_secret", context), prk.len);

	suite = bytes_join(bytes_join(text("HPKE"), number(curve->hpke_kem)),
			   bytes_join(number(curve->hpke_kdf), number(2)));
	context = bytes_join(bytes_filled(0, 1),
			     bytes_join(hmac(curve, none, labeled(suite, "psk_id_hash", none)),
					hmac(curve, none, labeled(suite, "info_hash", none))));
	prk = hmac(curve, prk, labeled(suite, "secret", none));
	key = expand(curve, prk, labeled(suite, "key", context), 32);
	nonce = expand(curve, prk, labeled(suite, "base_nonce", context), 12);

	MUST(EVP_CipherInit(cipher, EVP_aes_256_gcm(), key.b, nonce.b, encrypt));
	return cipher;
}

struct bytes oracle_seal(const struct curve *curve, struct bytes pub, struct bytes message)
{
	struct bytes ephemeral = oracle_private(curve), tag = bytes_filled(0, TAG_LEN);
	struct bytes enc = oracle_point(curve, oracle_public(curve, ephemeral));
	EVP_CIPHER_CTX *cipher = start_cipher(curve, oracle_agree(curve, ephemeral, pub), enc,
					      pub, 1);
	int len;

	MUST(EVP_CipherUpdate(cipher, message.b, &len, message.b, message.len));
	MUST(EVP_CipherFinal(cipher, tag.b, &len));
	MUST(EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_GET_TAG, TAG_LEN, tag.b));
	EVP_CIPHER_CTX_free(cipher);
	return bytes_join(bytes_join(enc, message), tag);
}

bool oracle_open(const struct curve *curve, struct bytes *message, struct bytes d,
		 struct bytes ciphertext)
{
	struct bytes pub = oracle_public(curve, d);
	struct bytes enc = bytes_part(ciphertext, 0, oracle_point(curve, pub).len);
	struct bytes dh = oracle_agree(curve, d, bytes_part(enc, enc.len - pub.len, pub.len));
	struct bytes tag = bytes_part(ciphertext, ciphertext.len - TAG_LEN, TAG_LEN);
	EVP_CIPHER_CTX *cipher = start_cipher(curve, dh, enc, pub, 0);
	int len, ok;

	*message = bytes_part(ciphertext, enc.len, ciphertext.len - enc.len - TAG_LEN);
	MUST(EVP_CipherUpdate(cipher, message->b, &len, message->b, message->len));
	MUST(EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_SET_TAG, TAG_LEN, tag.b));
	ok = EVP_CipherFinal(cipher, tag.b, &len);
	EVP_CIPHER_CTX_free(cipher);
	return ok > 0;
}
