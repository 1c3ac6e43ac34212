// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <openssl/asn1t.h>
#include <openssl/core_names.h>
#include <openssl/param_build.h>

#include "tools/lib/key/rsa.h"

/* In a program that has our provider, these keys must still be libcrypto's own. */
#define NOT_OURS	"provider!=ecc_neon"
#define MAKE_ANOTHER	"\nUse another key, as from 'ecc-neon genkey NAME --type rsa3072'."

static const char *const part_names[NR_RSA_PARTS] = {
	OSSL_PKEY_PARAM_RSA_N, OSSL_PKEY_PARAM_RSA_E, OSSL_PKEY_PARAM_RSA_D,
	OSSL_PKEY_PARAM_RSA_FACTOR1, OSSL_PKEY_PARAM_RSA_FACTOR2, OSSL_PKEY_PARAM_RSA_EXPONENT1,
	OSSL_PKEY_PARAM_RSA_EXPONENT2, OSSL_PKEY_PARAM_RSA_COEFFICIENT1,
};

struct pkcs1 {
	int32_t version;
	struct rsa_parts parts;
};

#define PART(index)	ASN1_SIMPLE(struct pkcs1, parts.at[index], BIGNUM)

ASN1_SEQUENCE(public_form) = {
	PART(RSA_N), PART(RSA_E),
} static_ASN1_SEQUENCE_END_name(struct pkcs1, public_form);

ASN1_SEQUENCE(private_form) = {
	ASN1_EMBED(struct pkcs1, version, INT32),
	PART(RSA_N), PART(RSA_E), PART(RSA_D), PART(RSA_P), PART(RSA_Q), PART(RSA_DP), PART(RSA_DQ),
	PART(RSA_QINV),
} static_ASN1_SEQUENCE_END_name(struct pkcs1, private_form);

void rsa_parts_wipe(struct rsa_parts *parts)
{
	for (int i = 0; i < NR_RSA_PARTS; i++)
		BN_clear_free(parts->at[i]);
	*parts = (struct rsa_parts){ };
}

static int parts_differ(const char *what)
{
	return fail("the parts of the RSA key in %s do not belong together\n"
		    "It is damaged or was pieced together; get a fresh copy.", what);
}

BIGNUM *rsa_new_secret(void)
{
	BIGNUM *number = BN_secure_new();

	if (number)
		BN_set_flags(number, BN_FLG_CONSTTIME);
	return number;
}

/* @a * @b mod (@prime - @less), or NULL. */
static BIGNUM *product_mod(const BIGNUM *a, const BIGNUM *b, const BIGNUM *prime, int less)
{
	BIGNUM *modulus = rsa_new_secret(), *result = rsa_new_secret();
	BN_CTX *ctx = BN_CTX_secure_new();

	if (!ctx || !modulus || !result || !BN_copy(modulus, prime) || !BN_sub_word(modulus, less) ||
	    !BN_mod_mul(result, a, b, modulus, ctx)) {
		BN_clear_free(result);
		result = NULL;
	}
	BN_clear_free(modulus);
	BN_CTX_free(ctx);
	return result;
}

int rsa_parts_complete(struct rsa_parts *parts, const char *what)
{
	BIGNUM **at = parts->at;

	at[RSA_DP] = product_mod(at[RSA_D], BN_value_one(), at[RSA_P], 1);
	at[RSA_DQ] = product_mod(at[RSA_D], BN_value_one(), at[RSA_Q], 1);
	return at[RSA_DP] && at[RSA_DQ] ? 0 : parts_differ(what);
}

EVP_PKEY *rsa_parts_to_pkey(const struct rsa_parts *parts)
{
	EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(NULL, "RSA", NOT_OURS);
	OSSL_PARAM_BLD *builder = OSSL_PARAM_BLD_new();
	OSSL_PARAM *params;
	EVP_PKEY *pkey = NULL;
	bool ok = ctx && builder;

	for (int i = 0; ok && i < NR_RSA_PARTS; i++)
		ok = !parts->at[i] || OSSL_PARAM_BLD_push_BN(builder, part_names[i], parts->at[i]);
	params = ok ? OSSL_PARAM_BLD_to_param(builder) : NULL;
	if (params && EVP_PKEY_fromdata_init(ctx) == 1)
		EVP_PKEY_fromdata(ctx, &pkey, parts->at[RSA_D] ? EVP_PKEY_KEYPAIR : EVP_PKEY_PUBLIC_KEY,
				  params);
	OSSL_PARAM_free(params);
	OSSL_PARAM_BLD_free(builder);
	EVP_PKEY_CTX_free(ctx);
	return pkey;
}

static bool get_parts(struct rsa_parts *parts, const EVP_PKEY *pkey, int count)
{
	*parts = (struct rsa_parts){ };
	for (int i = 0; i < count; i++) {
		parts->at[i] = i < NR_PUBLIC_PARTS ? BN_new() : rsa_new_secret();
		if (!parts->at[i] || !EVP_PKEY_get_bn_param(pkey, part_names[i], &parts->at[i]))
			return false;
	}
	return true;
}

int rsa_public_from_numbers(struct ecn_key *key, const BIGNUM *n, const BIGNUM *e, const char *what)
{
	const char *fault = BN_num_bits(e) > 8 * ECN_RSA_EXPONENT_LEN ? "longer than 256 bits" :
			    BN_num_bits(e) < 2 || BN_is_word(e, 2) ? "under 3" :
			    !BN_is_odd(e) ? "even" : NULL;
	size_t len = BN_num_bytes(n);

	*key = (struct ecn_key){ .type = ecn_rsa_type(BN_num_bits(n)) };
	if (!key->type)
		return fail("%s is an RSA key of %d bits, and the module takes only 2048, 3072 and 4096"
			    MAKE_ANOTHER, what, BN_num_bits(n));
	if (fault)
		return fail("%s is an RSA key whose public exponent is %s" MAKE_ANOTHER, what, fault);
	if (!BN_is_odd(n))
		return fail("%s is an RSA key whose modulus is even\nIt is damaged; get a fresh copy.",
			    what);
	BN_bn2binpad(n, key->point, len);
	BN_bn2binpad(e, key->point + len, ECN_RSA_EXPONENT_LEN);
	return 0;
}

int rsa_public_from_pkey(struct ecn_key *key, const EVP_PKEY *pkey, const char *what)
{
	struct rsa_parts parts;
	int err;

	if (EVP_PKEY_is_a(pkey, "RSA-PSS"))
		return fail("%s is an RSA-PSS key, a kind that is bound to one padding\n"
			    "Use a plain RSA key, which can sign with PSS too.", what);
	if (get_parts(&parts, pkey, NR_PUBLIC_PARTS))
		err = rsa_public_from_numbers(key, parts.at[RSA_N], parts.at[RSA_E], what);
	else
		err = fail("%s is not a valid RSA key\nGet a fresh copy of the file.", what);
	rsa_parts_wipe(&parts);
	return err;
}

bool rsa_public_to_parts(struct rsa_parts *parts, const struct ecn_key *key)
{
	size_t len = ecn_field_len(key->type);

	*parts = (struct rsa_parts){ };
	parts->at[RSA_N] = BN_bin2bn(key->point, len, NULL);
	parts->at[RSA_E] = BN_bin2bn(key->point + len, ECN_RSA_EXPONENT_LEN, NULL);
	return parts->at[RSA_N] && parts->at[RSA_E];
}

EVP_PKEY *rsa_public_to_pkey(const struct ecn_key *key)
{
	struct rsa_parts parts;
	EVP_PKEY *pkey = rsa_public_to_parts(&parts, key) ? rsa_parts_to_pkey(&parts) : NULL;

	rsa_parts_wipe(&parts);
	return pkey;
}

size_t rsa_public_to_der(uint8_t **der, const struct ecn_key *key)
{
	struct pkcs1 form;
	int len = 0;

	*der = NULL;
	if (rsa_public_to_parts(&form.parts, key))
		len = ASN1_item_i2d((void *)&form, der, ASN1_ITEM_rptr(public_form));
	rsa_parts_wipe(&form.parts);
	return len > 0 ? len : 0;
}

static bool product_is(const BIGNUM *wanted, const BIGNUM *a, const BIGNUM *b, const BIGNUM *prime,
		       int less)
{
	BIGNUM *product = product_mod(a, b, prime, less);
	bool same = product && !BN_cmp(product, wanted);

	BN_clear_free(product);
	return same;
}

/*
 * EVP_PKEY_pairwise_check() also tests both primes, which takes a small board minutes.
 * With a factor that is not prime, no result passes the module's check.
 */
static bool belong_together(BIGNUM *const at[NR_RSA_PARTS])
{
	const BIGNUM *one = BN_value_one();
	BN_CTX *ctx = BN_CTX_secure_new();
	BIGNUM *n = rsa_new_secret();
	bool ok;

	ok = ctx && n && BN_mul(n, at[RSA_P], at[RSA_Q], ctx) && !BN_cmp(n, at[RSA_N]) &&
	     BN_cmp(at[RSA_QINV], at[RSA_P]) < 0 &&
	     product_is(one, at[RSA_QINV], at[RSA_Q], at[RSA_P], 0);
	for (int half = 0; ok && half < 2; half++)
		ok = product_is(at[RSA_DP + half], at[RSA_D], one, at[RSA_P + half], 1) &&
		     product_is(one, at[RSA_DP + half], at[RSA_E], at[RSA_P + half], 1);
	BN_clear_free(n);
	BN_CTX_free(ctx);
	return ok;
}

static bool has_third_prime(const EVP_PKEY *pkey)
{
	BIGNUM *prime = NULL;
	bool found = EVP_PKEY_get_bn_param(pkey, OSSL_PKEY_PARAM_RSA_FACTOR3, &prime);

	BN_clear_free(prime);
	return found;
}

static int check_private(struct rsa_parts *parts, const EVP_PKEY *pkey, const char *what)
{
	int p_bits, q_bits;

	if (!get_parts(parts, pkey, NR_RSA_PARTS))
		return fail("the RSA key in %s lacks its primes, or another of its parts\n"
			    "Export the whole key.", what);
	if (has_third_prime(pkey))
		return fail("%s is an RSA key with more than two primes" MAKE_ANOTHER, what);
	if (!belong_together(parts->at))
		return parts_differ(what);
	p_bits = BN_num_bits(parts->at[RSA_P]);
	q_bits = BN_num_bits(parts->at[RSA_Q]);
	if (p_bits != q_bits)
		return fail("%s is an RSA key with primes of unequal length, %d and %d bits"
			    MAKE_ANOTHER, what, p_bits, q_bits);
	return 0;
}

int rsa_secret_from_pkey(struct buffer *secret, struct ecn_key *key, const EVP_PKEY *pkey,
			 const char *what)
{
	struct pkcs1 form = { };
	uint8_t *der = NULL;
	int len, err;

	*secret = (struct buffer){ };
	err = rsa_public_from_pkey(key, pkey, what) ?: check_private(&form.parts, pkey, what);
	if (!err) {
		len = ASN1_item_i2d((void *)&form, &der, ASN1_ITEM_rptr(private_form));
		err = len > 0 ? buffer_copy(secret, der, len) : out_of_memory();
		OPENSSL_clear_free(der, len > 0 ? len : 0);
	}
	rsa_parts_wipe(&form.parts);
	return err;
}

int rsa_generate(struct buffer *secret, struct ecn_key *key, const struct ecn_type *type)
{
	EVP_PKEY *pkey = EVP_PKEY_Q_keygen(NULL, NOT_OURS, "RSA", (size_t)type->bits);
	int err;

	*secret = (struct buffer){ };
	err = pkey ? rsa_secret_from_pkey(secret, key, pkey, "libcrypto's new key") :
		     fail("this libcrypto cannot make an RSA key of %u bits\n"
			  "Make one elsewhere, and load it.", type->bits);
	EVP_PKEY_free(pkey);
	return err;
}
