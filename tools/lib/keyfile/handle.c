// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <openssl/asn1.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509.h>
#include <stdbool.h>
#include <string.h>

#include "tools/lib/base/failure.h"
#include "tools/lib/keyfile/chain.h"
#include "tools/lib/keyfile/handle.h"

#define MAGIC		"ecc-neon handle"
#define VERSION		1

enum { FIELD_MAGIC, FIELD_VERSION, FIELD_NAME, FIELD_POINT, NR_FIELDS };

const char *handle_strerror(enum handle_status status)
{
	switch (status) {
	case HANDLE_OK:
		return "no error";
	case HANDLE_FOREIGN:
		return "not a key handle";
	case HANDLE_DAMAGED:
		return "the handle is damaged; write it again with 'ecc-neon handle'";
	case HANDLE_TOO_NEW:
		return "the handle has a newer format than this release reads";
	}
	return "unknown error";
}

const struct ecn_type *handle_type(const struct handle *handle)
{
	if (handle->curve == NID_rsaEncryption)
		return ecn_rsa_type(8 * (handle->point_len - ECN_RSA_EXPONENT_LEN));
	return ecn_type_find(OBJ_nid2sn(handle->curve) ?: "");
}

static bool is_own_algorithm(const struct handle *handle)
{
	const struct ecn_type *type = handle_type(handle);

	return type && !ecn_is_sec1(type);
}

/* Returns the length of the point's uncompressed form, or 0 if it is not on the curve. */
static size_t expand_point(unsigned char out[HANDLE_MAX_POINT], const struct handle *handle)
{
	EC_GROUP *group;
	EC_POINT *point;
	size_t len = 0;

	if (is_own_algorithm(handle)) {
		len = ecn_point_len(handle_type(handle));
		memcpy(out, handle->point, len);
		return len == handle->point_len ? len : 0;
	}

	group = EC_GROUP_new_by_curve_name(handle->curve);
	point = group ? EC_POINT_new(group) : NULL;
	if (point && handle->point_len > 1 && handle->point_len <= HANDLE_MAX_POINT &&
	    EC_POINT_oct2point(group, point, handle->point, handle->point_len, NULL))
		len = EC_POINT_point2oct(group, point, POINT_CONVERSION_UNCOMPRESSED, out,
					 HANDLE_MAX_POINT, NULL);
	EC_POINT_free(point);
	EC_GROUP_free(group);
	return len;
}

static bool is_valid(const struct handle *handle)
{
	unsigned char point[HANDLE_MAX_POINT];

	return handle->name[0] && expand_point(point, handle);
}

/* The point as the key's certificate has it, if there is one. */
static void set_point(struct handle *handle, const struct ecn_key *key, const struct buffer *chain)
{
	X509 *cert = ecn_is_rsa(key->type) ? NULL : chain_leaf(chain);
	const ASN1_BIT_STRING *point = cert ? X509_get0_pubkey_bitstr(cert) : NULL;

	if (point && ASN1_STRING_length(point) > (int)sizeof(handle->point))
		point = NULL;
	handle->point_len = point ? (size_t)ASN1_STRING_length(point) : ecn_point_len(key->type);
	memcpy(handle->point, point ? ASN1_STRING_get0_data(point) : key->point, handle->point_len);
	X509_free(cert);
}

int handle_make(struct handle *handle, const char *name, const struct ecn_key *key,
		const struct buffer *chain)
{
	if (key->use == ECN_USE_PUBLIC)
		return fail("'%s' is a public key, and a handle stands for a private one\n"
			    "Write it out with 'ecc-neon pubkey'.", name);
	if (ecn_is_pq(key->type))
		return fail("'%s' is a key on %s, which the provider does not serve, so it has no handle\n"
			    "Use it with 'ecc-neon decrypt' or 'ecc-neon decapsulate'.", name,
			    key->type->name);

	*handle = (struct handle){ .curve = key->type->openssl ? OBJ_sn2nid(key->type->openssl) : 0 };
	if (ecn_is_rsa(key->type))
		handle->curve = NID_rsaEncryption;
	snprintf(handle->name, sizeof(handle->name), "%s", name);
	set_point(handle, key, chain);
	if (!is_valid(handle))
		return fail("'%s' is on %s, and cannot have a handle\n"
			    "Use a key on a curve that this OpenSSL has.", name, key->type->name);
	return 0;
}

static bool push_field(ASN1_SEQUENCE_ANY *fields, int type, const void *data, size_t len)
{
	ASN1_STRING *string = ASN1_STRING_type_new(type);
	ASN1_TYPE *field = ASN1_TYPE_new();

	if (string && field && ASN1_STRING_set(string, data, len) &&
	    sk_ASN1_TYPE_push(fields, field)) {
		ASN1_TYPE_set(field, type, string);
		return true;
	}
	ASN1_STRING_free(string);
	ASN1_TYPE_free(field);
	return false;
}

/* Takes over @body if it succeeds. */
static bool fill_info(PKCS8_PRIV_KEY_INFO *info, const struct handle *handle, unsigned char *body,
		      int len)
{
	ASN1_OBJECT *curve = OBJ_nid2obj(handle->curve);

	if (handle->curve == NID_rsaEncryption)
		return PKCS8_pkey_set0(info, curve, 0, V_ASN1_NULL, NULL, body, len);
	if (is_own_algorithm(handle))
		return PKCS8_pkey_set0(info, curve, 0, V_ASN1_UNDEF, NULL, body, len);
	return PKCS8_pkey_set0(info, OBJ_nid2obj(NID_X9_62_id_ecPublicKey), 0, V_ASN1_OBJECT, curve,
			       body, len);
}

size_t handle_encode(unsigned char **der, const struct handle *handle)
{
	static const unsigned char version = VERSION;
	ASN1_SEQUENCE_ANY *fields = sk_ASN1_TYPE_new_null();
	PKCS8_PRIV_KEY_INFO *info = PKCS8_PRIV_KEY_INFO_new();
	unsigned char *body = NULL;
	int body_len = 0, len = 0;

	*der = NULL;
	if (fields && info && is_valid(handle) &&
	    push_field(fields, V_ASN1_UTF8STRING, MAGIC, strlen(MAGIC)) &&
	    push_field(fields, V_ASN1_INTEGER, &version, 1) &&
	    push_field(fields, V_ASN1_OCTET_STRING, handle->name, strlen(handle->name)) &&
	    push_field(fields, V_ASN1_OCTET_STRING, handle->point, handle->point_len))
		body_len = i2d_ASN1_SEQUENCE_ANY(fields, &body);
	if (body_len > 0 && fill_info(info, handle, body, body_len))
		len = i2d_PKCS8_PRIV_KEY_INFO(info, der);
	else
		OPENSSL_free(body);
	PKCS8_PRIV_KEY_INFO_free(info);
	sk_ASN1_TYPE_pop_free(fields, ASN1_TYPE_free);
	return len > 0 ? len : 0;
}

static const ASN1_STRING *get_field(const ASN1_SEQUENCE_ANY *fields, int index, int type)
{
	const ASN1_TYPE *field = sk_ASN1_TYPE_value(fields, index);

	return field && ASN1_TYPE_get(field) == type ? field->value.asn1_string : NULL;
}

static enum handle_status read_fields(struct handle *handle, const ASN1_SEQUENCE_ANY *fields)
{
	const ASN1_STRING *magic = get_field(fields, FIELD_MAGIC, V_ASN1_UTF8STRING);
	const ASN1_STRING *version = get_field(fields, FIELD_VERSION, V_ASN1_INTEGER);
	const ASN1_STRING *name = get_field(fields, FIELD_NAME, V_ASN1_OCTET_STRING);
	const ASN1_STRING *point = get_field(fields, FIELD_POINT, V_ASN1_OCTET_STRING);

	if (!magic || ASN1_STRING_length(magic) != sizeof(MAGIC) - 1 ||
	    memcmp(ASN1_STRING_get0_data(magic), MAGIC, sizeof(MAGIC) - 1))
		return HANDLE_FOREIGN;
	if (version && ASN1_INTEGER_get(version) > VERSION)
		return HANDLE_TOO_NEW;
	if (!version || ASN1_INTEGER_get(version) != VERSION || !name || !point ||
	    ASN1_STRING_length(name) < 1 || ASN1_STRING_length(name) > HANDLE_MAX_NAME ||
	    ASN1_STRING_length(point) < 1 || ASN1_STRING_length(point) > HANDLE_MAX_POINT)
		return HANDLE_DAMAGED;

	memcpy(handle->name, ASN1_STRING_get0_data(name), ASN1_STRING_length(name));
	handle->point_len = ASN1_STRING_length(point);
	memcpy(handle->point, ASN1_STRING_get0_data(point), handle->point_len);
	return HANDLE_OK;
}

/* One comparison refuses another algorithm, extra fields, a NUL in the name and loose BER. */
static bool encodes_as(const struct handle *handle, const unsigned char *der, size_t len)
{
	unsigned char *again;
	bool same = handle_encode(&again, handle) == len && !memcmp(again, der, len);

	OPENSSL_free(again);
	return same;
}

enum handle_status handle_decode(struct handle *handle, const unsigned char *der, size_t len)
{
	enum handle_status status = HANDLE_FOREIGN;
	const unsigned char *cursor = der, *body;
	ASN1_SEQUENCE_ANY *fields = NULL;
	const X509_ALGOR *algorithm;
	PKCS8_PRIV_KEY_INFO *info;
	const ASN1_OBJECT *kind;
	const void *curve;
	int body_len, type;

	memset(handle, 0, sizeof(*handle));
	if (len > HANDLE_MAX_DER)
		return HANDLE_FOREIGN;

	ERR_set_mark();
	info = d2i_PKCS8_PRIV_KEY_INFO(NULL, &cursor, len);
	/* Real secrets pass through here, and the generic parser would not wipe its copy. */
	if (info && PKCS8_pkey_get0(NULL, &body, &body_len, &algorithm, info) &&
	    memmem(body, body_len, MAGIC, strlen(MAGIC))) {
		fields = d2i_ASN1_SEQUENCE_ANY(NULL, &body, body_len);
		status = fields ? read_fields(handle, fields) : HANDLE_DAMAGED;
	}
	if (status == HANDLE_OK) {
		X509_ALGOR_get0(&kind, &type, &curve, algorithm);
		handle->curve = OBJ_obj2nid(type == V_ASN1_OBJECT ? curve : kind);
		if (!encodes_as(handle, der, len))
			status = HANDLE_DAMAGED;
	}
	sk_ASN1_TYPE_pop_free(fields, ASN1_TYPE_free);
	PKCS8_PRIV_KEY_INFO_free(info);
	ERR_pop_to_mark();
	return status;
}

int handle_write_pem(BIO *out, const struct handle *handle)
{
	unsigned char *der;
	size_t len = handle_encode(&der, handle);
	int ok = len && PEM_write_bio(out, PEM_STRING_PKCS8INF, "", der, len) > 0;

	OPENSSL_free(der);
	return ok;
}

enum handle_status handle_read_pem(struct handle *handle, BIO *in)
{
	enum handle_status status = HANDLE_FOREIGN;
	char *label, *header;
	unsigned char *der;
	long len;

	ERR_set_mark();
	while (status == HANDLE_FOREIGN && PEM_read_bio(in, &label, &header, &der, &len)) {
		status = handle_decode(handle, der, len);
		OPENSSL_free(label);
		OPENSSL_free(header);
		OPENSSL_clear_free(der, len);
	}
	ERR_pop_to_mark();
	return status;
}

int handle_locate(struct key_ref *ref, const struct handle *handle)
{
	struct ecn_key key = { .type = handle_type(handle) };

	if (!key.type || expand_point(key.point, handle) != ecn_point_len(key.type))
		return fail("%s", handle_strerror(HANDLE_DAMAGED));
	return key_ref_find(ref, handle->name, &key);
}
