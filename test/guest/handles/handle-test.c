// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * handle-test LABEL CONFIG MODE
 *
 * Compares each handle NAME.pem with the file $IN/NAME.key in plain OpenSSL.  MODE is
 * what CONFIG has the provider serve.
 */
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/provider.h>
#include <string.h>

#include "test/guest/handles/common.h"

static const unsigned char message[32] = "as long as a digest of SHA-256.";

static EVP_PKEY *generate_like(EVP_PKEY *key)
{
	EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(plain, key, NULL);
	EVP_PKEY *other = NULL;

	if (EVP_PKEY_keygen_init(ctx) > 0)
		EVP_PKEY_keygen(ctx, &other);
	EVP_PKEY_CTX_free(ctx);
	return other;
}

/* With no @room, as much as OpenSSL asks for. */
static bool derive(struct bytes *secret, OSSL_LIB_CTX *lib, EVP_PKEY *key, EVP_PKEY *peer,
		   const OSSL_PARAM *params, size_t room)
{
	EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(lib, key, NULL);
	bool ok;

	secret->len = room;
	ok = EVP_PKEY_derive_init_ex(ctx, params) > 0 && EVP_PKEY_derive_set_peer(ctx, peer) > 0 &&
	     (room || EVP_PKEY_derive(ctx, NULL, &secret->len) > 0) &&
	     EVP_PKEY_derive(ctx, secret->data, &secret->len) > 0;
	EVP_PKEY_CTX_free(ctx);
	return ok;
}

static bool agrees(EVP_PKEY *handle, EVP_PKEY *original, EVP_PKEY *peer, const OSSL_PARAM *params,
		   size_t room)
{
	struct bytes got, expected;

	return derive(&got, ours, handle, peer, params, room) &&
	       derive(&expected, plain, original, peer, params, room) && got.len == expected.len &&
	       !memcmp(got.data, expected.data, got.len);
}

static void test_options(const char *name, EVP_PKEY *handle, EVP_PKEY *original, EVP_PKEY *peer)
{
	struct bytes secret;
	size_t len = 100;
	int on = 1;
	const OSSL_PARAM params[] = {
		OSSL_PARAM_octet_string(OSSL_EXCHANGE_PARAM_KDF_UKM, "context", 7),
		OSSL_PARAM_construct_utf8_string(OSSL_EXCHANGE_PARAM_KDF_TYPE, "X963KDF", 0),
		OSSL_PARAM_construct_utf8_string(OSSL_EXCHANGE_PARAM_KDF_DIGEST, "SHA384", 0),
		OSSL_PARAM_size_t(OSSL_EXCHANGE_PARAM_KDF_OUTLEN, &len),
		OSSL_PARAM_int(OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE, &on),
		OSSL_PARAM_END
	};

	check(agrees(handle, original, peer, params + 4, 0), name, "derives with the cofactor");
	check(agrees(handle, original, peer, params, 0) &&
	      agrees(handle, original, peer, params + 1, 0), name, "derives through the KDF");
	check(agrees(handle, original, peer, NULL, 16) &&
	      !derive(&secret, ours, handle, peer, params, len - 1), name,
	      "cuts a plain secret short, and no other");
}

static void test_old_calls(const char *name, EVP_PKEY *handle, EVP_PKEY *original)
{
	EC_KEY *old = EVP_PKEY_get1_EC_KEY(handle), *real = EVP_PKEY_get1_EC_KEY(original);
	ECDSA_SIG *good = ECDSA_do_sign(message, sizeof(message), real);
	unsigned char secret[80], *der = NULL;

	check(old && EC_KEY_get0_private_key(old) &&
	      ECDSA_do_verify(message, sizeof(message), good, old) == 1, name,
	      "gives an EC_KEY that is whole, and verifies");
	check(old && !ECDSA_do_sign(message, sizeof(message), old) && !EC_KEY_check_key(old) &&
	      ECDH_compute_key(secret, sizeof(secret), EC_KEY_get0_public_key(real), old,
			       NULL) <= 0 && i2d_ECPrivateKey(old, &der) <= 0, name,
	      "refuses each private use of that EC_KEY");
	ECDSA_SIG_free(good);
	EC_KEY_free(real);
	EC_KEY_free(old);
}

static void test_montgomery(const char *name, EVP_PKEY *handle)
{
	static const unsigned char zero[56];
	EVP_PKEY *weak = EVP_PKEY_new_raw_public_key_ex(plain, name, NULL, zero,
							EVP_PKEY_get_size(handle));
	struct bytes secret = { .len = sizeof(secret.data) };

	check(!EVP_PKEY_get_raw_private_key(handle, secret.data, &secret.len), name,
	      "has no raw private half");
	check(weak && !derive(&secret, ours, handle, weak, NULL, 0), name,
	      "refuses a peer of small order");
	EVP_PKEY_free(weak);
}

static void test_deriving(const char *name)
{
	EVP_PKEY *handle = read_handle(name), *original = read_original(name);
	EVP_PKEY *peer = generate_like(original);

	check(agrees(handle, original, peer, NULL, 0), name, "derives as its file does");
	if (EVP_PKEY_is_a(handle, "EC")) {
		test_options(name, handle, original, peer);
		test_old_calls(name, handle, original);
	} else {
		test_montgomery(name, handle);
	}
	EVP_PKEY_free(peer);
	EVP_PKEY_free(original);
	EVP_PKEY_free(handle);
}

static bool verifies(const struct bytes *sig, EVP_PKEY *original, const char *digest)
{
	EVP_MD_CTX *ctx = EVP_MD_CTX_new();
	bool ok = EVP_DigestVerifyInit_ex(ctx, NULL, digest, plain, NULL, original, NULL) > 0 &&
		  EVP_DigestVerify(ctx, sig->data, sig->len, message, sizeof(message)) == 1;

	EVP_MD_CTX_free(ctx);
	return ok;
}

static bool signs_in(OSSL_LIB_CTX *lib, EVP_PKEY *handle, EVP_PKEY *original)
{
	struct bytes sig = { .len = sizeof(sig.data) };
	EVP_MD_CTX *ctx = EVP_MD_CTX_new();
	bool ok = EVP_DigestSignInit_ex(ctx, NULL, "SHA256", lib, NULL, handle, NULL) > 0 &&
		  EVP_DigestSign(ctx, sig.data, &sig.len, message, sizeof(message)) > 0;

	EVP_MD_CTX_free(ctx);
	return ok && verifies(&sig, original, "SHA256");
}

static void test_contexts(EVP_PKEY *handle, EVP_PKEY *original, const char *config)
{
	OSSL_LIB_CTX *second = OSSL_LIB_CTX_new();
	EVP_PKEY *copy = EVP_PKEY_dup(handle);

	check(signs_in(plain, copy, original), "a handle", "signs in a context without the provider");
	check(OSSL_LIB_CTX_load_config(second, config) && signs_in(second, copy, original),
	      "a handle", "signs in a context with another instance of it");
	EVP_PKEY_free(copy);
	OSSL_LIB_CTX_free(second);
}

#if OPENSSL_VERSION_PREREQ(3, 4)
static bool signs_message(EVP_PKEY_CTX *ctx, EVP_SIGNATURE *alg, struct bytes *sig, bool in_parts)
{
	if (EVP_PKEY_sign_message_init(ctx, alg, NULL) <= 0)
		return false;
	if (!in_parts)
		return EVP_PKEY_sign(ctx, NULL, &sig->len, message, sizeof(message)) > 0 &&
		       EVP_PKEY_sign(ctx, sig->data, &sig->len, message, sizeof(message)) > 0;
	return EVP_PKEY_sign_message_update(ctx, message, 9) > 0 &&
	       EVP_PKEY_sign_message_update(ctx, message + 9, sizeof(message) - 9) > 0 &&
	       EVP_PKEY_sign_message_final(ctx, NULL, &sig->len) > 0 &&
	       EVP_PKEY_sign_message_final(ctx, sig->data, &sig->len) > 0;
}

static bool verifies_message(EVP_PKEY_CTX *ctx, EVP_SIGNATURE *alg, struct bytes *sig, size_t len)
{
	return EVP_PKEY_verify_message_init(ctx, alg, NULL) > 0 &&
	       EVP_PKEY_CTX_set_signature(ctx, sig->data, sig->len) > 0 &&
	       EVP_PKEY_verify_message_update(ctx, message, len) > 0 &&
	       EVP_PKEY_verify_message_final(ctx) == 1;
}

static bool signs_digest(EVP_PKEY_CTX *ctx, EVP_SIGNATURE *alg, struct bytes *sig, const char *name)
{
	struct bytes digest;

	sig->len = sizeof(sig->data);
	return EVP_Q_digest(plain, name, NULL, message, sizeof(message), digest.data, &digest.len) &&
	       EVP_PKEY_sign_init_ex2(ctx, alg, NULL) > 0 &&
	       EVP_PKEY_sign(ctx, sig->data, &sig->len, digest.data, digest.len + 1) <= 0 &&
	       EVP_PKEY_sign(ctx, sig->data, &sig->len, digest.data, digest.len) > 0;
}

static void test_names(EVP_PKEY *handle, EVP_PKEY *original, const char *properties)
{
	static const char *const digests[] = {
		"SHA1", "SHA224", "SHA256", "SHA384", "SHA512",
		"SHA3-224", "SHA3-256", "SHA3-384", "SHA3-512",
	};
	EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(ours, handle, NULL);

	for (size_t i = 0; i < COUNT(digests); i++) {
		EVP_SIGNATURE *alg;
		struct bytes sig;
		char name[32];

		snprintf(name, sizeof(name), "ECDSA-%s", digests[i]);
		alg = EVP_SIGNATURE_fetch(ours, name, properties);
		check(alg && signs_message(ctx, alg, &sig, false) &&
		      verifies(&sig, original, digests[i]) && signs_message(ctx, alg, &sig, true) &&
		      verifies(&sig, original, digests[i]) &&
		      signs_digest(ctx, alg, &sig, digests[i]) &&
		      verifies(&sig, original, digests[i]) &&
		      verifies_message(ctx, alg, &sig, sizeof(message)) &&
		      !verifies_message(ctx, alg, &sig, 9), name, "signs and verifies with a handle");
		EVP_SIGNATURE_free(alg);
	}
	EVP_PKEY_CTX_free(ctx);
}
#else
static void test_names(EVP_PKEY *handle, EVP_PKEY *original, const char *properties)
{
	printf("ok - %s: ECDSA-SHA256 and its kin # SKIP they came with 3.4\n", label);
}
#endif

static bool is_default(const OSSL_PROVIDER *provider)
{
	return provider && !strcmp(OSSL_PROVIDER_get0_name(provider), "default");
}

/* After handles have been used, which might have changed whom OpenSSL asks first. */
static void test_other_work(void)
{
	EVP_PKEY *keys[] = {
		EVP_PKEY_Q_keygen(ours, NULL, "EC", "P-256"),
		EVP_PKEY_Q_keygen(ours, NULL, "X25519"),
		EVP_PKEY_Q_keygen(ours, NULL, "ED25519"),
		read_key(ours, getenv("IN"), "www", "key"),
	};
	EVP_SIGNATURE *signature = EVP_SIGNATURE_fetch(ours, "ECDSA", NULL);
	EVP_KEYEXCH *exchange = EVP_KEYEXCH_fetch(ours, "ECDH", NULL);
	EVP_SIGNATURE *eddsa = EVP_SIGNATURE_fetch(ours, "ED25519", NULL);
	bool ok = eddsa && is_default(EVP_SIGNATURE_get0_provider(eddsa)) &&
		  signature && is_default(EVP_SIGNATURE_get0_provider(signature)) &&
		  exchange && is_default(EVP_KEYEXCH_get0_provider(exchange));

	for (size_t i = 0; i < COUNT(keys); i++) {
		ok = ok && keys[i] && is_default(EVP_PKEY_get0_provider(keys[i]));
		EVP_PKEY_free(keys[i]);
	}
	check(ok, "all other work", "is the default provider's");
	EVP_KEYEXCH_free(exchange);
	EVP_SIGNATURE_free(signature);
	EVP_SIGNATURE_free(eddsa);
}

int main(int argc, char **argv)
{
	static const char *const names[] = { "p256", "p521", "bp384", "k233", "x25519", "x448" };
	EVP_PKEY *handle, *original;
	const char *properties;
	bool handles_only;

	ours = OSSL_LIB_CTX_new();
	plain = OSSL_LIB_CTX_new();
	if (argc != 4 || !OSSL_LIB_CTX_load_config(ours, argv[2]))
		return 1;
	setlinebuf(stdout);
	label = argv[1];
	handles_only = !strcmp(argv[3], "handles");
	properties = handles_only ? "provider=ecc_neon" : NULL;

	for (size_t i = 0; i < COUNT(names); i++)
		test_deriving(names[i]);

	handle = read_handle("www");
	original = read_original("www");
	test_contexts(handle, original, argv[2]);
	test_names(handle, original, properties);
	test_ed25519(properties);
	if (handles_only)
		test_other_work();

	EVP_PKEY_free(original);
	EVP_PKEY_free(handle);
	OSSL_LIB_CTX_free(ours);
	OSSL_LIB_CTX_free(plain);
	return 0;
}
