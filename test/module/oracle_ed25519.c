// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "oracle.h"

#include <openssl/evp.h>

static EVP_PKEY *from_seed(struct bytes seed)
{
	EVP_PKEY *key = EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, NULL, seed.b, seed.len);

	MUST(key);
	return key;
}

struct bytes oracle_ed25519_public(struct bytes seed)
{
	struct bytes pub = bytes_filled(0, 32);
	EVP_PKEY *key = from_seed(seed);

	MUST(EVP_PKEY_get_raw_public_key(key, pub.b, &pub.len));
	EVP_PKEY_free(key);
	return pub;
}

struct bytes oracle_ed25519_sign(struct bytes seed, const uint8_t *message, size_t len)
{
	struct bytes sig = bytes_filled(0, 64);
	EVP_MD_CTX *ctx = EVP_MD_CTX_new();
	EVP_PKEY *key = from_seed(seed);

	MUST(EVP_DigestSignInit(ctx, NULL, NULL, NULL, key) > 0);
	MUST(EVP_DigestSign(ctx, sig.b, &sig.len, message, len) > 0);
	EVP_MD_CTX_free(ctx);
	EVP_PKEY_free(key);
	return sig;
}

bool oracle_ed25519_verify(struct bytes pub, struct bytes sig, const uint8_t *message, size_t len)
{
	EVP_PKEY *key = EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, NULL, pub.b, pub.len);
	EVP_MD_CTX *ctx = EVP_MD_CTX_new();
	int verdict;

	MUST(key && EVP_DigestVerifyInit(ctx, NULL, NULL, NULL, key) > 0);
	verdict = EVP_DigestVerify(ctx, sig.b, sig.len, message, len);
	EVP_MD_CTX_free(ctx);
	EVP_PKEY_free(key);
	return verdict == 1;
}
