// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* rsa-test LABEL CONFIGURATION: RSA with the provider loaded, against OpenSSL without it. */
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/provider.h>
#include <openssl/rsa.h>
#include <openssl/x509.h>
#include <string.h>

#include "test/guest/handles/common.h"

/* Names and values in turn, as for -pkeyopt. */
#define OPTIONS(...)	((const char *const[]){ __VA_ARGS__, NULL })
#define NO_OPTIONS	OPTIONS(NULL)
#define PADDING		"rsa_padding_mode"
#define PSS		PADDING, "pss"
#define OAEP		PADDING, "oaep"
#define SALT		"rsa_pss_saltlen"
#define ORACLES		"both are oracles"

struct block {
	unsigned char data[4096];
	size_t len;
};

static const struct block message = { "thirty-two bytes, like a digest.", 32 };

static bool same(const struct block *a, const struct block *b)
{
	return a->len && a->len == b->len && !memcmp(a->data, b->data, a->len);
}

static OSSL_LIB_CTX *library_of(EVP_PKEY *key)
{
	return EVP_PKEY_get_ex_data(key, 0) ?: ours;
}

static EVP_PKEY *original(const char *name)
{
	EVP_PKEY *key = read_original(name);

	EVP_PKEY_set_ex_data(key, 0, plain);
	return key;
}

static bool set_options(EVP_PKEY_CTX *ctx, const char *const *options)
{
	for (; *options; options += 2)
		if (EVP_PKEY_CTX_ctrl_str(ctx, options[0], options[1]) <= 0)
			return false;
	return true;
}

/* Each of these runs on a copy of its context. */
#define RUN(operation, ...)	run(EVP_PKEY_##operation##_init, EVP_PKEY_##operation, __VA_ARGS__)

static bool run(typeof(EVP_PKEY_sign_init) *init, typeof(EVP_PKEY_sign) *operation, struct block *out,
		EVP_PKEY *key, const struct block *in, const char *const *options)
{
	EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(library_of(key), key, NULL), *copy = NULL;
	bool ok;

	if (ctx && init(ctx) > 0 && set_options(ctx, options))
		copy = EVP_PKEY_CTX_dup(ctx);
	EVP_PKEY_CTX_free(ctx);
	ok = copy && operation(copy, NULL, &out->len, in->data, in->len) > 0 &&
	     operation(copy, out->data, &out->len, in->data, in->len) > 0;
	EVP_PKEY_CTX_free(copy);
	return ok;
}

/* @id gets the AlgorithmIdentifier, if it is not NULL. */
static bool sign(struct block *sig, struct block *id, EVP_PKEY *key, const char *hash,
		 const char *const *options)
{
	EVP_MD_CTX *md = EVP_MD_CTX_new();
	OSSL_PARAM params[] = {
		OSSL_PARAM_octet_string(OSSL_SIGNATURE_PARAM_ALGORITHM_ID, id, sizeof(id->data)),
		OSSL_PARAM_END
	};
	EVP_PKEY_CTX *ctx;
	bool ok;

	ok = EVP_DigestSignInit_ex(md, &ctx, hash, library_of(key), NULL, key, NULL) > 0 &&
	     set_options(ctx, options) && (!id || EVP_PKEY_CTX_get_params(ctx, params) > 0) &&
	     EVP_DigestSignUpdate(md, message.data, message.len) > 0 &&
	     EVP_DigestSignFinal(md, NULL, &sig->len) > 0 &&
	     EVP_DigestSignFinal(md, sig->data, &sig->len) > 0;
	if (id)
		id->len = params[0].return_size;
	EVP_MD_CTX_free(md);
	return ok;
}

static bool verify(const struct block *sig, EVP_PKEY *key, const char *hash, const char *const *options)
{
	EVP_MD_CTX *md = EVP_MD_CTX_new();
	EVP_PKEY_CTX *ctx;
	bool ok;

	ok = EVP_DigestVerifyInit_ex(md, &ctx, hash, library_of(key), NULL, key, NULL) > 0 &&
	     set_options(ctx, options) &&
	     EVP_DigestVerify(md, sig->data, sig->len, message.data, message.len) == 1;
	EVP_MD_CTX_free(md);
	return ok;
}

static bool said(const char *text)
{
	const char *data;

	while (ERR_get_error_all(NULL, NULL, NULL, &data, NULL))
		if (strstr(data, text))
			return true;
	return false;
}

static void test_hash(const char *name, const char *hash)
{
	EVP_PKEY *key = read_handle(name), *file = original(name);
	struct block sig, id, their_sig, their_id;
	char subject[64];

	snprintf(subject, sizeof(subject), "%s with %s", name, hash);
	check(sign(&sig, &id, key, hash, NO_OPTIONS) &&
	      sign(&their_sig, &their_id, file, hash, NO_OPTIONS) && same(&sig, &their_sig) &&
	      same(&id, &their_id), subject, "gives OpenSSL's v1.5 signature and identifier");
	check(sign(&sig, &id, key, hash, OPTIONS(PSS)) &&
	      sign(&their_sig, &their_id, file, hash, OPTIONS(PSS, SALT, "digest")) &&
	      verify(&sig, file, hash, OPTIONS(PSS, SALT, "digest")) && same(&id, &their_id), subject,
	      "signs with PSS, and names its salt");
	EVP_PKEY_free(key);
	EVP_PKEY_free(file);
}

static void test_signing(EVP_PKEY *key, EVP_PKEY *file)
{
	const char *const *long_salt = OPTIONS(PSS, SALT, "max", "rsa_mgf1_md", "sha1");
	struct block sig, theirs, wide = { .len = 256 };

	check(RUN(sign, &sig, key, &message, OPTIONS("digest", "sha256")) &&
	      RUN(sign, &theirs, file, &message, OPTIONS("digest", "sha256")) && same(&sig, &theirs),
	      "a handle", "signs a digest");
	check(RUN(verify_recover, &theirs, key, &sig, OPTIONS("digest", "sha256")) &&
	      same(&theirs, &message), "a handle", "recovers it");
	check(sign(&sig, NULL, key, NULL, OPTIONS(PSS, SALT, "32", "rsa_mgf1_md", "SHA2-256")) &&
	      verify(&sig, file, "SHA256", OPTIONS(PSS)), "a handle", "takes its own salt and MGF1");
	check(sign(&sig, NULL, file, "SHA256", long_salt) && verify(&sig, key, "SHA256", long_salt) &&
	      !verify(&sig, key, "SHA256", OPTIONS(PSS)), "a handle", "verifies with any options");

	check(!sign(&sig, NULL, key, "SHA256", OPTIONS(PSS, SALT, "20")) && said("salt is as long") &&
	      !sign(&sig, NULL, key, "SHA256", OPTIONS(PSS, SALT, "max")) && said("salt is as long"),
	      "another salt", "is refused");
	check(!sign(&sig, NULL, key, "SHA256", OPTIONS(PSS, "rsa_mgf1_md", "sha384")) && said("MGF1"),
	      "another MGF1", "is refused for PSS");
	check(!sign(&sig, NULL, key, "SHA1", NO_OPTIONS) && said("SHA-512, not SHA1"), "SHA-1",
	      "is refused");
	check(!RUN(sign, &sig, key, &message, OPTIONS("digest", "sha384")) && said("32 bytes, not 48"),
	      "a short digest", "is refused");
	check(!RUN(sign, &sig, key, &message, NO_OPTIONS) && said(ORACLES) &&
	      !RUN(sign, &sig, key, &wide, OPTIONS(PADDING, "none")) && said(ORACLES) &&
	      !sign(&sig, NULL, key, "SHA256", OPTIONS(PADDING, "x931")) && said(ORACLES),
	      "raw signing", "is refused");
	check(!RUN(decrypt, &sig, key, &wide, OPTIONS(OAEP)) && said("cannot decrypt"),
	      "a key that signs", "does not decrypt");
}

static bool carries(EVP_PKEY *from, EVP_PKEY *to, const char *const *options)
{
	struct block sealed, opened;

	return RUN(encrypt, &sealed, from, &message, options) &&
	       RUN(decrypt, &opened, to, &sealed, options) && same(&opened, &message);
}

static void test_decrypting(void)
{
	static const char *const hashes[] = { "sha1", "sha224", "sha256", "sha384", "sha512" };
	EVP_PKEY *key = read_handle("inbox"), *file = original("inbox");
	struct block bad[3] = { { .len = 256 }, { .len = 256 }, { .len = 255 } }, out;
	bool ok = true;

	for (size_t i = 0; i < COUNT(hashes); i++)
		check(carries(file, key, OPTIONS(OAEP, "rsa_oaep_md", hashes[i])), hashes[i],
		      "decrypts in OAEP");
	check(carries(file, key, OPTIONS(OAEP)) && carries(key, file, OPTIONS(OAEP)), "a handle",
	      "has OpenSSL's default hash, and encrypts");

	memset(bad[0].data, 1, bad[0].len);
	memset(bad[1].data, 0xff, bad[1].len);
	for (size_t i = 0; i < COUNT(bad); i++)
		ok &= !RUN(decrypt, &out, key, &bad[i], OPTIONS(OAEP)) && said("ciphertext is not valid") &&
		      !ERR_peek_error();
	check(ok, "each bad ciphertext", "gets the one error");
	check(!carries(file, key, NO_OPTIONS) && said(ORACLES) &&
	      !RUN(decrypt, &out, key, &bad[0], OPTIONS(PADDING, "none")) && said(ORACLES),
	      "v1.5 and raw decryption", "are refused");
	check(!carries(file, key, OPTIONS(OAEP, "rsa_oaep_label", "00")) && said("takes no label"),
	      "a label", "is refused");
	check(!carries(file, key, OPTIONS(OAEP, "rsa_mgf1_md", "sha256")) && said("MGF1"),
	      "another MGF1", "is refused for OAEP");
	check(!carries(file, key, OPTIONS(OAEP, "rsa_oaep_md", "sha3-256")) && said("SHA-512, not"),
	      "SHA-3", "is refused");
	check(!sign(&out, NULL, key, "SHA256", NO_OPTIONS) && said("cannot sign"), "a key that decrypts",
	      "does not sign");
	EVP_PKEY_free(key);
	EVP_PKEY_free(file);
}

static struct block written(EVP_PKEY *key)
{
	struct block der;
	int len = i2d_PrivateKey(key, &(unsigned char *){ der.data });

	der.len = len > 0 ? len : 0;
	return der;
}

static void test_forms(EVP_PKEY *key, EVP_PKEY *file)
{
	struct block der = written(key), sig;
	EVP_PKEY *again = d2i_AutoPrivateKey_ex(NULL, &(const unsigned char *){ der.data }, der.len,
						ours, NULL);
	EVP_PKEY *copy = again ? EVP_PKEY_dup(again) : NULL;
	RSA *old = EVP_PKEY_get1_RSA(key);

	check(copy && sign(&sig, NULL, copy, "SHA256", NO_OPTIONS), "a handle",
	      "signs when it has been written, read and copied");
	check(EVP_PKEY_eq(key, file) == 1 && EVP_PKEY_eq(file, key) == 1 &&
	      EVP_PKEY_get_base_id(key) == EVP_PKEY_RSA && EVP_PKEY_get_bits(key) == 2048, "a handle",
	      "is the RSA key that it stands for");
	check(old && RSA_get0_d(old) && RSA_get0_iqmp(old) &&
	      RSA_private_encrypt(message.len, message.data, sig.data, old, RSA_PKCS1_PADDING) < 0,
	      "the deprecated calls", "get a key that cannot sign");
	RSA_free(old);
	EVP_PKEY_free(copy);
	EVP_PKEY_free(again);
}

static EVP_PKEY *from_data(EVP_PKEY *file, const char *properties)
{
	EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(ours, "RSA", properties);
	OSSL_PARAM *params = NULL;
	EVP_PKEY *key = NULL;

	if (ctx && EVP_PKEY_todata(file, EVP_PKEY_KEYPAIR, &params) && EVP_PKEY_fromdata_init(ctx) > 0)
		EVP_PKEY_fromdata(ctx, &key, EVP_PKEY_KEYPAIR, params);
	OSSL_PARAM_free(params);
	EVP_PKEY_CTX_free(ctx);
	return key;
}

static bool is_held_by(EVP_PKEY *key, const char *provider)
{
	return key && !strcmp(OSSL_PROVIDER_get0_name(EVP_PKEY_get0_provider(key)), provider);
}

/* All that a handle is refused.  This frees @key. */
static bool is_ordinary(EVP_PKEY *key, EVP_PKEY *file)
{
	const char *const *odd_pss = OPTIONS(PSS, SALT, "max", "rsa_mgf1_md", "sha1");
	struct block a = written(key), b = written(file), sig;
	bool ok;

	ok = same(&a, &b) && sign(&a, NULL, key, "SHA1", NO_OPTIONS) &&
	     verify(&a, file, "SHA1", NO_OPTIONS) && verify(&a, key, "SHA1", NO_OPTIONS) &&
	     sign(&sig, &a, key, "SHA256", OPTIONS(PSS)) && sign(&sig, &b, file, "SHA256", OPTIONS(PSS)) &&
	     same(&a, &b) && sign(&a, NULL, key, "SHA256", odd_pss) &&
	     verify(&a, file, "SHA256", odd_pss) && RUN(sign, &sig, key, &message, NO_OPTIONS) &&
	     RUN(verify_recover, &a, key, &sig, NO_OPTIONS) && same(&a, &message) &&
	     carries(key, key, NO_OPTIONS) && carries(file, key, OPTIONS(OAEP, "rsa_oaep_label", "00"));
	EVP_PKEY_free(key);
	return ok;
}

static void test_ordinary(EVP_PKEY *file, bool is_first)
{
	EVP_PKEY *read = read_key(ours, getenv("IN"), "rsa2048", "key"), *built = from_data(file, NULL);
	EVP_PKEY *made = EVP_PKEY_Q_keygen(ours, NULL, "RSA", (size_t)512), *old = EVP_PKEY_new();
	EVP_PKEY *wrapped = from_data(file, "provider=ecc_neon_rsa");
	const char *holder = is_first ? "ecc_neon" : "default";

	check(is_held_by(read, "default") && is_ordinary(read, file), "a key file", "is OpenSSL's own");
	check(is_held_by(built, holder) && is_ordinary(built, file), "a key from numbers", "is ordinary");
	check(is_held_by(made, holder) && EVP_PKEY_get_bits(made) == 512 && carries(made, made, NO_OPTIONS),
	      "a new key", "is ordinary");
	check(EVP_PKEY_assign_RSA(old, EVP_PKEY_get1_RSA(file)) && is_ordinary(old, file),
	      "a key of the deprecated calls", "is ordinary");
	check(is_held_by(wrapped, "ecc_neon") && is_ordinary(wrapped, file),
	      "a key that is given to the provider", "is ordinary");
	EVP_PKEY_free(made);
}

int main(int argc, char **argv)
{
	static const char *const hashes[] = { "SHA224", "SHA256", "SHA384", "SHA512" };
	EVP_PKEY *key, *file;

	ours = OSSL_LIB_CTX_new();
	plain = OSSL_LIB_CTX_new();
	if (argc != 3 || !OSSL_LIB_CTX_load_config(ours, argv[2]))
		return 2;
	label = argv[1];

	/* The handle comes first, since its use is what might draw other keys in. */
	key = read_handle("rsa2048");
	file = original("rsa2048");
	test_signing(key, file);
	test_forms(key, file);
	for (size_t i = 0; i < COUNT(hashes); i++)
		test_hash("rsa2048", hashes[i]);
	test_hash("rsa3072", "SHA384");
	test_hash("rsa4096", "SHA512");
	test_decrypting();
	test_ordinary(file, !strcmp(argv[2], "first.cnf"));
	EVP_PKEY_free(key);
	EVP_PKEY_free(file);
	return 0;
}
