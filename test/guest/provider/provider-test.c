// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * provider-test LABEL CONFIG HANDLE
 *
 * Compares the provider with plain OpenSSL.  CONFIG forbids fallback, so whatever
 * succeeds here ran in the module.
 */
#include <fcntl.h>
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "test/guest/provider/heap.h"
#include "tools/lib/key/module.h"
#include "tools/lib/keyfile/handle.h"

/* Enough for a P-521 secret to begin with a zero byte, as half of them do. */
#define MAX_ROUNDS	64

struct bytes {
	unsigned char data[256];
	size_t len;
};

static OSSL_LIB_CTX *ours, *plain;
static const char *label;
static const unsigned char message[] = "a message in two parts";

static void check(bool ok, const char *subject, const char *what)
{
	printf("%sok - %s: %s %s\n", ok ? "" : "not ", label, subject, what);
	if (!ok)
		ERR_print_errors_fp(stdout);
	ERR_clear_error();
}

static EVP_PKEY *generate(OSSL_LIB_CTX *lib, const struct ecn_type *curve)
{
	if (!ecn_is_sec1(curve))
		return EVP_PKEY_Q_keygen(lib, NULL, curve->openssl);
	return EVP_PKEY_Q_keygen(lib, NULL, "EC", curve->openssl);
}

static EVP_PKEY *public_in(OSSL_LIB_CTX *lib, EVP_PKEY *key)
{
	unsigned char *der = NULL;
	int len = i2d_PUBKEY(key, &der);
	const unsigned char *cursor = der;
	EVP_PKEY *copy = len > 0 ? d2i_PUBKEY_ex(NULL, &cursor, len, lib, NULL) : NULL;

	OPENSSL_free(der);
	return copy;
}

static bool derive(struct bytes *secret, OSSL_LIB_CTX *lib, EVP_PKEY *key, EVP_PKEY *other,
		   const OSSL_PARAM *params)
{
	EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(lib, key, NULL), *copy = NULL;
	EVP_PKEY *peer = public_in(lib, other);
	bool ok = ctx && peer && EVP_PKEY_derive_init_ex(ctx, params) > 0 &&
		  EVP_PKEY_derive_set_peer(ctx, peer) > 0;

	if (ok)
		copy = EVP_PKEY_CTX_dup(ctx);
	EVP_PKEY_CTX_free(ctx);
	EVP_PKEY_free(peer);
	ok = copy && EVP_PKEY_derive(copy, NULL, &secret->len) > 0 &&
	     EVP_PKEY_derive(copy, secret->data, &secret->len) > 0;
	EVP_PKEY_CTX_free(copy);
	return ok;
}

static bool agrees(struct bytes *secret, EVP_PKEY *key, const struct ecn_type *curve)
{
	EVP_PKEY *peer = generate(plain, curve);
	struct bytes theirs;
	bool ok = key && peer && derive(secret, ours, key, peer, NULL) &&
		  derive(&theirs, plain, peer, key, NULL) && secret->len == theirs.len &&
		  !memcmp(secret->data, theirs.data, theirs.len);

	EVP_PKEY_free(peer);
	return ok;
}

static void test_exchange(const struct ecn_type *curve)
{
	EVP_PKEY *key = generate(ours, curve);
	struct bytes secret;
	bool ok = agrees(&secret, key, curve);

	check(ok, curve->name, "agrees with OpenSSL");
	if (curve->bits == 521) {
		for (int round = 0; ok && secret.data[0] && round < MAX_ROUNDS; round++)
			ok = agrees(&secret, key, curve);
		check(ok && !secret.data[0], curve->name, "keeps a leading zero");
	}
	if (curve->family == ECN_MONTGOMERY) {
		static const unsigned char zero[ECN_MAX_FIELD_LEN];
		EVP_PKEY *peer = EVP_PKEY_new_raw_public_key_ex(plain, curve->openssl, NULL, zero,
								ecn_field_len(curve));

		check(key && peer && !derive(&secret, ours, key, peer, NULL), curve->name,
		      "refuses a peer of small order");
		EVP_PKEY_free(peer);
	}
	EVP_PKEY_free(key);
}

/* The second part goes into a copy of the context, which outlives the original. */
static bool sign(struct bytes *sig, OSSL_LIB_CTX *lib, EVP_PKEY *key, const char *digest)
{
	EVP_MD_CTX *ctx = EVP_MD_CTX_new(), *copy = EVP_MD_CTX_new();
	bool ok = EVP_DigestSignInit_ex(ctx, NULL, digest, lib, NULL, key, NULL) > 0 &&
		  EVP_DigestSignUpdate(ctx, message, 9) > 0 && EVP_MD_CTX_copy_ex(copy, ctx);

	EVP_MD_CTX_free(ctx);
	ok = ok && EVP_DigestSignUpdate(copy, message + 9, sizeof(message) - 9) > 0 &&
	     EVP_DigestSignFinal(copy, NULL, &sig->len) > 0 &&
	     EVP_DigestSignFinal(copy, sig->data, &sig->len) > 0;
	EVP_MD_CTX_free(copy);
	return ok;
}

static bool verifies(const struct bytes *sig, OSSL_LIB_CTX *lib, EVP_PKEY *key, const char *digest)
{
	EVP_MD_CTX *ctx = EVP_MD_CTX_new();
	bool ok = EVP_DigestVerifyInit_ex(ctx, NULL, digest, lib, NULL, key, NULL) > 0 &&
		  EVP_DigestVerify(ctx, sig->data, sig->len, message, sizeof(message)) == 1;

	EVP_MD_CTX_free(ctx);
	return ok;
}

static bool refuses_forgeries(struct bytes sig, EVP_PKEY *key)
{
	const size_t lengths[] = { 0, sig.len - 1, sig.len + 1, sizeof(sig.data) };
	bool accepted = verifies(&sig, ours, key, "SHA384");
	struct bytes other = sig;

	for (size_t i = 0; i < sizeof(lengths) / sizeof(lengths[0]); i++) {
		other.len = lengths[i];
		accepted |= verifies(&other, ours, key, "SHA256");
	}
	sig.data[sig.len - 1] ^= 1;
	return !accepted && !verifies(&sig, ours, key, "SHA256");
}

static void test_verification(const struct ecn_type *curve)
{
	EVP_PKEY *key = generate(plain, curve), *public = public_in(ours, key);
	struct bytes sig = {};
	bool ok = sign(&sig, plain, key, "SHA256") && verifies(&sig, ours, public, "SHA256");

	check(ok && refuses_forgeries(sig, public), curve->name, "verifies, and refuses forgeries");
	EVP_PKEY_free(public);
	EVP_PKEY_free(key);
}

/* Ed25519 never refuses to fall back, so only the counters tell where it ran. */
static unsigned long eddsa_served(void)
{
	static const char *const names[] = { "served_simd", "served_scalar", "served_generic" };
	unsigned long total = 0;
	char line[SYSFS_LEN];

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		total += atol(curve_attribute(line, ecn_type_find("ed25519"), names[i]) ?: "0");
	return total;
}

static const unsigned char zeros[ECC_NEON_MAX_SIGNED_LEN + 1];

static bool sign_zeros(struct bytes *sig, OSSL_LIB_CTX *lib, EVP_PKEY *key, size_t len)
{
	EVP_MD_CTX *ctx = EVP_MD_CTX_new();
	bool ok;

	sig->len = sizeof(sig->data);
	ok = EVP_DigestSignInit_ex(ctx, NULL, NULL, lib, NULL, key, NULL) > 0 &&
	     EVP_DigestSign(ctx, sig->data, &sig->len, zeros, len) > 0;
	EVP_MD_CTX_free(ctx);
	return ok;
}

static int verify_zeros(const struct bytes *sig, OSSL_LIB_CTX *lib, const unsigned char *point,
			size_t len)
{
	EVP_PKEY *key = EVP_PKEY_new_raw_public_key_ex(lib, "ED25519", NULL, point, 32);
	EVP_MD_CTX *ctx = EVP_MD_CTX_new();
	int verdict = -1;

	if (key && EVP_DigestVerifyInit_ex(ctx, NULL, NULL, lib, NULL, key, NULL) > 0)
		verdict = EVP_DigestVerify(ctx, sig->data, sig->len, zeros, len);
	EVP_MD_CTX_free(ctx);
	EVP_PKEY_free(key);
	return verdict;
}

/* Keys with y from 0 to 7: of small order, off the curve and ordinary.  R is neutral, S is 0. */
static void test_odd_keys(void)
{
	const struct bytes sig = { .data = { 1 }, .len = 64 };
	unsigned char point[32] = { };
	int accepted = 0, verdict;
	bool ok = true;

	for (; point[0] < 8; point[0]++) {
		verdict = verify_zeros(&sig, plain, point, 9);
		ok &= verify_zeros(&sig, ours, point, 9) == verdict;
		accepted += verdict;
	}
	check(ok && accepted > 0 && accepted < 8, "ed25519", "judges odd keys as OpenSSL does");
}

static void test_ed25519(void)
{
	static const size_t lengths[] = { 0, 100, sizeof(zeros) - 1, sizeof(zeros) };
	unsigned long before = eddsa_served();
	EVP_PKEY *key = generate(ours, ecn_type_find("ed25519"));
	struct bytes point = { .len = sizeof(point.data) }, sig = { };
	bool ok = key && EVP_PKEY_get_raw_public_key(key, point.data, &point.len);

	check(ok && eddsa_served() == before + 1, "ed25519", "has the module compute a new key");
	for (size_t i = 0; i < ARRAY_SIZE(lengths); i++) {
		size_t len = lengths[i];
		char what[100];

		before = eddsa_served();
		snprintf(what, sizeof(what), "signs %zu bytes, which %s verifies", len,
			 len < sizeof(zeros) ? "the module" : "OpenSSL");
		check(ok && sign_zeros(&sig, ours, key, len) &&
		      verify_zeros(&sig, plain, point.data, len) == 1 &&
		      verify_zeros(&sig, ours, point.data, len) == 1 &&
		      eddsa_served() == before + (len < sizeof(zeros)) &&
		      !verify_zeros(&sig, ours, point.data, len ? len - 1 : 1), "ed25519", what);
	}
	ok = ok && sign_zeros(&sig, ours, key, 9);
	for (sig.len = 0; sig.len < 200; sig.len++)
		ok &= verify_zeros(&sig, ours, point.data, 9) == (sig.len == 64);
	check(ok, "ed25519", "takes a signature of one length");
	test_odd_keys();
	EVP_PKEY_free(key);
}

static EVP_PKEY *read_key(const char *path)
{
	BIO *in = BIO_new_file(path, "r");
	EVP_PKEY *key = PEM_read_bio_PrivateKey_ex(in, NULL, NULL, NULL, ours, NULL);

	BIO_free(in);
	return key;
}

static bool signs_digest(EVP_PKEY *key, size_t digest_len, size_t room)
{
	EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(ours, key, NULL);
	struct bytes sig, digest = {};
	bool ok = EVP_PKEY_sign_init(ctx) > 0 &&
		  EVP_PKEY_sign(ctx, sig.data, &room, digest.data, digest_len) > 0;

	EVP_PKEY_CTX_free(ctx);
	return ok;
}

static void test_handle(EVP_PKEY *key)
{
	static const char *const digests[] = { "SHA1", "SHA3-384", "SHA512", "SHA256" };
	EVP_PKEY *public = public_in(plain, key), *copy = EVP_PKEY_dup(key);
	EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(ours, key, NULL);
	struct bytes sig = {};
	BIGNUM *secret = NULL;

	for (size_t i = 0; i < sizeof(digests) / sizeof(digests[0]); i++)
		check(sign(&sig, ours, copy, digests[i]) && verifies(&sig, plain, public, digests[i]),
		      "a copied handle signs with", digests[i]);
	check(verifies(&sig, ours, key, "SHA256") && refuses_forgeries(sig, key), "a handle",
	      "verifies");
	check(EVP_PKEY_eq(key, public) == 1 && EVP_PKEY_eq(public, key) == 1 &&
	      EVP_PKEY_check(ctx) == 1, "a handle", "is valid, and matches its public half");
	check(!EVP_PKEY_get_bn_param(key, OSSL_PKEY_PARAM_PRIV_KEY, &secret), "a handle",
	      "has no private half to give");
	check(signs_digest(key, 20, 72) && !signs_digest(key, 19, 72) &&
	      !signs_digest(key, 65, 72) && !signs_digest(key, 32, 60), "a handle",
	      "refuses wrong lengths");
	check(!derive(&sig, ours, key, key, NULL), "a handle that signs", "does no ECDH");
	EVP_PKEY_CTX_free(ctx);
	EVP_PKEY_free(copy);
	EVP_PKEY_free(public);
}

static void test_kdf(void)
{
	EVP_PKEY *key = generate(ours, ecn_type_find("nist-p256"));
	EVP_PKEY *other = generate(plain, ecn_type_find("nist-p256"));
	size_t len = 16;
	const OSSL_PARAM kdf[] = {
		OSSL_PARAM_construct_utf8_string(OSSL_EXCHANGE_PARAM_KDF_TYPE, "X963KDF", 0),
		OSSL_PARAM_construct_utf8_string(OSSL_EXCHANGE_PARAM_KDF_DIGEST, "SHA256", 0),
		OSSL_PARAM_size_t(OSSL_EXCHANGE_PARAM_KDF_OUTLEN, &len),
		OSSL_PARAM_END
	};
	struct bytes secret;

	check(derive(&secret, plain, other, key, kdf) && !derive(&secret, ours, key, other, kdf),
	      "ECDH with a KDF", "is left to OpenSSL");
	EVP_PKEY_free(other);
	EVP_PKEY_free(key);
}

/* All that one side of a handshake does, and loading its key. */
static bool shake_hands(const char *path, const char *curve_name)
{
	const struct ecn_type *curve = ecn_type_find(curve_name);
	EVP_PKEY *identity = read_key(path), *ephemeral = generate(ours, curve);
	EVP_PKEY *public = public_in(ours, identity);
	struct bytes sig, secret;
	bool ok = agrees(&secret, ephemeral, curve) && sign(&sig, ours, identity, "SHA256") &&
		  verifies(&sig, ours, public, "SHA256");

	EVP_PKEY_free(public);
	EVP_PKEY_free(ephemeral);
	EVP_PKEY_free(identity);
	ERR_clear_error();
	return ok;
}

static int held(void)
{
	int count = heap_blocks();

	for (int fd = 0; fd < 1024; fd++)
		count += fcntl(fd, F_GETFD) >= 0;
	return count;
}

static void lose_nothing(void)
{
}

static void lose_byte(void)
{
	static void *volatile lost __attribute__((unused));

	lost = malloc(1);
}

static void lose_descriptor(void)
{
	open("/dev/null", O_RDONLY);
}

/* The blocks and descriptors that two handshakes leave, or -1 if one fails. */
static int left_behind(const char *path, void (*plant)(void))
{
	int before = held();

	if (!shake_hands(path, "nist-p256") || !shake_hands(path, "curve25519"))
		return -1;
	plant();
	return held() - before;
}

static void test_leaks(const char *path)
{
	bool clean = true;

	/* These fill OpenSSL's caches. */
	for (int round = 0; round < 3; round++)
		left_behind(path, lose_nothing);
	for (int round = 0; round < 3; round++)
		clean &= !left_behind(path, lose_nothing);
	check(clean, "a handshake", "leaves no allocation or descriptor behind");
	check(left_behind(path, lose_byte) == 1, "a planted leak", "of one byte is seen");
	check(left_behind(path, lose_descriptor) == 1, "a planted leak", "of a descriptor is seen");
}

static void test_format(const char *path)
{
	BIO *in = BIO_new_file(path, "r");
	struct handle handle, other;
	unsigned char *der = NULL, *version;
	bool ok = handle_read_pem(&handle, in) == HANDLE_OK;
	size_t len = ok ? handle_encode(&der, &handle) : 0;
	size_t name_at = len - handle.point_len - 2 - strlen(handle.name);

	BIO_free(in);
	check(len && !strcmp(handle.name, "sample"), "the sample", "is read");
	if (!len)
		return;

	/* Any name is as good as another, and a later version is tried below. */
	for (size_t i = 0; i < len; i++) {
		ok &= handle_decode(&other, der, i) != HANDLE_OK;
		der[i] ^= 1 << i % 8;
		ok &= handle_decode(&other, der, len) != HANDLE_OK ||
		      (i >= name_at && i < name_at + strlen(handle.name));
		der[i] ^= 1 << i % 8;
	}
	check(ok, "a handle", "that is cut short or has a wrong bit is refused");

	version = der + name_at - 3;
	(*version)++;
	check(handle_decode(&other, der, len) == HANDLE_TOO_NEW, "a handle",
	      "of a later version is called that");
	OPENSSL_free(der);
}

int main(int argc, char **argv)
{
	const struct ecn_type *curve;
	EVP_PKEY *handle;

	ours = OSSL_LIB_CTX_new();
	plain = OSSL_LIB_CTX_new();
	if (argc != 4 || !OSSL_LIB_CTX_load_config(ours, argv[2]))
		return 1;
	setlinebuf(stdout);
	label = argv[1];

	for (unsigned int i = 0; (curve = ecn_type_at(i)); i++) {
		if (!curve->openssl)
			continue;
		if (curve->family == ECN_PRIME || curve->family == ECN_MONTGOMERY)
			test_exchange(curve);
		if (curve->family == ECN_PRIME || !strcmp(curve->name, "nist-k163"))
			test_verification(curve);
	}
	test_kdf();
	test_ed25519();

	handle = read_key(argv[3]);
	if (!handle)
		return 1;
	test_handle(handle);
	test_leaks(argv[3]);
	test_format(argv[3]);

	EVP_PKEY_free(handle);
	OSSL_LIB_CTX_free(ours);
	OSSL_LIB_CTX_free(plain);
	return 0;
}
