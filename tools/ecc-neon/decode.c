// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <ctype.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>
#include <openssl/provider.h>
#include <string.h>

#include "tools/common/handle.h"
#include "tools/ecc-neon/decode.h"
#include "tools/ecc-neon/message.h"

/* @type is one of libcrypto's ASN.1 types. */
#define DECODE(type, der) ({					\
	const struct buffer *from = (der);			\
	const unsigned char *next = from->data;			\
								\
	from->len ? d2i_##type(NULL, &next, from->len) : NULL;	\
})

static bool is_handle(const struct buffer *der)
{
	struct handle handle;

	return der->len && handle_decode(&handle, der->data, der->len) != HANDLE_FOREIGN;
}

bool block_is_private(const struct block *block)
{
	X509_SIG *locked;
	EVP_PKEY *plain;
	PKCS12 *bundle;
	bool found;

	if (*block->label && strcmp(block->label, "PKCS12"))
		return strstr(block->label, "PRIVATE KEY");

	locked = DECODE(X509_SIG, &block->der);
	bundle = DECODE(PKCS12, &block->der);
	plain = DECODE(AutoPrivateKey, &block->der);
	found = bundle || plain || is_handle(&block->der);
	if (locked && !found) {
		const X509_ALGOR *algorithm;

		/* A SubjectPublicKeyInfo has nearly the same shape. */
		X509_SIG_get0(locked, &algorithm, NULL);
		found = EVP_PBE_find(EVP_PBE_TYPE_OUTER, OBJ_obj2nid(algorithm->algorithm), NULL,
				     NULL, NULL);
	}
	X509_SIG_free(locked);
	PKCS12_free(bundle);
	EVP_PKEY_free(plain);
	return found;
}

/* Older CA deliveries use RC2 and DES.  Without them the others still work. */
static void load_old_ciphers(void)
{
	static OSSL_PROVIDER *legacy;

	if (!legacy)
		legacy = OSSL_PROVIDER_try_load(NULL, "legacy", 1);
	ERR_clear_error();
}

static int lacks_cipher(const char *what)
{
	return fail("%s is encrypted with a cipher that this libcrypto lacks\n"
		    "Install OpenSSL's legacy provider, or re-encrypt the file with AES.", what);
}

static int did_not_open(const char *what)
{
	unsigned long error;

	while ((error = ERR_get_error()))
		if (ERR_GET_REASON(error) == ERR_R_UNSUPPORTED)
			return lacks_cipher(what);
	return fail("wrong password for %s\nTry again; a password file holds it on its first line.",
		    what);
}

static int open_pkcs8(EVP_PKEY **key, const X509_SIG *locked, const char *what,
		      const struct buffer *password)
{
	PKCS8_PRIV_KEY_INFO *info = PKCS8_decrypt(locked, (char *)password->data, password->len);

	if (!info)
		return did_not_open(what);
	*key = EVP_PKCS82PKEY(info);
	PKCS8_PRIV_KEY_INFO_free(info);
	return 0;
}

static int open_pkcs12(EVP_PKEY **key, PKCS12 *bundle, const char *what, const char *password)
{
	if (!PKCS12_parse(bundle, password, key, NULL, NULL))
		return did_not_open(what);
	if (!*key)
		return fail("%s holds certificates, but no private key\n"
			    "Export it again with its key.", what);
	return 0;
}

static int copy_password(char *out, int size, int writing, void *context)
{
	const struct buffer *password = context;

	if (password->len > (size_t)size)
		return -1;
	memcpy(out, password->data, password->len);
	return password->len;
}

static int open_legacy(EVP_PKEY **key, const struct block *block, const char *what,
		       struct buffer *password)
{
	char header[sizeof(block->dek_info) + 48];
	long len = block->der.len;
	EVP_CIPHER_INFO cipher;
	struct buffer plain;

	snprintf(header, sizeof(header), "Proc-Type: 4,ENCRYPTED\nDEK-Info: %s\n", block->dek_info);
	if (!PEM_get_EVP_CIPHER_INFO(header, &cipher))
		return fail("%s has a damaged DEK-Info line, or one with an unknown cipher\n"
			    "Get a fresh copy of the file.", what);

	buffer_init(&plain, len);
	memcpy(plain.data, block->der.data, len);
	if (PEM_do_header(&cipher, plain.data, &len, copy_password, password)) {
		/* One wrong password in 256 gives good padding. */
		plain.len = len;
		ERR_set_mark();
		*key = DECODE(AutoPrivateKey, &plain);
		ERR_pop_to_mark();
	}
	buffer_wipe(&plain);
	return *key ? 0 : did_not_open(what);
}

static int unlock(EVP_PKEY **key, const struct block *block, X509_SIG *locked, PKCS12 *bundle,
		  const char *what, const struct password_source *source)
{
	struct buffer password;
	int err;

	load_old_ciphers();
	if (bundle && !open_pkcs12(key, bundle, what, ""))
		return 0;
	if (password_read(&password, source, what))
		return -1;

	ERR_clear_error();
	if (bundle)
		err = open_pkcs12(key, bundle, what, (char *)password.data);
	else if (locked)
		err = open_pkcs8(key, locked, what, &password);
	else
		err = open_legacy(key, block, what, &password);
	if (err && !password.len)
		record_failure("%s\nThe password was empty.", failure());
	else if (err && isspace(password.data[password.len - 1]))
		record_failure("%s\nThe password ended in white space, which counts.", failure());
	buffer_wipe(&password);
	return err;
}

int decode_private(EVP_PKEY **key, const struct block *block, const char *what,
		   const struct password_source *source)
{
	X509_SIG *locked;
	PKCS12 *bundle;
	int err = 0;

	*key = NULL;
	if (!strncmp(block->label, "OPENSSH", 7))
		return fail("%s is in OpenSSH's own format\n"
			    "If it is an ECDSA key, convert a copy: ssh-keygen -p -m PKCS8 -f COPY",
			    what);
	if (!strncmp(block->label, "PGP", 3))
		return fail("%s is an OpenPGP key\nUse a PKCS#8, SEC1 or PKCS#12 file.", what);
	if (!strncmp(block->label, "RSA", 3) || !strncmp(block->label, "DSA", 3))
		return fail("%s is %s key, not an elliptic-curve one\n"
			    "Make one with 'ecc-neon genkey' or 'ecc-neon provision'.", what,
			    *block->label == 'R' ? "an RSA" : "a DSA");
	if (is_handle(&block->der))
		return fail("%s is a handle: it names a kernel key, and holds no secret\n"
			    "Use that key by its name, or bring it back with 'ecc-neon restore'.",
			    what);

	locked = DECODE(X509_SIG, &block->der);
	bundle = DECODE(PKCS12, &block->der);
	if (locked || bundle || (*block->dek_info && block->der.len))
		err = unlock(key, block, locked, bundle, what, source);
	else
		*key = DECODE(AutoPrivateKey, &block->der);
	X509_SIG_free(locked);
	PKCS12_free(bundle);

	if (!err && !*key)
		return fail("the private key in %s is damaged, cut short or of an unknown kind\n"
			    "Get a fresh copy; 'openssl pkey -noout -in FILE' should read it.", what);
	return err;
}

EVP_PKEY *decode_public(const struct block *block, X509 **cert)
{
	X509_REQ *request;
	EVP_PKEY *key;

	*cert = DECODE(X509, &block->der);
	if (*cert)
		return X509_get_pubkey(*cert);

	request = DECODE(X509_REQ, &block->der);
	key = request ? X509_REQ_get_pubkey(request) : DECODE(PUBKEY, &block->der);
	X509_REQ_free(request);
	return key;
}
