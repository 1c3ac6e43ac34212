// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <openssl/asn1.h>
#include <openssl/ec.h>
#include <stdio.h>
#include <string.h>

#include "tools/lib/key/advice.h"
#include "tools/lib/key/module.h"
#include "tools/pkcs11/mechanism.h"
#include "tools/pkcs11/token.h"

#define SIGNS		(CKF_SIGN | CKF_VERIFY)
#define NO_KEY_TYPE	CK_UNAVAILABLE_INFORMATION
#define PSS		sizeof(struct ck_rsa_pkcs_pss_params)

static const struct mechanism mechanisms[] = {
	{ CKM_ECDSA, SIGNS, NULL, CKK_EC, 0 },
	{ CKM_ECDSA_SHA1, SIGNS, EVP_sha1, CKK_EC, 0 },
	{ CKM_ECDSA_SHA224, SIGNS, EVP_sha224, CKK_EC, 0 },
	{ CKM_ECDSA_SHA256, SIGNS, EVP_sha256, CKK_EC, 0 },
	{ CKM_ECDSA_SHA384, SIGNS, EVP_sha384, CKK_EC, 0 },
	{ CKM_ECDSA_SHA512, SIGNS, EVP_sha512, CKK_EC, 0 },
	{ CKM_ECDH1_DERIVE, CKF_DERIVE, NULL, NO_KEY_TYPE, sizeof(struct ck_ecdh1_derive_params) },
	{ CKM_EC_KEY_PAIR_GEN, CKF_GENERATE_KEY_PAIR, NULL, CKK_EC, 0 },
	{ CKM_EC_MONTGOMERY_KEY_PAIR_GEN, CKF_GENERATE_KEY_PAIR, NULL, CKK_EC_MONTGOMERY, 0 },
	{ CKM_EDDSA, SIGNS, NULL, CKK_EC_EDWARDS, 0 },
	{ CKM_EC_EDWARDS_KEY_PAIR_GEN, CKF_GENERATE_KEY_PAIR, NULL, CKK_EC_EDWARDS, 0 },
	{ CKM_RSA_PKCS, SIGNS, NULL, CKK_RSA, 0 },
	{ CKM_SHA224_RSA_PKCS, SIGNS, EVP_sha224, CKK_RSA, 0 },
	{ CKM_SHA256_RSA_PKCS, SIGNS, EVP_sha256, CKK_RSA, 0 },
	{ CKM_SHA384_RSA_PKCS, SIGNS, EVP_sha384, CKK_RSA, 0 },
	{ CKM_SHA512_RSA_PKCS, SIGNS, EVP_sha512, CKK_RSA, 0 },
	{ CKM_RSA_PKCS_PSS, SIGNS, NULL, CKK_RSA, PSS },
	{ CKM_SHA224_RSA_PKCS_PSS, SIGNS, EVP_sha224, CKK_RSA, PSS },
	{ CKM_SHA256_RSA_PKCS_PSS, SIGNS, EVP_sha256, CKK_RSA, PSS },
	{ CKM_SHA384_RSA_PKCS_PSS, SIGNS, EVP_sha384, CKK_RSA, PSS },
	{ CKM_SHA512_RSA_PKCS_PSS, SIGNS, EVP_sha512, CKK_RSA, PSS },
	{ CKM_RSA_PKCS_OAEP, CKF_DECRYPT, NULL, CKK_RSA, sizeof(struct ck_rsa_pkcs_oaep_params) },
};

_Static_assert(ARRAY_SIZE(mechanisms) <= MAX_MECHANISMS, "a list has room for all");

static const struct mechanism *find(ck_mechanism_type_t type)
{
	for (size_t i = 0; i < ARRAY_SIZE(mechanisms); i++)
		if (mechanisms[i].type == type)
			return &mechanisms[i];
	return NULL;
}

/* Some callers always give the parameter, and ask for nothing in it. */
static ck_rv_t check_eddsa(const struct ck_mechanism *chosen)
{
	const struct eddsa_params *params = chosen->parameter;

	if (!params || chosen->parameter_len != sizeof(*params))
		return CKR_MECHANISM_PARAM_INVALID;
	if (params->prehashes || params->context_len)
		return refuse(CKR_MECHANISM_PARAM_INVALID, "the token has no Ed25519ph or Ed25519ctx\n"
			      "Give CKM_EDDSA the whole message, and no parameter.");
	return CKR_OK;
}

/* Say why, for those that a program may expect of any token that has RSA. */
static ck_rv_t not_offered(ck_mechanism_type_t type)
{
	switch (type) {
	case CKM_RSA_PKCS:
	case CKM_RSA_X_509:
		return refuse(CKR_MECHANISM_INVALID, RSA_ORACLES "\n"
			      "Sign with CKM_RSA_PKCS or PSS, and decrypt with CKM_RSA_PKCS_OAEP.");
	case CKM_SHA1_RSA_PKCS:
	case CKM_SHA1_RSA_PKCS_PSS:
		return refuse(CKR_MECHANISM_INVALID, "an RSA key signs with SHA-2, not SHA-1");
	case CKM_RSA_PKCS_KEY_PAIR_GEN:
		return refuse(CKR_MECHANISM_INVALID, "the kernel does not search for primes\n"
			      "Make an RSA key with 'ecc-neon genkey NAME --type rsa3072'.");
	}
	return CKR_MECHANISM_INVALID;
}

ck_rv_t mechanism_choose(const struct mechanism **mechanism, const struct ck_mechanism *chosen,
			 ck_flags_t ability)
{
	if (!chosen)
		return CKR_ARGUMENTS_BAD;
	/* GnuTLS 3.7 asks for an Ed25519 pair by the mechanism that signs with one. */
	*mechanism = find(ability == CKF_GENERATE_KEY_PAIR && chosen->mechanism == CKM_EDDSA ?
			  CKM_EC_EDWARDS_KEY_PAIR_GEN : chosen->mechanism);
	if (!*mechanism || !((*mechanism)->abilities & ability))
		return not_offered(chosen->mechanism);
	if ((*mechanism)->type == CKM_EDDSA && chosen->parameter_len)
		return check_eddsa(chosen);
	if (chosen->parameter_len != (*mechanism)->parameter_len ||
	    (chosen->parameter_len && !chosen->parameter))
		return CKR_MECHANISM_PARAM_INVALID;
	return CKR_OK;
}

ck_key_type_t key_type_of(const struct ecn_type *type)
{
	return type->family == ECN_MONTGOMERY ? CKK_EC_MONTGOMERY :
	       type->family == ECN_EDWARDS ? CKK_EC_EDWARDS : ecn_is_rsa(type) ? CKK_RSA : CKK_EC;
}

bool mechanism_suits(const struct mechanism *mechanism, const struct ecn_type *type)
{
	if (mechanism->abilities & CKF_DERIVE)
		return ecn_type_can(type, ECN_USE_DERIVE);
	return mechanism->key_type == key_type_of(type);
}

size_t mechanisms_for(ck_mechanism_type_t out[MAX_MECHANISMS], const struct ecn_type *type,
		      ck_flags_t abilities)
{
	size_t count = 0;

	for (size_t i = 0; i < ARRAY_SIZE(mechanisms); i++)
		if (mechanisms[i].abilities & abilities && mechanism_suits(&mechanisms[i], type))
			out[count++] = mechanisms[i].type;
	return count;
}

/* Where the module cannot be asked, any curve may be there. */
static bool may_have_curve(const struct ecn_type *type)
{
	return type->openssl &&
	       (module_has_curve(type) || !module_has_curve(ecn_type_find(ECN_DEFAULT_TYPE)));
}

ck_rv_t mechanism_info(ck_mechanism_type_t type, struct ck_mechanism_info *info)
{
	const struct mechanism *mechanism = find(type);
	const struct ecn_type *curve;

	if (!info)
		return CKR_ARGUMENTS_BAD;
	if (!mechanism)
		return CKR_MECHANISM_INVALID;

	*info = (struct ck_mechanism_info){ .flags = mechanism->abilities };
	for (unsigned int i = 0; (curve = ecn_type_at(i)); i++) {
		if (!mechanism_suits(mechanism, curve) || !may_have_curve(curve))
			continue;
		if (!ecn_is_rsa(curve))
			info->flags |= CKF_EC_NAMEDCURVE | CKF_EC_UNCOMPRESS |
				       (curve->family == ECN_BINARY ? CKF_EC_F_2M : CKF_EC_F_P);
		if (!info->min_key_size || curve->bits < info->min_key_size)
			info->min_key_size = curve->bits;
		if (curve->bits > info->max_key_size)
			info->max_key_size = curve->bits;
	}
	return info->max_key_size ? CKR_OK : CKR_MECHANISM_INVALID;
}

/* A build of the module may lack every curve of a mechanism. */
ck_rv_t mechanism_list(ck_mechanism_type_t *out, unsigned long *count)
{
	ck_mechanism_type_t served[MAX_MECHANISMS];
	struct ck_mechanism_info info;
	size_t len = 0;

	for (size_t i = 0; i < ARRAY_SIZE(mechanisms); i++)
		if (!mechanism_info(mechanisms[i].type, &info))
			served[len++] = mechanisms[i].type;
	return give_list(out, count, served, len);
}

ck_rv_t curve_from_template(const struct ecn_type **type, const struct template *template)
{
	const struct ck_attribute *params = template_find(template, CKA_EC_PARAMS);
	const unsigned char *next;
	char name[64] = "";
	ASN1_TYPE *choice;
	bool is_whole;

	if (!params)
		return refuse(CKR_TEMPLATE_INCOMPLETE, "the template has no curve in CKA_EC_PARAMS");
	next = params->value;
	choice = next ? d2i_ASN1_TYPE(NULL, &next, params->value_len) : NULL;
	is_whole = choice && next == (unsigned char *)params->value + params->value_len;
	if (is_whole && choice->type == V_ASN1_OBJECT)
		OBJ_obj2txt(name, sizeof(name), choice->value.object, 0);
	else if (is_whole && choice->type == V_ASN1_PRINTABLESTRING)
		snprintf(name, sizeof(name), "%.*s", ASN1_STRING_length(choice->value.printablestring),
			 ASN1_STRING_get0_data(choice->value.printablestring));
	ASN1_TYPE_free(choice);
	if (!*name)
		return refuse(CKR_DOMAIN_PARAMS_INVALID, "CKA_EC_PARAMS is not the name of a curve");

	*type = ecn_type_find(name);
	if (!*type || ecn_is_rsa(*type) || !may_have_curve(*type))
		return refuse(CKR_CURVE_NOT_SUPPORTED, "the token has no curve %s\n"
			      "Choose one that 'ecc-neon status' lists.", name);
	return CKR_OK;
}

static bool decompress(uint8_t *out, const struct ecn_type *type, const unsigned char *data,
		       size_t len)
{
	EC_GROUP *group = EC_GROUP_new_by_curve_name(OBJ_sn2nid(type->openssl));
	EC_POINT *point = group ? EC_POINT_new(group) : NULL;
	bool ok = point && EC_POINT_oct2point(group, point, data, len, NULL) &&
		  EC_POINT_point2oct(group, point, POINT_CONVERSION_UNCOMPRESSED, out,
				     ecn_point_len(type), NULL);

	EC_POINT_free(point);
	EC_GROUP_free(group);
	return ok;
}

static bool decode_bare(uint8_t *point, const struct ecn_type *type, const unsigned char *data,
			size_t len)
{
	if (len != ecn_point_len(type))
		return ecn_is_sec1(type) && len == 1 + ecn_field_len(type) &&
		       decompress(point, type, data, len);
	memcpy(point, data, len);
	return true;
}

/* Both forms may start with 04, but no length suits both. */
bool point_decode(uint8_t point[ECN_MAX_POINT_LEN], const struct ecn_type *type,
		  const unsigned char *data, size_t len)
{
	const unsigned char *next = data;
	ASN1_OCTET_STRING *string;
	bool ok;

	if (!data || len > 2 * ECN_MAX_POINT_LEN)
		return false;
	if (decode_bare(point, type, data, len))
		return true;
	string = d2i_ASN1_OCTET_STRING(NULL, &next, len);
	ok = string && next == data + len &&
	     decode_bare(point, type, ASN1_STRING_get0_data(string), ASN1_STRING_length(string));
	ASN1_OCTET_STRING_free(string);
	return ok;
}
