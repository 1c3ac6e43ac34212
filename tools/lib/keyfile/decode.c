// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <ctype.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <string.h>

#include "tools/lib/base/text.h"
#include "tools/lib/keyfile/decode.h"
#include "tools/lib/keyfile/handle.h"
#include "tools/lib/keyfile/pq_file.h"
#include "tools/lib/keyfile/ssh_file.h"

#define BOM	"\xef\xbb\xbf"

/* An encrypted key: @pkcs8, @bundle, or else @block with its DEK-Info. */
struct locked {
	const struct block *block;
	X509_SIG *pkcs8;
	PKCS12 *bundle;
	const char *what;

	struct stack_st_X509 *certs;
};

static bool is_handle(const struct buffer *der)
{
	struct handle handle;

	return der->len && handle_decode(&handle, der->data, der->len) != HANDLE_FOREIGN;
}

bool block_is_private(const struct block *block)
{
	struct private_key plain = { };
	X509_SIG *locked;
	PKCS12 *bundle;
	bool found;

	if (*block->label && strcmp(block->label, "PKCS12"))
		return strstr(block->label, "PRIVATEKEY");
	if (ssh_is_private(&block->der))
		return true;

	locked = DECODE(X509_SIG, &block->der);
	bundle = DECODE(PKCS12, &block->der);
	/* One that is refused is a private key all the same. */
	found = pkcs8_read(&plain, &block->der, "") || private_key_found(&plain) || bundle ||
		is_handle(&block->der);
	if (locked && !found) {
		const X509_ALGOR *algorithm;

		/* A SubjectPublicKeyInfo has nearly the same shape. */
		X509_SIG_get0(locked, &algorithm, NULL);
		found = EVP_PBE_find(EVP_PBE_TYPE_OUTER, OBJ_obj2nid(algorithm->algorithm), NULL,
				     NULL, NULL);
	}
	X509_SIG_free(locked);
	PKCS12_free(bundle);
	private_key_wipe(&plain);
	return found;
}

static int open_legacy(struct private_key *key, const struct locked *locked, const char *password)
{
	const struct block *block = locked->block;
	char header[sizeof(block->dek_info) + 48];
	long len = block->der.len;
	EVP_CIPHER_INFO cipher;
	struct buffer plain;

	snprintf(header, sizeof(header), "Proc-Type: 4,ENCRYPTED\nDEK-Info: %s\n", block->dek_info);
	if (!PEM_get_EVP_CIPHER_INFO(header, &cipher))
		return fail("%s has a damaged DEK-Info line, or one with an unknown cipher\n"
			    "Get a fresh copy of the file.", locked->what);
	if (buffer_copy(&plain, block->der.data, len))
		return -1;
	if (PEM_do_header(&cipher, plain.data, &len, NULL, (void *)password)) {
		/* One wrong password in 256 gives good padding. */
		plain.len = len;
		ERR_set_mark();
		key->pkey = DECODE(AutoPrivateKey, &plain);
		ERR_pop_to_mark();
	}
	buffer_wipe(&plain);
	return 0;
}

/* Does nothing once there is a key. */
static int try_password(struct private_key *key, const struct locked *locked, const char *password)
{
	if (private_key_found(key))
		return 0;
	if (locked->bundle)
		return pkcs12_unlock(key, locked->certs, locked->bundle, password, locked->what);
	if (locked->pkcs8)
		return pkcs8_unlock(key, locked->pkcs8, password, locked->what);
	return open_legacy(key, locked, password);
}

/* OpenSSL before 1.1 took each byte of a bundle's password for a character. */
static int try_bytewise(struct private_key *key, const struct locked *locked, const char *password)
{
	int len = 0, err = 0;
	unsigned char *wide = OPENSSL_asc2uni(password, -1, NULL, &len);
	char *text = wide ? OPENSSL_uni2utf8(wide, len) : NULL;

	if (text && locked->bundle && strcmp(text, password))
		err = try_password(key, locked, text);
	OPENSSL_clear_free(wide, len);
	OPENSSL_clear_free(text, text ? strlen(text) : 0);
	return err;
}

static int did_not_open(const char *what, const char *password)
{
	size_t len = strlen(password);
	unsigned long error;

	while ((error = ERR_get_error()))
		if (ERR_GET_REASON(error) == ERR_R_UNSUPPORTED)
			return fail("%s is encrypted with a cipher that this libcrypto lacks\n"
				    "Install OpenSSL's legacy provider, or re-encrypt the file with AES.",
				    what);
	return fail("wrong password for %s\nTry again; a password file holds it on its first line.%s",
		    what, !len ? "\nThe password was empty." :
		    isspace((unsigned char)password[len - 1]) ?
		    "\nThe password ended in white space, which counts." : "");
}

const char *password_line(struct buffer *copy, const struct buffer *text)
{
	char *line;

	if (buffer_copy(copy, text->data, text->len) ||
	    (memchr(copy->data, 0, copy->len) && text_normalize(copy)))
		return NULL;
	line = (char *)copy->data;
	line += strncmp(line, BOM, strlen(BOM)) ? 0 : strlen(BOM);
	line[strcspn(line, "\r\n")] = '\0';
	return line;
}

/* The line as its author meant it, and then as the openssl command would have read it. */
static int try_line(struct private_key *key, const struct locked *locked, struct buffer *text)
{
	char *literal = (char *)text->data;
	struct buffer copy;
	const char *meant = password_line(&copy, text);
	int err;

	if (!meant) {
		buffer_wipe(&copy);
		return -1;
	}
	literal[strcspn(literal, "\n")] = '\0';

	ERR_clear_error();
	err = try_password(key, locked, meant) ?: try_bytewise(key, locked, meant);
	if (!err && strcmp(meant, literal))
		err = try_password(key, locked, literal);
	if (!err && !private_key_found(key))
		err = did_not_open(locked->what, meant);
	buffer_wipe(&copy);
	return err;
}

static int unlock(struct private_key *key, const struct locked *locked, const struct password_source *source)
{
	struct buffer text = { };
	int err;

	/* PKCS#12 has two ways of having no password. */
	if (locked->bundle && (try_password(key, locked, "") || try_password(key, locked, NULL)))
		return -1;
	if (private_key_found(key) && !source->file && !source->fd)
		return 0;

	/* A bundle whose key lies open may still have its certificates locked. */
	if (private_key_found(key)) {
		struct private_key again = { };

		if (!source->read(&text, source, locked->what))
			try_line(&again, locked, &text);
		private_key_wipe(&again);
		err = 0;
	} else {
		err = source->read(&text, source, locked->what) ?: try_line(key, locked, &text);
	}
	buffer_wipe(&text);
	return err;
}

int decode_private(struct private_key *key, struct stack_st_X509 *certs, const struct block *block,
		   const char *what, const struct password_source *source)
{
	struct locked locked = { .block = block, .what = what, .certs = certs };
	int err;

	*key = (struct private_key){ };
	if (!strncmp(block->label, "OPENSSH", 7) || ssh_is_private(&block->der))
		return ssh_read_private(&key->pkey, &block->der, what);
	if (!strncmp(block->label, "PGP", 3))
		return fail("%s is an OpenPGP key\nUse a PKCS#8, SEC1, PKCS#1 or PKCS#12 file.", what);
	if (!strncmp(block->label, "DSA", 3))
		return fail("%s is a DSA key, not an elliptic-curve or RSA one\n"
			    "Make one with 'ecc-neon genkey' or 'ecc-neon provision'.", what);
	if (is_handle(&block->der))
		return fail("%s is a handle: it names a kernel key, and holds no secret\n"
			    "Use that key by its name, or bring it back with 'ecc-neon restore'.",
			    what);

	locked.pkcs8 = DECODE(X509_SIG, &block->der);
	locked.bundle = DECODE(PKCS12, &block->der);
	if (locked.pkcs8 || locked.bundle || (*block->dek_info && block->der.len))
		err = unlock(key, &locked, source);
	else
		err = pkcs8_read(key, &block->der, what);
	X509_SIG_free(locked.pkcs8);
	PKCS12_free(locked.bundle);

	if (!err && !private_key_found(key))
		return fail("the private key in %s is damaged, cut short or of an unknown kind\n"
			    "Get a fresh copy; 'openssl pkey -noout -in FILE' should read it.", what);
	return err;
}

/* An RSAPublicKey is two numbers, and so are a signature and the parameters of a group. */
static EVP_PKEY *decode_pkcs1_public(const struct block *block)
{
	const unsigned char *next = block->der.data;
	EVP_PKEY *key;

	if (!block->der.len || (*block->label && strcmp(block->label, "RSAPUBLICKEY")))
		return NULL;
	key = d2i_PublicKey(EVP_PKEY_RSA, NULL, &next, block->der.len);
	if (key && !*block->label && EVP_PKEY_get_bits(key) < 1024) {
		EVP_PKEY_free(key);
		return NULL;
	}
	return key;
}

bool decode_public(struct public_key *key, const struct block *block)
{
	X509 *cert = DECODE(X509, &block->der);
	X509_REQ *request = cert ? NULL : DECODE(X509_REQ, &block->der);
	X509_PUBKEY *bare = cert || request ? NULL : DECODE(X509_PUBKEY, &block->der);
	X509_PUBKEY *spki = cert ? X509_get_X509_PUBKEY(cert) : request ? X509_REQ_get_X509_PUBKEY(request) : bare;

	*key = (struct public_key){ .cert = cert };
	if (is_mlkem_public(spki))
		key->mlkem = X509_PUBKEY_dup(spki);
	else
		key->pkey = spki ? X509_PUBKEY_get(spki) : decode_pkcs1_public(block);
	X509_PUBKEY_free(bare);
	X509_REQ_free(request);
	return key->pkey || key->mlkem;
}

bool public_key_same(const struct public_key *a, const struct public_key *b)
{
	struct ecn_key first, second;

	if (a->pkey && b->pkey)
		return EVP_PKEY_eq(a->pkey, b->pkey) == 1;
	return a->mlkem && b->mlkem && !mlkem_read_public(&first, a->mlkem, "") &&
	       !mlkem_read_public(&second, b->mlkem, "") && ecn_key_same(&first, &second);
}

void public_key_free(struct public_key *key)
{
	EVP_PKEY_free(key->pkey);
	X509_PUBKEY_free(key->mlkem);
	X509_free(key->cert);
	*key = (struct public_key){ };
}
