// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <ctype.h>
#include <openssl/pkcs12.h>

#include "tools/lib/base/text.h"
#include "tools/lib/kem/kem.h"
#include "tools/lib/kem/mlkem.h"
#include "tools/lib/keyfile/pq_file.h"

#define OID_SIZE	64
#define ML_KEM_512	"2.16.840.1.101.3.4.4.1"
#define FRESH_COPY	"\nGet a fresh copy of the file."
#define PBKDF2_ROUNDS	600000
#define SALT_LEN	16

/*
 * The private key is one of
 *
 *	seed		[0] IMPLICIT OCTET STRING
 *	expandedKey	OCTET STRING
 *	both		SEQUENCE { seed OCTET STRING, expandedKey OCTET STRING }
 *
 * Every length is fixed, so each form has one encoding.
 */
#define SHORT_HEAD_LEN	2
#define LONG_HEAD_LEN	4
#define SEED_FORM_LEN	(SHORT_HEAD_LEN + ECN_MLKEM_SEED_LEN)

static size_t both_form_len(const struct ecn_type *type)
{
	return 2 * LONG_HEAD_LEN + SEED_FORM_LEN + ECN_MLKEM_EXPANDED_LEN(type);
}

static int encode_form(struct buffer *form, const struct ecn_type *type, const uint8_t *seed, bool both)
{
	uint8_t *next;
	int err;

	if (buffer_init(form, both ? both_form_len(type) : SEED_FORM_LEN))
		return -1;
	next = form->data;
	if (both)
		ASN1_put_object(&next, 1, form->len - LONG_HEAD_LEN, V_ASN1_SEQUENCE, V_ASN1_UNIVERSAL);
	ASN1_put_object(&next, 0, ECN_MLKEM_SEED_LEN, both ? V_ASN1_OCTET_STRING : 0,
			both ? V_ASN1_UNIVERSAL : V_ASN1_CONTEXT_SPECIFIC);
	next = mempcpy(next, seed, ECN_MLKEM_SEED_LEN);
	if (!both)
		return 0;
	ASN1_put_object(&next, 0, ECN_MLKEM_EXPANDED_LEN(type), V_ASN1_OCTET_STRING, V_ASN1_UNIVERSAL);
	err = ecn_mlkem_expand(type, NULL, next, seed);
	return err ? kem_failed(type, err) : 0;
}

static const struct ecn_type *type_of(char oid[OID_SIZE], const X509_ALGOR *algorithm)
{
	const struct ecn_type *type;

	*oid = '\0';
	OBJ_obj2txt(oid, OID_SIZE, algorithm->algorithm, 1);
	for (unsigned int i = 0; (type = ecn_type_at(i)); i++)
		if (ecn_is_pq(type) && ecn_has_oid(type) && !strcmp(ecn_pq(type)->oid, oid))
			break;
	return type;
}

bool is_mlkem_algorithm(const X509_ALGOR *algorithm)
{
	char oid[OID_SIZE];

	return type_of(oid, algorithm) || !strcmp(oid, ML_KEM_512);
}

bool is_mlkem_public(const X509_PUBKEY *spki)
{
	X509_ALGOR *algorithm;

	return spki && X509_PUBKEY_get0_param(NULL, NULL, NULL, &algorithm, spki) &&
	       is_mlkem_algorithm(algorithm);
}

static int malformed(const struct ecn_type *type, const char *what)
{
	return fail("the %s key in %s is damaged or cut short" FRESH_COPY, type->name, what);
}

static int identify(struct ecn_key *key, const X509_ALGOR *algorithm, const char *what)
{
	char oid[OID_SIZE];

	*key = (struct ecn_key){ .type = type_of(oid, algorithm) };
	if (!key->type)
		return fail("%s is an ML-KEM-512 key, which the module does not support\n"
			    "Use ml-kem-768 or ml-kem-1024.", what);
	return algorithm->parameter ? malformed(key->type, what) : 0;
}

int mlkem_read_public(struct ecn_key *key, const X509_PUBKEY *spki, const char *what)
{
	const unsigned char *point;
	X509_ALGOR *algorithm;
	int len;

	X509_PUBKEY_get0_param(NULL, &point, &len, &algorithm, spki);
	if (identify(key, algorithm, what))
		return -1;
	if ((size_t)len != ecn_point_len(key->type))
		return malformed(key->type, what);
	memcpy(key->point, point, len);
	return 0;
}

/* The standard's form, and two from before it: with no tag, and followed by the public key. */
static bool is_expanded_alone(const struct ecn_type *type, size_t len)
{
	size_t bare = ECN_MLKEM_EXPANDED_LEN(type);

	return len == bare || len == LONG_HEAD_LEN + bare || len == LONG_HEAD_LEN + bare + ecn_point_len(type);
}

static int take_seed(struct buffer *seed, const struct ecn_type *type, const uint8_t *body, size_t len,
		     const char *what)
{
	bool both = len == both_form_len(type);
	size_t at = SHORT_HEAD_LEN + (both ? LONG_HEAD_LEN : 0);
	struct buffer form = { };
	int err;

	/* Drafts of the standard had the seed with no tag. */
	if (len == ECN_MLKEM_SEED_LEN)
		return buffer_copy(seed, body, len);
	if (is_expanded_alone(type, len))
		return fail("the %s key in %s has no seed, only the expanded key\n"
			    "The module keeps a key as its seed, which cannot be computed back.\n"
			    "Export it again with its seed, or make a new key.", type->name, what);
	if (!both && len != SEED_FORM_LEN)
		return malformed(type, what);

	err = buffer_copy(seed, body + at, ECN_MLKEM_SEED_LEN) ?: encode_form(&form, type, seed->data, both);
	if (!err && CRYPTO_memcmp(form.data, body, at))
		err = malformed(type, what);
	else if (!err && CRYPTO_memcmp(form.data, body, len))
		err = fail("the expanded key in %s is not the one that its seed gives" FRESH_COPY, what);
	buffer_wipe(&form);
	return err;
}

int mlkem_read_private(struct ecn_key *key, struct buffer *seed, const X509_ALGOR *algorithm,
		       const ASN1_OCTET_STRING *body, const char *what)
{
	return identify(key, algorithm, what) ?: take_seed(seed, key->type, body->data, body->length, what) ?:
	       kem_key_from_seed(key, key->type, seed->data);
}

static PKCS8_PRIV_KEY_INFO *wrap_form(const struct ecn_type *type, const struct buffer *form)
{
	PKCS8_PRIV_KEY_INFO *info = PKCS8_PRIV_KEY_INFO_new();
	ASN1_OBJECT *name = OBJ_txt2obj(ecn_pq(type)->oid, 1);
	uint8_t *body = OPENSSL_memdup(form->data, form->len);

	if (info && name && body && PKCS8_pkey_set0(info, name, 0, V_ASN1_UNDEF, NULL, body, form->len))
		return info;
	OPENSSL_clear_free(body, form->len);
	ASN1_OBJECT_free(name);
	PKCS8_PRIV_KEY_INFO_free(info);
	return NULL;
}

int mlkem_write_private(struct buffer *der, const struct ecn_type *type, const uint8_t *seed, bool both,
			const char *password)
{
	PKCS8_PRIV_KEY_INFO *info;
	X509_SIG *locked = NULL;
	uint8_t *encoded = NULL;
	struct buffer form;
	int len = 0, err;

	*der = (struct buffer){ };
	err = encode_form(&form, type, seed, both);
	info = err ? NULL : wrap_form(type, &form);
	if (info && password)
		locked = PKCS8_encrypt(-1, EVP_aes_256_cbc(), password, strlen(password), NULL, SALT_LEN,
				       PBKDF2_ROUNDS, info);
	if (locked)
		len = i2d_X509_SIG(locked, &encoded);
	else if (info && !password)
		len = i2d_PKCS8_PRIV_KEY_INFO(info, &encoded);
	err = err ?: len > 0 ? buffer_copy(der, encoded, len) : fail("libcrypto failed to write PKCS#8");
	OPENSSL_clear_free(encoded, len > 0 ? len : 0);
	X509_SIG_free(locked);
	PKCS8_PRIV_KEY_INFO_free(info);
	buffer_wipe(&form);
	return err;
}

static bool is_text(const struct buffer *file)
{
	bool text = true;

	for (size_t i = 0; i < file->len; i++)
		text &= isascii(file->data[i]) && (isprint(file->data[i]) || isspace(file->data[i]));
	return text;
}

int seed_read(struct buffer *seed, const struct ecn_type *type, const struct buffer *file, const char *what)
{
	size_t len = ecn_pq(type)->seed_len;
	struct buffer text;
	int err;

	/* A hybrid's seed in hex is as long as ML-KEM's in binary, and is not that. */
	if (file->len == len && !is_text(file))
		return buffer_copy(seed, file->data, len);
	if (buffer_init(seed, len) || buffer_copy(&text, file->data, file->len))
		return -1;
	text_keep_ascii(&text);
	err = hex_decode(seed->data, len, (char *)text.data) == len ? 0 :
	      fail("%s holds no seed of %s\nThat is %zu random bytes, or %zu hex digits.", what, type->name,
		   len, 2 * len);
	buffer_wipe(&text);
	return err;
}
