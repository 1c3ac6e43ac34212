// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <openssl/asn1t.h>
#include <openssl/err.h>
#include <string.h>

#include "tools/lib/key/types.h"
#include "tools/lib/keyfile/armour.h"
#include "tools/lib/keyfile/pkcs8.h"
#include "tools/lib/keyfile/pq_file.h"

/* RFC 5958.  libcrypto before 3.5 knows only version 1, which lacks the last field. */
struct one_key {
	int32_t version;
	X509_ALGOR *algorithm;
	ASN1_OCTET_STRING *secret;

	struct stack_st_X509_ATTRIBUTE *attributes;
	ASN1_BIT_STRING *point;
};

static int wipe_secret(int operation, ASN1_VALUE **value, const ASN1_ITEM *item, void *unused)
{
	struct one_key *one = (struct one_key *)*value;

	if (operation == ASN1_OP_FREE_PRE && one->secret)
		OPENSSL_cleanse(one->secret->data, one->secret->length);
	return 1;
}

ASN1_SEQUENCE_cb(one_key, wipe_secret) = {
	ASN1_EMBED(struct one_key, version, INT32),
	ASN1_SIMPLE(struct one_key, algorithm, X509_ALGOR),
	ASN1_SIMPLE(struct one_key, secret, ASN1_OCTET_STRING),
	ASN1_IMP_SET_OF_OPT(struct one_key, attributes, X509_ATTRIBUTE, 0),
	ASN1_IMP_OPT(struct one_key, point, ASN1_BIT_STRING, 1),
} static_ASN1_SEQUENCE_END_cb(struct one_key, one_key);

void private_key_wipe(struct private_key *key)
{
	EVP_PKEY_free(key->pkey);
	key->pkey = NULL;
	buffer_wipe(&key->seed);
}

int halves_differ(const char *what)
{
	return fail("the private and public halves of the key in %s do not match\n"
		    "The file is damaged or was pieced together; get a fresh copy.", what);
}

static bool has_modulus(EVP_PKEY *key, const ASN1_BIT_STRING *der)
{
	const unsigned char *next = der->data;
	EVP_PKEY *claimed = d2i_PublicKey(EVP_PKEY_RSA, NULL, &next, der->length);
	bool same = claimed && EVP_PKEY_eq(key, claimed) == 1;

	EVP_PKEY_free(claimed);
	return same;
}

static bool has_point(EVP_PKEY *key, const ASN1_BIT_STRING *point)
{
	uint8_t own[ECN_MAX_POINT_LEN];
	size_t len = sizeof(own);
	EVP_PKEY *claimed;
	bool same;

	if (EVP_PKEY_is_a(key, "RSA"))
		return has_modulus(key, point);
	/* A kind that has no raw form either is refused later, by its name. */
	if (!EVP_PKEY_is_a(key, "EC"))
		return !EVP_PKEY_get_raw_public_key(key, own, &len) ||
		       (len == (size_t)point->length && !memcmp(own, point->data, len));
	claimed = EVP_PKEY_dup(key);
	same = claimed && EVP_PKEY_set1_encoded_public_key(claimed, point->data, point->length) > 0 &&
	       EVP_PKEY_eq(key, claimed) == 1;
	EVP_PKEY_free(claimed);
	return same;
}

static int take_mlkem(struct private_key *key, const struct one_key *one, const char *what)
{
	const ASN1_BIT_STRING *point = one->point;

	if (mlkem_read_private(&key->public, &key->seed, one->algorithm, one->secret, what))
		return -1;
	if (point && ((size_t)point->length != ecn_point_len(key->public.type) ||
		      memcmp(point->data, key->public.point, point->length)))
		return halves_differ(what);
	return 0;
}

int pkcs8_read(struct private_key *key, const struct buffer *der, const char *what)
{
	const ASN1_ITEM *item = ASN1_ITEM_rptr(one_key);
	const unsigned char *cursor = der->data;
	struct buffer first = { };
	ASN1_BIT_STRING *point;
	struct one_key *one;
	int len, err = 0;

	one = der->len ? (void *)ASN1_item_d2i(NULL, &cursor, der->len, item) : NULL;
	if (one && (one->version == 0 || one->version == 1) && is_mlkem_algorithm(one->algorithm)) {
		err = take_mlkem(key, one, what);
		ASN1_item_free((void *)one, item);
		return err;
	}
	if (!one || one->version != 1) {
		ASN1_item_free((void *)one, item);
		key->pkey = DECODE(AutoPrivateKey, der);
		return 0;
	}

	point = one->point;
	one->point = NULL;
	one->version = 0;
	len = ASN1_item_i2d((void *)one, &first.data, item);
	first.len = len > 0 ? len : 0;
	key->pkey = DECODE(AutoPrivateKey, &first);
	if (key->pkey && point && !has_point(key->pkey, point))
		err = halves_differ(what);
	OPENSSL_clear_free(first.data, first.len);
	ASN1_BIT_STRING_free(point);
	ASN1_item_free((void *)one, item);
	return err;
}

int pkcs8_unlock(struct private_key *key, const X509_SIG *locked, const char *password, const char *what)
{
	const ASN1_OCTET_STRING *sealed;
	const X509_ALGOR *algorithm;
	struct buffer plain = { };
	int len, err;

	X509_SIG_get0(locked, &algorithm, &sealed);
	if (!PKCS12_pbe_crypt(algorithm, password, password ? -1 : 0, sealed->data, sealed->length,
			      &plain.data, &len, 0))
		return 0;

	/* One wrong password in 256 gives good padding, and errors that would mislead. */
	plain.len = len;
	ERR_set_mark();
	err = pkcs8_read(key, &plain, what);
	ERR_pop_to_mark();
	OPENSSL_clear_free(plain.data, plain.len);
	return err;
}

struct unpacking {
	const char *password, *what;
	struct private_key *key;

	struct stack_st_X509 *certs;
	bool is_shut;		/* something did not open */
};

static int read_plain(struct private_key *key, const PKCS8_PRIV_KEY_INFO *info, const char *what)
{
	struct buffer der = { };
	int len = i2d_PKCS8_PRIV_KEY_INFO(info, &der.data), err;

	der.len = len > 0 ? len : 0;
	err = pkcs8_read(key, &der, what);
	OPENSSL_clear_free(der.data, der.len);
	return err;
}

static int unpack_bags(struct unpacking *found, const struct stack_st_PKCS12_SAFEBAG *bags)
{
	struct private_key key;
	PKCS12_SAFEBAG *bag;
	X509 *cert;
	int err = 0;

	for (int i = 0; !err && i < sk_PKCS12_SAFEBAG_num(bags); i++) {
		bag = sk_PKCS12_SAFEBAG_value(bags, i);
		key = (struct private_key){ };
		switch (PKCS12_SAFEBAG_get_nid(bag)) {
		case NID_keyBag:
			err = read_plain(&key, PKCS12_SAFEBAG_get0_p8inf(bag), found->what);
			break;
		case NID_pkcs8ShroudedKeyBag:
			err = pkcs8_unlock(&key, PKCS12_SAFEBAG_get0_pkcs8(bag), found->password,
					   found->what);
			found->is_shut |= !private_key_found(&key);
			break;
		case NID_certBag:
			cert = PKCS12_SAFEBAG_get1_cert(bag);
			if (cert && !sk_X509_push(found->certs, cert))
				X509_free(cert);
			break;
		case NID_safeContentsBag:
			err = unpack_bags(found, PKCS12_SAFEBAG_get0_safes(bag));
			break;
		}
		/* Of several keys, libcrypto takes the first. */
		if (private_key_found(found->key))
			private_key_wipe(&key);
		else
			*found->key = key;
	}
	return err;
}

/*
 * PKCS12_parse() refuses a file that has no MAC, or whose certificates are under a
 * cipher that is not installed.  A key is checked against its public half anyway.
 */
int pkcs12_unlock(struct private_key *key, struct stack_st_X509 *certs, const PKCS12 *bundle,
		  const char *password, const char *what)
{
	struct unpacking found = { password, what, key, certs, false };

	struct stack_st_PKCS7 *safes = PKCS12_unpack_authsafes(bundle);
	struct stack_st_PKCS12_SAFEBAG *bags;
	PKCS7 *safe;
	int err = 0;

	for (int i = 0; !err && i < sk_PKCS7_num(safes); i++) {
		safe = sk_PKCS7_value(safes, i);
		bags = PKCS7_type_is_data(safe) ? PKCS12_unpack_p7data(safe) :
		       PKCS12_unpack_p7encdata(safe, password, password ? -1 : 0);
		found.is_shut |= !bags;
		err = unpack_bags(&found, bags);
		sk_PKCS12_SAFEBAG_pop_free(bags, PKCS12_SAFEBAG_free);
	}
	if (!err && !private_key_found(key) && !found.is_shut)
		err = safes ? fail("%s holds certificates, but no private key\n"
				   "Export it again with its key.", what) :
			      fail("%s is damaged\nGet a fresh copy of the file.", what);
	sk_PKCS7_pop_free(safes, PKCS7_free);
	return err;
}
