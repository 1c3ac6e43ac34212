// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The attributes of each class of object */
#include <string.h>

#include "tools/lib/key/public.h"
#include "tools/lib/key/rsa.h"
#include "tools/pkcs11/mechanism.h"
#include "tools/pkcs11/object.h"

#define SET_DER(set, type, encode, from) ({		\
	unsigned char *der = NULL;			\
	int len = encode(from, &der);			\
							\
	set_bytes(set, type, der, len > 0 ? len : 0);	\
	(set)->is_short |= len <= 0;			\
	OPENSSL_free(der);				\
})

/* The usual subject key identifier, by which strongSwan looks for a certificate's key. */
static void set_default_id(struct attributes *set, const uint8_t *point, size_t len)
{
	uint8_t digest[SHA_DIGEST_LENGTH] = { };

	set->is_short |= !EVP_Digest(point, len, digest, NULL, EVP_sha1(), NULL);
	set_bytes(set, CKA_ID, digest, sizeof(digest));
}

static void describe_any(struct object *object, ck_object_class_t class)
{
	struct attributes *set = &object->attributes;

	object->class = class;
	set_number(set, CKA_CLASS, class);
	set_flags(set, TYPES(CKA_MODIFIABLE, CKA_DESTROYABLE), true);
	/* To be private is to need a login. */
	set_flags(set, TYPES(CKA_TOKEN, CKA_PRIVATE, CKA_COPYABLE), false);
	set_empty(set, TYPES(CKA_LABEL, CKA_ID, CKA_START_DATE, CKA_END_DATE));
}

static void describe_any_key(struct object *object, ck_object_class_t class, ck_key_type_t type)
{
	struct attributes *set = &object->attributes;

	describe_any(object, class);
	set_number(set, CKA_KEY_TYPE, type);
	set_flags(set, TYPES(CKA_LOCAL, CKA_DERIVE), false);
	set_number(set, CKA_KEY_GEN_MECHANISM, CK_UNAVAILABLE_INFORMATION);
}

static void describe_point(struct attributes *set, const struct ecn_key *key)
{
	ASN1_OCTET_STRING *point = ASN1_OCTET_STRING_new();

	SET_DER(set, CKA_EC_PARAMS, i2d_ASN1_OBJECT, OBJ_nid2obj(OBJ_sn2nid(key->type->openssl)));
	set_default_id(set, key->point, ecn_point_len(key->type));
	if (point && ASN1_OCTET_STRING_set(point, key->point, ecn_point_len(key->type)))
		SET_DER(set, CKA_EC_POINT, i2d_ASN1_OCTET_STRING, point);
	else
		set->is_short = true;
	ASN1_OCTET_STRING_free(point);
}

static void describe_modulus(struct attributes *set, const struct ecn_key *key)
{
	size_t len = ecn_field_len(key->type), exponent_at = len, end = ecn_point_len(key->type);
	uint8_t *der;
	size_t der_len = rsa_public_to_der(&der, key);

	while (exponent_at < end && !key->point[exponent_at])
		exponent_at++;
	set_bytes(set, CKA_MODULUS, key->point, len);
	set_bytes(set, CKA_PUBLIC_EXPONENT, key->point + exponent_at, end - exponent_at);
	set_number(set, CKA_MODULUS_BITS, key->type->bits);
	set_default_id(set, der, der_len);
	set->is_short |= !der_len;
	OPENSSL_free(der);
}

static void describe_public_half(struct attributes *set, const struct ecn_key *key)
{
	struct buffer spki;

	(ecn_is_rsa(key->type) ? describe_modulus : describe_point)(set, key);
	set->is_short |= !!public_to_spki(&spki, key);
	set_bytes(set, CKA_PUBLIC_KEY_INFO, spki.data, spki.len);
	buffer_wipe(&spki);
}

static void describe_private_half(struct attributes *set, const struct ecn_key *key)
{
	const ck_attribute_type_t *part = !ecn_is_rsa(key->type) ? TYPES(CKA_VALUE) :
		TYPES(CKA_PRIVATE_EXPONENT, CKA_PRIME_1, CKA_PRIME_2, CKA_EXPONENT_1, CKA_EXPONENT_2,
		      CKA_COEFFICIENT);

	for (; *part != END_OF_TYPES; part++)
		set_sensitive(set, *part);
	set_flag(set, CKA_SENSITIVE, true);
}

void describe_key(struct object *object, ck_object_class_t class, const char *name,
		  const struct ecn_key *key)
{
	struct attributes *set = &object->attributes;
	ck_mechanism_type_t allowed[MAX_MECHANISMS];
	ck_flags_t abilities;

	key_ref_init(&object->ref, name, key);
	describe_any_key(object, class, key_type_of(key->type));
	describe_public_half(set, key);
	set_empty(set, TYPES(CKA_SUBJECT));
	set_flag(set, CKA_DERIVE, key->use == ECN_USE_DERIVE);

	if (class == CKO_PUBLIC_KEY) {
		abilities = ecn_type_can(key->type, ECN_USE_SIGN) ? CKF_VERIFY : 0;
		set_flag(set, CKA_VERIFY, abilities);
		set_flags(set, TYPES(CKA_ENCRYPT, CKA_VERIFY_RECOVER, CKA_WRAP, CKA_TRUSTED), false);
	} else {
		abilities = key->use == ECN_USE_SIGN ? CKF_SIGN :
			    key->use == ECN_USE_DERIVE ? CKF_DERIVE :
			    ecn_is_rsa(key->type) ? CKF_DECRYPT : 0;
		set_flag(set, CKA_SIGN, abilities == CKF_SIGN);
		set_flag(set, CKA_DECRYPT, abilities == CKF_DECRYPT);
		describe_private_half(set, key);
		/* Unless it is known to be local, it may once have been a file. */
		set_flags(set, TYPES(CKA_ALWAYS_SENSITIVE, CKA_NEVER_EXTRACTABLE, CKA_EXTRACTABLE,
				     CKA_SIGN_RECOVER, CKA_UNWRAP, CKA_WRAP_WITH_TRUSTED,
				     CKA_ALWAYS_AUTHENTICATE), false);
	}
	set_bytes(set, CKA_ALLOWED_MECHANISMS, allowed,
		  mechanisms_for(allowed, key->type, abilities) * sizeof(*allowed));
}

void describe_as_local(struct object *object)
{
	struct attributes *set = &object->attributes;
	ck_mechanism_type_t makers[MAX_MECHANISMS];

	set_flag(set, CKA_LOCAL, true);
	if (mechanisms_for(makers, object->ref.key.type, CKF_GENERATE_KEY_PAIR))
		set_number(set, CKA_KEY_GEN_MECHANISM, makers[0]);
	if (object->class == CKO_PRIVATE_KEY)
		set_flags(set, TYPES(CKA_ALWAYS_SENSITIVE, CKA_NEVER_EXTRACTABLE), true);
}

void describe_certificate(struct object *object, X509 *cert)
{
	const ASN1_BIT_STRING *point = X509_get0_pubkey_bitstr(cert);
	struct attributes *set = &object->attributes;

	describe_any(object, CKO_CERTIFICATE);
	set_number(set, CKA_CERTIFICATE_TYPE, CKC_X_509);
	set_flag(set, CKA_TRUSTED, false);
	/* Zero is "unspecified". */
	set_number(set, CKA_CERTIFICATE_CATEGORY, 0);
	set_number(set, CKA_JAVA_MIDP_SECURITY_DOMAIN, 0);
	set_empty(set, TYPES(CKA_URL, CKA_HASH_OF_SUBJECT_PUBLIC_KEY, CKA_HASH_OF_ISSUER_PUBLIC_KEY));
	set_default_id(set, ASN1_STRING_get0_data(point), ASN1_STRING_length(point));
	SET_DER(set, CKA_SUBJECT, i2d_X509_NAME, X509_get_subject_name(cert));
	SET_DER(set, CKA_ISSUER, i2d_X509_NAME, X509_get_issuer_name(cert));
	SET_DER(set, CKA_SERIAL_NUMBER, i2d_ASN1_INTEGER, X509_get0_serialNumber(cert));
	SET_DER(set, CKA_PUBLIC_KEY_INFO, i2d_X509_PUBKEY, X509_get_X509_PUBKEY(cert));
	SET_DER(set, CKA_VALUE, i2d_X509, cert);
}

void describe_secret(struct object *object, const struct template *template, const uint8_t *value,
		     size_t len)
{
	struct attributes *set = &object->attributes;

	describe_any_key(object, CKO_SECRET_KEY, CKK_GENERIC_SECRET);
	set_flags(set, TYPES(CKA_SIGN, CKA_VERIFY, CKA_ENCRYPT, CKA_DECRYPT, CKA_WRAP, CKA_UNWRAP,
			     CKA_SENSITIVE, CKA_ALWAYS_SENSITIVE, CKA_NEVER_EXTRACTABLE, CKA_TRUSTED,
			     CKA_WRAP_WITH_TRUSTED), false);
	set_flag(set, CKA_EXTRACTABLE, true);
	set_empty(set, TYPES(CKA_ALLOWED_MECHANISMS));
	set_number(set, CKA_VALUE_LEN, len);
	set_from(set, template, TYPES(CKA_KEY_TYPE, CKA_LABEL, CKA_ID, CKA_SENSITIVE, CKA_EXTRACTABLE,
				      CKA_MODIFIABLE, CKA_DESTROYABLE));
	if (attribute_is_true(set, CKA_SENSITIVE) || !attribute_is_true(set, CKA_EXTRACTABLE))
		set_sensitive(set, CKA_VALUE);
	else
		set_bytes(set, CKA_VALUE, value, len);
}
