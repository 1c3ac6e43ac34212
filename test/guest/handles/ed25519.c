// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* An Ed25519 signature has no random part, so each must be that of plain OpenSSL. */
#include <openssl/err.h>
#include <openssl/params.h>
#include <string.h>

#include "include/uapi/ecc_neon.h"
#include "test/guest/handles/common.h"

#define LIMIT		ECC_NEON_MAX_SIGNED_LEN
#define INSTANCE(name)	OSSL_PARAM_utf8_string("instance", name, sizeof(name) - 1)
#define CONTEXT(text)	OSSL_PARAM_octet_string("context-string", text, sizeof(text) - 1)

static const OSSL_PARAM pure[] = { INSTANCE("Ed25519"), CONTEXT(""), OSSL_PARAM_END };
static const OSSL_PARAM prehash[] = { INSTANCE("Ed25519ph"), OSSL_PARAM_END };
static const OSSL_PARAM context[] = { INSTANCE("Ed25519ctx"), CONTEXT("why"), OSSL_PARAM_END };

static unsigned char message[LIMIT + 1];
static EVP_PKEY *original;

/* Whether an error in the queue has @text.  This empties it. */
static bool complains(const char *text)
{
	bool found = false;
	const char *data;

	while (ERR_get_error_all(NULL, NULL, NULL, &data, NULL))
		found |= !!strstr(data, text);
	return found;
}

/* In a copy of the context, which outlives the first. */
static bool sign(struct bytes *sig, OSSL_LIB_CTX *lib, EVP_PKEY *key, size_t len,
		 const OSSL_PARAM *params)
{
	EVP_MD_CTX *ctx = EVP_MD_CTX_new(), *copy = EVP_MD_CTX_new();
	bool ok = EVP_DigestSignInit_ex(ctx, NULL, NULL, lib, NULL, key, params) > 0 &&
		  EVP_MD_CTX_copy_ex(copy, ctx);

	EVP_MD_CTX_free(ctx);
	ok = ok && EVP_DigestSign(copy, NULL, &sig->len, message, len) > 0 &&
	     EVP_DigestSign(copy, sig->data, &sig->len, len ? message : NULL, len) > 0;
	EVP_MD_CTX_free(copy);
	return ok;
}

static bool verifies(const struct bytes *sig, EVP_PKEY *key, size_t len, const OSSL_PARAM *params)
{
	EVP_MD_CTX *ctx = EVP_MD_CTX_new();
	bool ok = EVP_DigestVerifyInit_ex(ctx, NULL, NULL, ours, NULL, key, params) > 0 &&
		  EVP_DigestVerify(ctx, sig->data, sig->len, message, len) == 1;

	EVP_MD_CTX_free(ctx);
	return ok;
}

static bool is_expected(const struct bytes *sig, size_t len, const OSSL_PARAM *params)
{
	struct bytes expected;

	return sign(&expected, plain, original, len, params) && sig->len == expected.len &&
	       !memcmp(sig->data, expected.data, sig->len);
}

static bool works(EVP_PKEY *key, size_t len, const OSSL_PARAM *params)
{
	struct bytes sig;

	if (!sign(&sig, ours, key, len, params) || !is_expected(&sig, len, params) ||
	    !verifies(&sig, key, len, params))
		return false;
	sig.data[40] ^= 1;
	return !verifies(&sig, key, len, params);
}

static void test_reuse(EVP_PKEY *handle)
{
	struct bytes sig = { .len = 63 };
	EVP_MD_CTX *ctx = EVP_MD_CTX_new();
	EVP_PKEY_CTX *inner;

	check(EVP_DigestSignInit_ex(ctx, &inner, NULL, ours, NULL, handle, NULL) > 0 &&
	      EVP_DigestSign(ctx, sig.data, &sig.len, message, 9) <= 0 && complains("needs 64 bytes"),
	      "an Ed25519 handle", "refuses a short buffer");
	sig.len = sizeof(sig.data);
	check(EVP_DigestSignInit(ctx, NULL, NULL, NULL, NULL) > 0 &&
	      EVP_DigestSign(ctx, sig.data, &sig.len, message, 9) > 0 && is_expected(&sig, 9, NULL),
	      "an Ed25519 handle", "signs in a context that starts again");
	check(EVP_DigestSignInit(ctx, NULL, NULL, NULL, NULL) > 0 &&
	      EVP_PKEY_CTX_set_params(inner, context + 1) <= 0 &&
	      EVP_DigestSign(ctx, sig.data, &sig.len, message, 9) <= 0,
	      "an Ed25519 handle", "signs nothing once a context string has been refused");
	EVP_MD_CTX_reset(ctx);
	check(EVP_DigestSignInit_ex(ctx, NULL, "SHA512", ours, NULL, handle, NULL) <= 0,
	      "an Ed25519 handle", "takes no digest");
	EVP_MD_CTX_free(ctx);
}

static void test_handle(EVP_PKEY *handle)
{
	EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(ours, handle, NULL);
	struct bytes sig = { .len = sizeof(sig.data) };
	const char *subject = "an Ed25519 handle";
	EVP_PKEY *copy = EVP_PKEY_dup(handle);

	check(EVP_PKEY_eq(handle, original) == 1 && EVP_PKEY_eq(original, handle) == 1 &&
	      EVP_PKEY_check(ctx) == 1 && !EVP_PKEY_get_raw_private_key(handle, sig.data, &sig.len),
	      subject, "is valid, matches its file, and has no private half to give");
	check(works(copy, 0, NULL) && works(copy, 100, pure) && works(copy, LIMIT, NULL), subject,
	      "signs and verifies from 0 bytes to the limit");
	check(sign(&sig, plain, handle, 9, NULL) && is_expected(&sig, 9, NULL), subject,
	      "signs in a context without the provider");
	check(!sign(&sig, ours, handle, LIMIT + 1, NULL) && complains("at most 65535 bytes") &&
	      !verifies(&sig, handle, LIMIT + 1, NULL) && complains("at most 65535 bytes"), subject,
	      "states the limit");
	check(!sign(&sig, ours, handle, 9, prehash) && complains("no Ed25519ph") &&
	      !sign(&sig, ours, handle, 9, context) && complains("or Ed25519ctx") &&
	      EVP_PKEY_sign_init(ctx) <= 0 && complains("whole message"), subject,
	      "refuses Ed25519ph and Ed25519ctx");
	test_reuse(handle);
	EVP_PKEY_free(copy);
	EVP_PKEY_CTX_free(ctx);
}

#if OPENSSL_VERSION_PREREQ(3, 4)
static bool works_by_name(EVP_PKEY *key, const char *name, const char *properties,
			  const OSSL_PARAM *params, const OSSL_PARAM *same_as)
{
	EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(ours, key, NULL);
	EVP_SIGNATURE *alg = EVP_SIGNATURE_fetch(ours, name, properties);
	struct bytes sig = { .len = sizeof(sig.data) };
	bool ok = alg && EVP_PKEY_sign_message_init(ctx, alg, params) > 0 &&
		  EVP_PKEY_sign(ctx, sig.data, &sig.len, message, 100) > 0 &&
		  is_expected(&sig, 100, same_as) &&
		  EVP_PKEY_verify_message_init(ctx, alg, params) > 0 &&
		  EVP_PKEY_verify(ctx, sig.data, sig.len, message, 100) == 1 &&
		  EVP_PKEY_verify(ctx, sig.data, sig.len, message, 99) != 1;

	EVP_SIGNATURE_free(alg);
	EVP_PKEY_CTX_free(ctx);
	return ok;
}

static bool signs_prehashed(EVP_PKEY *key)
{
	EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(ours, key, NULL);
	struct bytes digest, sig = { .len = sizeof(sig.data) };
	bool ok = EVP_Q_digest(plain, "SHA512", NULL, message, 100, digest.data, &digest.len) &&
		  EVP_PKEY_sign_init_ex(ctx, prehash) > 0 &&
		  EVP_PKEY_sign(ctx, sig.data, &sig.len, digest.data, digest.len) > 0 &&
		  is_expected(&sig, 100, prehash) && EVP_PKEY_verify_init_ex(ctx, prehash) > 0 &&
		  EVP_PKEY_verify(ctx, sig.data, sig.len, digest.data, digest.len) == 1;

	EVP_PKEY_CTX_free(ctx);
	return ok;
}

static void test_names(EVP_PKEY *handle, EVP_PKEY *ordinary, const char *properties)
{
	check(works_by_name(handle, "ED25519", properties, NULL, NULL), "ED25519",
	      "signs and verifies with a handle");
	check(!works_by_name(handle, "ED25519ph", properties, NULL, prehash) &&
	      complains("no Ed25519ph") &&
	      !works_by_name(handle, "ED25519ctx", properties, context + 1, context) &&
	      complains("or Ed25519ctx"), "ED25519ph and ED25519ctx", "refuse a handle");
	check(works_by_name(ordinary, "ED25519", properties, NULL, NULL) &&
	      works_by_name(ordinary, "ED25519ph", properties, NULL, prehash) &&
	      works_by_name(ordinary, "ED25519ctx", properties, context + 1, context) &&
	      signs_prehashed(ordinary), "all three", "work with an ordinary key");
}
#else
static void test_names(EVP_PKEY *handle, EVP_PKEY *ordinary, const char *properties)
{
	printf("ok - %s: ED25519 and its kin by name # SKIP they came with 3.4\n", label);
}
#endif

void test_ed25519(const char *properties)
{
	EVP_PKEY *handle = read_handle("ed25519");
	EVP_PKEY *ordinary = read_key(ours, getenv("IN"), "ed25519", "key");

	original = read_original("ed25519");
	for (size_t i = 0; i < sizeof(message); i++)
		message[i] = i % 251;

	test_handle(handle);
	check(works(ordinary, 0, NULL) && works(ordinary, LIMIT + 1, NULL) &&
	      works(ordinary, 9, prehash) && works(ordinary, 9, context),
	      "an ordinary Ed25519 key", "takes any message and options, as without the provider");
	test_names(handle, ordinary, properties);

	EVP_PKEY_free(original);
	EVP_PKEY_free(ordinary);
	EVP_PKEY_free(handle);
}
