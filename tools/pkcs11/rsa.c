// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <openssl/x509.h>

#include "tools/lib/key/advice.h"
#include "tools/lib/key/rsa.h"
#include "tools/pkcs11/rsa.h"
#include "tools/pkcs11/token.h"

#define SHA2	"SHA-224, SHA-256, SHA-384 or SHA-512"

static const struct hash {
	ck_mechanism_type_t type;
	unsigned long mgf;
	int nid;
	size_t len;
} hashes[] = {
	{ CKM_SHA256, CKG_MGF1_SHA256, NID_sha256, SHA256_DIGEST_LENGTH },
	{ CKM_SHA512, CKG_MGF1_SHA512, NID_sha512, SHA512_DIGEST_LENGTH },
	{ CKM_SHA384, CKG_MGF1_SHA384, NID_sha384, SHA384_DIGEST_LENGTH },
	{ CKM_SHA224, CKG_MGF1_SHA224, NID_sha224, SHA224_DIGEST_LENGTH },
	{ CKM_SHA_1, CKG_MGF1_SHA1, NID_sha1, SHA_DIGEST_LENGTH },
};

static const struct hash *find_hash(ck_mechanism_type_t type)
{
	for (size_t i = 0; i < ARRAY_SIZE(hashes); i++)
		if (hashes[i].type == type)
			return &hashes[i];
	return NULL;
}

static ck_rv_t check_mgf(const struct hash *hash, unsigned long mgf)
{
	return mgf == hash->mgf ? CKR_OK :
	       refuse(CKR_MECHANISM_PARAM_INVALID, "the kernel's MGF1 has the padding's own hash");
}

ck_rv_t rsa_choose_scheme(struct rsa_scheme *scheme, const struct mechanism *mechanism,
			  const void *parameter, bool is_signing)
{
	int own = mechanism->hash ? EVP_MD_get_type(mechanism->hash()) : NID_undef;
	const struct ck_rsa_pkcs_pss_params *pss = parameter;
	const struct hash *hash;

	*scheme = (struct rsa_scheme){ ECN_PAD_PKCS1, own };
	if (!mechanism->parameter_len)
		return CKR_OK;

	hash = find_hash(pss->hash_alg);
	if (!hash || !ecn_rsa_signs_with(hash->nid))
		return refuse(CKR_MECHANISM_PARAM_INVALID, "the hash of PSS is " SHA2);
	if (own && own != hash->nid)
		return refuse(CKR_MECHANISM_PARAM_INVALID, "the parameter's hash is not the mechanism's");
	if (is_signing && pss->s_len != hash->len)
		return refuse(CKR_MECHANISM_PARAM_INVALID,
			      "the kernel's PSS salt is as long as the digest: %zu bytes, not %lu",
			      hash->len, pss->s_len);
	*scheme = (struct rsa_scheme){ ECN_PAD_PSS, hash->nid };
	return check_mgf(hash, pss->mgf);
}

ck_rv_t rsa_choose_oaep(int *nid, const void *parameter)
{
	const struct ck_rsa_pkcs_oaep_params *oaep = parameter;
	const struct hash *hash = find_hash(oaep->hash_alg);

	if (!hash)
		return refuse(CKR_MECHANISM_PARAM_INVALID, "the hash of OAEP is SHA-1, " SHA2);
	/* Programs disagree on the source of an empty label. */
	if (oaep->source_data_len)
		return refuse(CKR_MECHANISM_PARAM_INVALID, "the kernel's OAEP takes no label");
	*nid = hash->nid;
	return check_mgf(hash, oaep->mgf);
}

ck_rv_t rsa_refuse_input(const struct rsa_scheme *scheme, ck_rv_t rv)
{
	if (scheme->padding == ECN_PAD_PSS)
		return refuse(rv, "CKM_RSA_PKCS_PSS takes a digest of the hash that its parameter names");
	return refuse(rv, "CKM_RSA_PKCS takes only a DigestInfo of " SHA2 "\n" RSA_ORACLES ".");
}

/* The kernel encodes the digest anew, so @input must be the very DER that it arrives at. */
static bool is_digest_info(struct bytes input, const struct hash *hash)
{
	X509_SIG *info = input.len > hash->len ? X509_SIG_new() : NULL;
	ASN1_OCTET_STRING *digest;
	unsigned char *der = NULL;
	X509_ALGOR *algorithm;
	bool same;

	if (!info)
		return false;
	X509_SIG_getm(info, &algorithm, &digest);
	same = X509_ALGOR_set0(algorithm, OBJ_nid2obj(hash->nid), V_ASN1_NULL, NULL) &&
	       ASN1_OCTET_STRING_set(digest, input.data + input.len - hash->len, hash->len) &&
	       i2d_X509_SIG(info, &der) == (int)input.len && !memcmp(der, input.data, input.len);
	OPENSSL_free(der);
	X509_SIG_free(info);
	return same;
}

ck_rv_t rsa_take_digest(struct bytes *input, struct rsa_scheme *scheme)
{
	bool is_pss = scheme->padding == ECN_PAD_PSS;

	for (const struct hash *hash = hashes; hash < hashes + ARRAY_SIZE(hashes); hash++) {
		if (is_pss ? hash->nid != scheme->hash || hash->len != input->len :
			     !ecn_rsa_signs_with(hash->nid) || !is_digest_info(*input, hash))
			continue;
		scheme->hash = hash->nid;
		*input = (struct bytes){ input->data + input->len - hash->len, hash->len };
		return CKR_OK;
	}
	return rsa_refuse_input(scheme, is_pss ? CKR_DATA_LEN_RANGE : CKR_DATA_INVALID);
}

ck_rv_t rsa_from_template(struct ecn_key *key, const struct template *template)
{
	const struct ck_attribute *modulus = template_find(template, CKA_MODULUS);
	const struct ck_attribute *exponent = template_find(template, CKA_PUBLIC_EXPONENT);
	ck_rv_t rv = CKR_OK;
	BIGNUM *n, *e;

	if (!modulus || !exponent)
		return refuse(CKR_TEMPLATE_INCOMPLETE,
			      "the key's template needs CKA_MODULUS and CKA_PUBLIC_EXPONENT");
	n = BN_bin2bn(modulus->value, modulus->value_len, NULL);
	e = BN_bin2bn(exponent->value, exponent->value_len, NULL);
	if (!n || !e)
		rv = CKR_HOST_MEMORY;
	else if (rsa_public_from_numbers(key, n, e, "the template"))
		rv = logged(CKR_ATTRIBUTE_VALUE_INVALID);
	BN_free(n);
	BN_free(e);
	return rv;
}
