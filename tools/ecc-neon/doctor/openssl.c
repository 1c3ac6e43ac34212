// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* What a daemon needs: the provider, a handle, the handle's key and its certificate. */
#include <openssl/conf.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/provider.h>
#include <openssl/rsa.h>
#include <openssl/x509.h>
#include <string.h>
#include <unistd.h>

#include "tools/ecc-neon/cli/verdict.h"
#include "tools/ecc-neon/doctor/doctor.h"
#include "tools/lib/key/module.h"
#include "tools/lib/keyfile/handle.h"
#include "tools/lib/keyfile/keyfile.h"
#include "tools/lib/keyring/shared.h"

#define PROVIDER	"ecc_neon"
#define SHIPPED		"Start from the openssl.cnf that is installed in /etc/ecc-neon."
#define FOR_ALL		"Append the installed share/ecc-neon/handles.cnf to it."
#define SAME_RELEASE	"Install the provider and the command from the same release."

struct mode {
	bool handles_only;
	bool preferred;		/* for ordinary keys */
};

/* The oldest error is the nearest to the cause. */
static const char *openssl_error(void)
{
	static char text[512];
	const char *detail = "";
	unsigned long error = ERR_peek_error_data(&detail, NULL);

	snprintf(text, sizeof(text), "%s%s%s", ERR_reason_error_string(error) ?: "no reason given",
		 *detail ? ": " : "", detail);
	ERR_clear_error();
	return text;
}

static bool is_ours(const OSSL_PROVIDER *provider)
{
	return !strcmp(OSSL_PROVIDER_get0_name(provider), PROVIDER);
}

/* A provider without that setting leaves the value as it is. */
static int read_mode(OSSL_PROVIDER *provider, void *handles_only)
{
	const char *serve = "all";
	OSSL_PARAM params[] = { OSSL_PARAM_utf8_ptr("serve", &serve, 0), OSSL_PARAM_END };

	if (is_ours(provider) && OSSL_PROVIDER_get_params(provider, params))
		*(bool *)handles_only = !strcmp(serve, "handles");
	return 1;
}

static bool is_preferred(OSSL_LIB_CTX *library)
{
	EVP_KEYMGMT *keys = EVP_KEYMGMT_fetch(library, "EC", NULL);
	bool preferred = keys && is_ours(EVP_KEYMGMT_get0_provider(keys));

	EVP_KEYMGMT_free(keys);
	ERR_clear_error();
	return preferred;
}

static int configure(OSSL_LIB_CTX *library, struct mode *mode, const char *path)
{
	int fd = input_open(path);

	if (fd < 0)
		return -1;
	close(fd);

	ERR_clear_error();
	if (OSSL_LIB_CTX_load_config(library, path) <= 0)
		return fail("OpenSSL cannot load %s (%s)\n" SHIPPED, path, openssl_error());
	/* First, for asking after a provider by its name sorts them. */
	mode->preferred = is_preferred(library);
	if (!OSSL_PROVIDER_available(library, PROVIDER))
		return fail("%s does not activate the " PROVIDER " provider, or its module is missing\n"
			    FOR_ALL, path);

	OSSL_PROVIDER_do_all(library, read_mode, &mode->handles_only);
	if (!OSSL_PROVIDER_available(library, "default"))
		return fail("%s does not activate the default provider\n%s", path,
			    mode->handles_only ? FOR_ALL : SHIPPED);
	if (!mode->handles_only && !mode->preferred)
		return fail("with %s, key exchange stays in OpenSSL\n"
			    "Add 'default_properties = ?provider=" PROVIDER "' to its alg_section,\n"
			    "or 'serve = handles' to the provider's section.", path);
	return 0;
}

static void report_mode(struct mode mode, const char *path)
{
	if (mode.handles_only && mode.preferred)
		verdict(VERDICT_WARNING, "provider", "with %s, ordinary keys pass through it too\n"
			"List it after the default provider, and leave it out of default_properties.",
			path);
	else if (mode.handles_only)
		verdict(VERDICT_OK, "provider", "%s loads it, for handles only", path);
	else
		verdict(VERDICT_OK, "provider", "%s loads it and prefers it", path);
	if (!mode.handles_only && !sockets_loaded())
		verdict(VERDICT_WARNING, "provider", "only handles can reach the module\n"
			"For key exchange and verification too: modprobe ecc_neon_afalg");
}

/* Unless it was asked for, a configuration may be there for other reasons than us. */
static enum verdict without_provider(const struct options *options)
{
	const char *variable = getenv("OPENSSL_CONF");

	if (options->openssl_conf)
		return VERDICT_FAILED;
	if (variable && *variable)
		return options->handle ? VERDICT_FAILED : VERDICT_WARNING;
	return options->handle ? VERDICT_WARNING : VERDICT_SKIPPED;
}

/* Returns OpenSSL as the configuration sets it up, or NULL. */
static OSSL_LIB_CTX *check_provider(const struct options *options)
{
	char *usual = CONF_get1_default_config_file();
	const char *path = options->openssl_conf ?: usual;
	OSSL_LIB_CTX *library = OSSL_LIB_CTX_new();
	struct mode mode = { };
	int err;

	if (!library || !path)
		err = out_of_memory();
	else if (!*path)
		err = fail("OpenSSL is told to read no configuration");
	else
		err = configure(library, &mode, path);

	if (err) {
		verdict(without_provider(options), "provider", "%s", failure());
		OSSL_LIB_CTX_free(library);
		library = NULL;
	} else {
		report_mode(mode, path);
	}
	OPENSSL_free(usual);
	return library;
}

static int read_handle(struct handle *handle, struct buffer *file, const char *path)
{
	enum handle_status status = HANDLE_FOREIGN;
	struct blocks blocks;
	size_t i;

	if (blocks_read(&blocks, path))
		return -1;
	for (i = 0; i < blocks.count && status == HANDLE_FOREIGN; i++) {
		if (blocks.at[i].der.len)
			status = handle_decode(handle, blocks.at[i].der.data, blocks.at[i].der.len);
	}
	if (status == HANDLE_OK) {
		*file = blocks.file;
		blocks.file = (struct buffer){ };
	}
	blocks_wipe(&blocks);
	return status ? fail("%s: %s\nWrite one with 'ecc-neon handle NAME'.", input_name(path),
			     handle_strerror(status)) : 0;
}

static int probe_handle(const void *handle)
{
	struct key_ref ref;

	return !!handle_locate(&ref, handle);
}

static void check_user(const struct handle *handle, const char *user)
{
	int status = run_as(user, probe_handle, handle);

	if (status < 0)
		verdict(VERDICT_FAILED, "user", "%s", failure());
	else if (status)
		verdict(VERDICT_FAILED, "user", "'%s' may not use the handle's key '%s'\n"
			"Add the key with --keyring, and --user or one of that user's groups.%s", user,
			handle->name, proc_keys_works() ? "" :
			"\n/proc/keys is missing or masked, so only keys that root shared that way are found.");
	else
		verdict(VERDICT_OK, "user", "'%s' may use the handle's key", user);
}

/* As a program would read it: libcrypto is stricter than this command. */
static EVP_PKEY *openssl_reads(OSSL_LIB_CTX *library, const struct buffer *file)
{
	BIO *bio = BIO_new_mem_buf(file->data, file->len);
	EVP_PKEY *pkey;

	ERR_clear_error();
	pkey = bio ? PEM_read_bio_PrivateKey_ex(bio, NULL, NULL, "", library, NULL) : NULL;
	BIO_free(bio);
	if (pkey || *file->data != (V_ASN1_CONSTRUCTED | V_ASN1_SEQUENCE))
		return pkey;
	ERR_clear_error();
	return d2i_AutoPrivateKey_ex(NULL, &(const unsigned char *){ file->data }, file->len, library,
				     NULL);
}

/* Without the provider, OpenSSL can still say whether it gets through the armour. */
static void check_armour(const struct buffer *file, const char *path)
{
	BIO *bio = BIO_new_mem_buf(file->data, file->len);
	struct handle handle;

	if (handle_decode(&handle, file->data, file->len) != HANDLE_OK &&
	    (!bio || handle_read_pem(&handle, bio) != HANDLE_OK))
		verdict(VERDICT_FAILED, "handle", "OpenSSL cannot read %s as it was saved\n"
			"Write it again with 'ecc-neon handle NAME --out FILE'.", path);
	BIO_free(bio);
}

/* Each of these returns 1, 0 if OpenSSL fails, or -1 if its result is not the key's. */

static int try_signing(EVP_PKEY_CTX *ctx, const struct ecn_key *key)
{
	uint8_t digest[32] = "ecc-neon doctor", sig[ECN_MAX_SIG_LEN];
	size_t len = sizeof(sig);

	if (EVP_PKEY_sign_init(ctx) <= 0 || EVP_PKEY_sign(ctx, sig, &len, digest, sizeof(digest)) <= 0)
		return 0;
	return ecn_key_verify(key, ECN_SIG_DER, sig, len, digest, sizeof(digest)) ? -1 : 1;
}

static int try_signing_whole(EVP_PKEY_CTX *ctx, const struct ecn_key *key)
{
	uint8_t message[] = "ecc-neon doctor", sig[ECN_MAX_SIG_LEN];
	EVP_MD_CTX *whole = EVP_MD_CTX_new();
	size_t len = sizeof(sig);
	int result = 0;

	if (whole &&
	    EVP_DigestSignInit_ex(whole, NULL, NULL, EVP_PKEY_CTX_get0_libctx(ctx), NULL,
				  EVP_PKEY_CTX_get0_pkey(ctx), NULL) > 0 &&
	    EVP_DigestSign(whole, sig, &len, message, sizeof(message)) > 0)
		result = ecn_key_verify(key, ECN_SIG_P1363, sig, len, message, sizeof(message)) ? -1 : 1;
	EVP_MD_CTX_free(whole);
	return result;
}

/* With its own public half for a peer. */
static int try_deriving(EVP_PKEY_CTX *ctx, const struct ecn_key *key)
{
	uint8_t secret[ECN_MAX_FIELD_LEN], expected[ECN_MAX_FIELD_LEN];
	size_t len = sizeof(secret);
	int result = 0;

	if (EVP_PKEY_derive_init(ctx) > 0 &&
	    EVP_PKEY_derive_set_peer(ctx, EVP_PKEY_CTX_get0_pkey(ctx)) > 0 &&
	    EVP_PKEY_derive(ctx, secret, &len) > 0)
		result = ecn_key_derive(key, expected, key->point) != (int)len ||
			 CRYPTO_memcmp(secret, expected, len) ? -1 : 1;
	OPENSSL_cleanse(secret, sizeof(secret));
	OPENSSL_cleanse(expected, sizeof(expected));
	return result;
}

static int try_decrypting(EVP_PKEY_CTX *ctx, const struct ecn_key *key)
{
	uint8_t message[] = "ecc-neon doctor", sealed[HPKE_MAX_LEN], opened[HPKE_MAX_LEN];
	bool is_rsa = ecn_is_rsa(key->type);
	size_t len = sizeof(opened);
	int sealed_len;

	sealed_len = is_rsa ? ecn_rsa_encrypt(key, NID_sha256, sealed, message, sizeof(message)) :
			      ecn_key_encrypt(key, sealed, message, sizeof(message));
	if (sealed_len < 0)
		return -1;
	if (EVP_PKEY_decrypt_init(ctx) <= 0 ||
	    (is_rsa && (EVP_PKEY_CTX_set_rsa_padding(ctx, RSA_PKCS1_OAEP_PADDING) <= 0 ||
			EVP_PKEY_CTX_set_rsa_oaep_md(ctx, EVP_sha256()) <= 0)) ||
	    EVP_PKEY_decrypt(ctx, opened, &len, sealed, sealed_len) <= 0)
		return 0;
	return len != sizeof(message) || memcmp(opened, message, len) ? -1 : 1;
}

static int try_rsa_signing(EVP_PKEY_CTX *ctx, const struct ecn_key *key)
{
	uint8_t digest[32] = "ecc-neon doctor", sig[ECN_MAX_RSA_LEN];
	size_t len = sizeof(sig);

	if (EVP_PKEY_sign_init(ctx) <= 0 || EVP_PKEY_CTX_set_signature_md(ctx, EVP_sha256()) <= 0 ||
	    EVP_PKEY_sign(ctx, sig, &len, digest, sizeof(digest)) <= 0)
		return 0;
	return ecn_rsa_verify(key, ECN_PAD_PKCS1, NID_sha256, sig, len, digest, sizeof(digest)) ? -1 : 1;
}

static void check_use(OSSL_LIB_CTX *library, const struct buffer *file, const struct ecn_key *key)
{
	static int (*const trials[])(EVP_PKEY_CTX *ctx, const struct ecn_key *key) = {
		[ECN_USE_SIGN] = try_signing,
		[ECN_USE_DERIVE] = try_deriving,
		[ECN_USE_DECRYPT] = try_decrypting,
	};
	EVP_PKEY *pkey = openssl_reads(library, file);
	EVP_PKEY_CTX *ctx = pkey ? EVP_PKEY_CTX_new_from_pkey(library, pkey, NULL) : NULL;
	int result = !ctx ? 0 : ecn_signs_messages(key->type) ? try_signing_whole(ctx, key) :
		     ecn_is_rsa(key->type) && key->use == ECN_USE_SIGN ? try_rsa_signing(ctx, key) :
		     trials[key->use](ctx, key);
	const char *verb = ecn_use_name(key->use);

	if (!result)
		verdict(VERDICT_FAILED, "provider", "OpenSSL cannot %s with the handle (%s)\n"
			SAME_RELEASE, verb, openssl_error());
	else if (result < 0)
		verdict(VERDICT_FAILED, "provider", "OpenSSL and the handle's key do not %s alike\n"
			"Run 'ecc-neon selftest', and report this.", verb);
	else
		verdict(VERDICT_OK, "provider", "OpenSSL %ss with the handle", verb);
	EVP_PKEY_CTX_free(ctx);
	EVP_PKEY_free(pkey);
}

/* Either point may be compressed: 02 or 03, for the low bit of a function of Y, then X. */
static bool same_x(const struct handle *handle, const struct key_material *material)
{
	const struct ecn_type *type = material->key.type;
	size_t at = ecn_is_sec1(type);

	return handle_type(handle) == type &&
	       !memcmp(handle->point + at, material->key.point + at, ecn_field_len(type));
}

static void check_certificate(const struct handle *handle, const char *path)
{
	struct key_material material;
	const uint8_t *point = NULL;
	bool same_form = false;

	if (keyfile_read_public(&material, path, NULL)) {
		verdict(VERDICT_FAILED, "certificate", "%s", failure());
		return;
	}
	if (material.cert && ecn_is_rsa(material.key.type)) {
		point = material.key.point;
		same_form = true;
	} else if (material.cert) {
		const ASN1_BIT_STRING *bits = X509_get0_pubkey_bitstr(material.cert);

		point = ASN1_STRING_get0_data(bits);
		same_form = (size_t)ASN1_STRING_length(bits) == handle->point_len;
	}

	if (!point)
		verdict(VERDICT_FAILED, "certificate", "%s is a key or a request\n"
			"Name the certificate that was issued for it.", path);
	else if (!same_x(handle, &material) ||
		 (same_form && memcmp(point, handle->point, handle->point_len)))
		verdict(VERDICT_FAILED, "certificate", "%s is for another key than the handle's\n"
			"Have one issued from a request: openssl req -new -key HANDLE", path);
	else if (!same_form)
		verdict(VERDICT_FAILED, "certificate",
			"one of %s and the handle has a compressed point, so their key ids differ\n"
			"Write the handle again: ecc-neon handle %s --cert %s", path,
			QUOTED(handle->name), QUOTED(path));
	else
		check_dates(material.cert, path, "matches the handle");
	key_material_wipe(&material);
}

static void check_handle(const struct options *options, OSSL_LIB_CTX *library)
{
	struct handle handle;
	struct buffer file;
	struct key_ref ref;

	if (read_handle(&handle, &file, options->handle)) {
		verdict(VERDICT_FAILED, "handle", "%s", failure());
		return;
	}

	check_armour(&file, options->handle);
	if (handle_locate(&ref, &handle)) {
		verdict(VERDICT_FAILED, "handle", "%s: %s", options->handle, failure());
	} else {
		verdict(VERDICT_OK, "handle", "%s matches the key '%s'", options->handle, handle.name);
		if (options->place.user)
			check_user(&handle, options->place.user);
		if (library)
			check_use(library, &file, &ref.key);
	}
	if (options->cert)
		check_certificate(&handle, options->cert);
	buffer_wipe(&file);
}

void check_openssl(const struct options *options)
{
	OSSL_LIB_CTX *library = check_provider(options);

	if (options->handle)
		check_handle(options, library);
	OSSL_LIB_CTX_free(library);
}
