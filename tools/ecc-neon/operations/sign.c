// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* sign and verify */
#include <errno.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <string.h>
#include <unistd.h>

#include "tools/ecc-neon/commands.h"
#include "tools/ecc-neon/operations/padding.h"
#include "tools/lib/base/output.h"
#include "tools/lib/key/advice.h"

#define OPTION_HASH	{ "hash HASH", "ECDSA, RSA: sha256 (default), sha384, sha512..." }
#define OPTION_FORMAT	{ "format FORMAT", "ECDSA: der (default), or p1363 for r then s" }
#define OPTION_PADDING	{ "padding PADDING", "RSA: pkcs1 for v1.5 (default), or pss" }

struct method {
	const EVP_MD *md;		/* NULL if the message is signed whole */
	enum ecn_sig_format format;
	enum ecn_padding padding;
};

static int take_method(struct method *method, const struct options *options)
{
	const char *hash = options->hash ?: "sha256", *name = options->format ?: "der";

	method->md = EVP_get_digestbyname(hash);
	if (!method->md || EVP_MD_get_size(method->md) < ECC_NEON_MIN_DIGEST_LEN ||
	    (EVP_MD_get_flags(method->md) & EVP_MD_FLAG_XOF))
		return usage_error("'%s' is not a hash of 20 to 64 bytes, such as sha256", hash);

	if (!strcasecmp(name, "der") || !strcasecmp(name, "x962"))
		method->format = ECN_SIG_DER;
	else if (!strcasecmp(name, "p1363") || !strcasecmp(name, "raw"))
		method->format = ECN_SIG_P1363;
	else
		return usage_error("--format is der or p1363, not '%s'", name);
	return 0;
}

static int fit_method(struct method *method, const struct ecn_type *type,
		      const struct options *options)
{
	if (take_signature_padding(&method->padding, type, EVP_MD_get_type(method->md), options))
		return BAD_USAGE;
	if (ecn_is_rsa(type) && options->format)
		return usage_error("an RSA signature has one form, of %zu bytes: leave out --format",
				   ecn_field_len(type));
	if (!ecn_signs_messages(type))
		return 0;
	if (options->hash)
		return usage_error("a key on %s signs the message itself: leave out --hash",
				   type->name);
	if (options->format && method->format == ECN_SIG_DER)
		return usage_error("a signature on %s is %zu bytes, and never DER: leave out --format",
				   type->name, 2 * ecn_order_len(type));
	*method = (struct method){ .format = ECN_SIG_P1363 };
	return 0;
}

static int hash_file(struct buffer *digest, const EVP_MD *md, const char *path)
{
	static uint8_t chunk[65536];
	int fd = input_open(path), err;
	EVP_MD_CTX *ctx;
	ssize_t got;
	bool ok;

	if (fd < 0)
		return -1;
	err = buffer_init(digest, EVP_MD_get_size(md));
	ctx = EVP_MD_CTX_new();
	ok = ctx && EVP_DigestInit(ctx, md);
	while (ok && !err && (got = read(fd, chunk, sizeof(chunk)))) {
		if (got > 0)
			ok = EVP_DigestUpdate(ctx, chunk, got);
		else if (errno != EINTR)
			err = fail("cannot read %s: %s", input_name(path), strerror(errno));
	}
	if (!err && (!ok || !EVP_DigestFinal(ctx, digest->data, NULL)))
		err = fail("this libcrypto cannot compute %s\nChoose another --hash.",
			   EVP_MD_get0_name(md));
	EVP_MD_CTX_free(ctx);
	close(fd);
	return err;
}

/* What the key is given for the file @path.  The caller wipes it, whatever the result. */
static int read_data(struct buffer *data, const struct method *method, const char *path)
{
	*data = (struct buffer){ };
	return method->md ? hash_file(data, method->md, path) :
			    input_read(data, path, ECC_NEON_MAX_SIGNED_LEN, SIGNED_LIMIT);
}

static int sign_data(uint8_t sig[ECN_MAX_RSA_LEN], const struct ecn_key *key,
		     const struct method *method, const struct buffer *data)
{
	if (ecn_is_rsa(key->type))
		return ecn_rsa_sign(key, method->padding, EVP_MD_get_type(method->md), sig, data->data,
				    data->len);
	return ecn_key_sign(key, method->format, sig, data->data, data->len);
}

static int verify_data(const struct ecn_key *key, const struct method *method,
		       const struct buffer *sig, const struct buffer *data)
{
	if (ecn_is_rsa(key->type))
		return ecn_rsa_verify(key, method->padding, EVP_MD_get_type(method->md), sig->data,
				      sig->len, data->data, data->len);
	return ecn_key_verify(key, method->format, sig->data, sig->len, data->data, data->len);
}

static int sign(struct options *options)
{
	unsigned int flags = force_flag(options) | OUTPUT_BINARY;
	uint8_t sig[ECN_MAX_RSA_LEN];
	struct method method;
	struct buffer data;
	struct ecn_key key;
	const char *path;
	int len, err;

	if (take_name(options) || take_file(&path, options) || take_method(&method, options))
		return BAD_USAGE;
	if (store_open(&key, options->place.keyring, options->place.name) ||
	    key_require(&key, options->place.name, ECN_USE_SIGN))
		return -1;
	err = fit_method(&method, key.type, options) ?: output_check(options->out, flags);
	if (err)
		return err;

	err = read_data(&data, &method, path);
	if (!err) {
		len = sign_data(sig, &key, &method, &data);
		err = len < 0 ? signing_refused(options->place.name, len) :
				output_write(options->out, flags, sig, len);
	}
	buffer_wipe(&data);
	return err;
}

const struct command sign_command = {
	"sign", "NAME [FILE]", 2, "Sign a file with ECDSA, Ed25519 or RSA",
	"The signature is that of 'openssl dgst -sign'.  For Ed25519, which signs up to\n"
	"65535 bytes, it is that of 'openssl pkeyutl -sign -rawin'.  Without FILE,\n"
	"standard input is signed.\n",
	OPTIONS(OPTION_HASH, OPTION_FORMAT, OPTION_PADDING, OPTION_FROM, OPTION_OUT, OPTION_FORCE),
	sign,
};

static bool is_der(const struct buffer *sig)
{
	const unsigned char *next = sig->data;
	ECDSA_SIG *decoded = d2i_ECDSA_SIG(NULL, &next, sig->len);

	ECDSA_SIG_free(decoded);
	return decoded && next == sig->data + sig->len;
}

/* The shape of a signature chooses only the advice, never how it is read. */
static int rejected(const struct ecn_key *key, enum ecn_sig_format format, const struct buffer *sig,
		    const struct options *options)
{
	bool is_rsa = ecn_is_rsa(key->type);
	size_t pair = is_rsa ? ecn_field_len(key->type) : 2 * ecn_order_len(key->type);
	const char *what = input_name(options->signature);

	puts("Verification failure");
	if (!ecn_is_sec1(key->type) && sig->len != pair)
		return fail("%s has %zu bytes, and a signature on %s has %zu\n%s", what, sig->len,
			    key->type->name, pair,
			    is_der(sig) ? "It is ECDSA's: check the key." :
			    is_rsa && ecn_rsa_type(8 * sig->len) ? "It may be another size's: check the key." :
			    "If it is in base64 or hex, decode it first.");
	if (!is_rsa && format == ECN_SIG_DER && !is_der(sig))
		return fail("%s is not a signature in DER\n%s", what,
			    sig->len == pair ? "If it is r then s, add --format p1363." :
					       "If it is in base64 or hex, decode it first.");
	if (format == ECN_SIG_P1363 && sig->len != pair)
		return fail("%s has %zu bytes, and r then s on %s have %zu\n%s", what, sig->len,
			    key->type->name, pair,
			    is_der(sig) ? "It is DER: leave out --format." : "Check the key.");
	return fail("the signature does not match\n"
		    "The data was changed, or it was signed with another key%s.",
		    is_rsa ? ", --hash or --padding" : ecn_signs_messages(key->type) ? "" : " or --hash");
}

static int verify(struct options *options)
{
	struct buffer sig, data;
	struct method method;
	struct ecn_key key;
	const char *path;
	int err;

	if (!options->signature)
		return usage_error("the signature is missing: add --signature FILE");
	err = take_method(&method, options) ?: open_public_key(&key, options) ?:
	      take_file(&path, options) ?: fit_method(&method, key.type, options);
	if (err)
		return err;
	if (!strcmp(path, "-") && !strcmp(options->signature, "-"))
		return usage_error("the signature and the data cannot both be standard input");
	if (!ecn_type_can(key.type, ECN_USE_SIGN))
		return key_require(&key, options->place.name, ECN_USE_SIGN);
	if (input_read(&sig, options->signature, 4 * ECN_MAX_RSA_LEN,
		       ", which no signature is\nAre the data and the signature swapped?"))
		return -1;

	err = read_data(&data, &method, path);
	if (!err) {
		err = verify_data(&key, &method, &sig, &data);
		if (err == -EKEYREJECTED)
			err = rejected(&key, method.format, &sig, options);
		else if (err)
			err = signing_refused(options->place.name, err);
		else if (!options->quiet)
			puts("Verified OK");
	}
	buffer_wipe(&data);
	buffer_wipe(&sig);
	return err;
}

const struct command verify_command = {
	"verify", "{NAME | --pubkey KEY} [FILE] --signature SIG", 2, "Verify a file's signature",
	"The signature is that of 'openssl dgst -verify' or, for Ed25519, of 'openssl\n"
	"pkeyutl -verify -rawin'.  The exit status is 0 only if it is good.\n",
	OPTIONS({ "signature FILE", "the signature" },
		{ "pubkey FILE", "a certificate or public key, in place of NAME" },
		OPTION_RAW, OPTION_HASH, OPTION_FORMAT, OPTION_PADDING, OPTION_FROM),
	verify,
};
