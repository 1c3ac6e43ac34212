// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <string.h>

#include "tools/lib/base/text.h"
#include "tools/lib/key/public.h"
#include "tools/lib/key/rsa.h"

static bool rsa_to_x509(X509_PUBKEY *spki, const struct ecn_key *key)
{
	uint8_t *der;
	size_t len = rsa_public_to_der(&der, key);

	if (len && X509_PUBKEY_set0_param(spki, OBJ_nid2obj(NID_rsaEncryption), V_ASN1_NULL, NULL, der,
					  len))
		return true;
	OPENSSL_free(der);
	return false;
}

static bool curve_to_x509(X509_PUBKEY *spki, const struct ecn_key *key)
{
	const struct ecn_type *type = key->type;
	ASN1_OBJECT *name = type->openssl ? OBJ_nid2obj(OBJ_sn2nid(type->openssl)) : NULL;
	size_t len = ecn_point_len(type);
	uint8_t *point = name ? OPENSSL_memdup(key->point, len) : NULL;

	if (point && (!ecn_is_sec1(type) ?
		      X509_PUBKEY_set0_param(spki, name, V_ASN1_UNDEF, NULL, point, len) :
		      X509_PUBKEY_set0_param(spki, OBJ_nid2obj(NID_X9_62_id_ecPublicKey),
					     V_ASN1_OBJECT, name, point, len)))
		return true;
	OPENSSL_free(point);
	return false;
}

static bool mlkem_to_x509(X509_PUBKEY *spki, const struct ecn_key *key)
{
	const struct ecn_pq *pq = ecn_pq(key->type);
	ASN1_OBJECT *name = pq->oid ? OBJ_txt2obj(pq->oid, 1) : NULL;
	uint8_t *point = name ? OPENSSL_memdup(key->point, pq->public_len) : NULL;

	if (point && X509_PUBKEY_set0_param(spki, name, V_ASN1_UNDEF, NULL, point, pq->public_len))
		return true;
	OPENSSL_free(point);
	ASN1_OBJECT_free(name);
	return false;
}

bool public_to_x509(X509_PUBKEY *spki, const struct ecn_key *key)
{
	if (ecn_is_pq(key->type))
		return mlkem_to_x509(spki, key);
	return ecn_is_rsa(key->type) ? rsa_to_x509(spki, key) : curve_to_x509(spki, key);
}

int public_to_spki(struct buffer *der, const struct ecn_key *key)
{
	unsigned char *encoded = NULL;
	X509_PUBKEY *spki;
	int len, err;

	*der = (struct buffer){ };
	if (!ecn_has_oid(key->type))
		return fail("%s has no OID, so its keys have no DER form\nUse --format pem or raw.",
			    key->type->name);
	spki = X509_PUBKEY_new();
	len = spki && public_to_x509(spki, key) ? i2d_X509_PUBKEY(spki, &encoded) : 0;
	err = len > 0 ? buffer_copy(der, encoded, len) : out_of_memory();
	OPENSSL_free(encoded);
	X509_PUBKEY_free(spki);
	return err;
}

static int identify(struct ecn_key *key, const EVP_PKEY *pkey, const char *what)
{
	const char *algorithm = EVP_PKEY_get0_type_name(pkey) ?: "foreign";
	char group[64] = "";

	*key = (struct ecn_key){ .type = ecn_type_find(algorithm) };
	if (key->type && !ecn_is_pq(key->type))
		return 0;
	if (EVP_PKEY_is_a(pkey, "ED448"))
		return fail("%s is an Ed448 key, which the module does not support\n"
			    "Use an Ed25519 or an ECDSA key.", what);
	if (!EVP_PKEY_is_a(pkey, "EC") && !EVP_PKEY_is_a(pkey, "SM2"))
		return fail("%s is a %s key, not an elliptic-curve or RSA one\n"
			    "Make one with 'ecc-neon genkey' or 'ecc-neon provision'.", what,
			    algorithm);

	/* libcrypto names explicit parameters only if all of them are a known curve's. */
	EVP_PKEY_get_group_name(pkey, group, sizeof(group), NULL);
	if (!*group)
		return fail("%s has the explicit parameters of a curve that has no name\n"
			    "Use a key on a curve that 'ecc-neon status' lists.", what);
	key->type = ecn_type_find(group);
	if (!key->type)
		return fail("%s is on %s, a curve that the module does not support\n"
			    "Use a key on a curve that 'ecc-neon status' lists.", what, group);
	return 0;
}

bool pkey_number(uint8_t *out, size_t len, const EVP_PKEY *pkey, const char *name)
{
	BIGNUM *number = NULL;
	bool ok;

	ok = EVP_PKEY_get_bn_param(pkey, name, &number) && BN_bn2binpad(number, out, len) > 0;
	BN_clear_free(number);
	return ok;
}

int public_from_pkey(struct ecn_key *key, const EVP_PKEY *pkey, const char *what)
{
	size_t len;
	bool ok;

	if (EVP_PKEY_is_a(pkey, "RSA") || EVP_PKEY_is_a(pkey, "RSA-PSS"))
		return rsa_public_from_pkey(key, pkey, what);
	if (identify(key, pkey, what))
		return -1;

	len = ecn_field_len(key->type);
	if (!ecn_is_sec1(key->type)) {
		ok = EVP_PKEY_get_raw_public_key(pkey, key->point, &len);
	} else {
		key->point[0] = POINT_CONVERSION_UNCOMPRESSED;
		ok = pkey_number(key->point + 1, len, pkey, OSSL_PKEY_PARAM_EC_PUB_X) &&
		     pkey_number(key->point + 1 + len, len, pkey, OSSL_PKEY_PARAM_EC_PUB_Y);
	}
	return ok ? 0 : fail("%s is not a valid key on %s\nGet a fresh copy of the file.", what,
			     key->type->name);
}

int public_fingerprint(uint8_t digest[FINGERPRINT_LEN], const struct ecn_key *key)
{
	struct buffer form;
	int err;

	err = ecn_has_oid(key->type) ? public_to_spki(&form, key) :
				       buffer_copy(&form, key->point, ecn_point_len(key->type));
	if (!err && !EVP_Digest(form.data, form.len, digest, NULL, EVP_sha256(), NULL))
		err = fail("this libcrypto cannot compute SHA-256");
	buffer_wipe(&form);
	return err;
}

const char *fingerprint_text(char out[FINGERPRINT_TEXT_SIZE], const struct ecn_key *key)
{
	uint8_t digest[FINGERPRINT_LEN];

	return public_fingerprint(digest, key) ? "?" : hex_encode(out, digest, sizeof(digest));
}
