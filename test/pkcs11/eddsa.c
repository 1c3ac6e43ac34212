// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Ed25519, whose signatures must be libcrypto's own */
#include <openssl/x509.h>
#include <stdio.h>
#include <string.h>

#include "include/uapi/ecc_neon.h"
#include "test/pkcs11/client.h"

#define LIMIT		ECC_NEON_MAX_SIGNED_LEN
#define BY_OID		TEXT(CKA_EC_PARAMS, "\x06\x03\x2b\x65\x70")
#define BY_NAME		TEXT(CKA_EC_PARAMS, "\023\014edwards25519")

static unsigned char message[LIMIT + 1];
static ck_object_handle_t private, public;

static struct blob expected(size_t len)
{
	struct blob der = output_of("openssl pkey -in $IN/ed25519.key -outform DER"), sig;
	EVP_PKEY *key = d2i_AutoPrivateKey(NULL, &(const unsigned char *){ der.data }, der.len);
	EVP_MD_CTX *context = EVP_MD_CTX_new();
	size_t sig_len = sizeof(sig.data);

	MUST(EVP_DigestSignInit(context, NULL, NULL, NULL, key) <= 0 ||
	     EVP_DigestSign(context, sig.data, &sig_len, message, len) <= 0);
	sig.len = sig_len;
	EVP_MD_CTX_free(context);
	EVP_PKEY_free(key);
	return sig;
}

static void test_length(size_t len)
{
	struct blob good = expected(len), whole, parts;
	char what[100];
	bool ok;

	ok = !sign_in(session, &whole, CKM_EDDSA, private, len ? message : NULL, len) &&
	     !sign_parts(&parts, CKM_EDDSA, private, message, len) && same(whole, good) &&
	     same(parts, good) && !verify(CKM_EDDSA, public, message, len, good) &&
	     !verify_parts(CKM_EDDSA, public, message, len, good);
	good.data[5] ^= 1;
	snprintf(what, sizeof(what), "Ed25519 signs and verifies %zu bytes, whole and in parts", len);
	check(what, ok && verify(CKM_EDDSA, public, message, len, good) == CKR_SIGNATURE_INVALID);
}

static ck_rv_t begin_with(struct eddsa_params *params, size_t len)
{
	return p11->C_SignInit(session, &(struct ck_mechanism){ CKM_EDDSA, params, len }, private);
}

static void test_refusals(void)
{
	struct eddsa_params params = { .prehashes = true };
	struct blob sig;

	returns("a byte over the limit", CKR_DATA_LEN_RANGE,
		sign_in(session, &sig, CKM_EDDSA, private, message, LIMIT + 1));
	returns("the same in parts", CKR_DATA_LEN_RANGE,
		sign_parts(&sig, CKM_EDDSA, private, message, LIMIT + 1));
	returns("and to verify", CKR_DATA_LEN_RANGE,
		verify_parts(CKM_EDDSA, public, message, LIMIT + 1, (struct blob){ .len = 64 }));
	returns("ECDSA with an Ed25519 key", CKR_KEY_TYPE_INCONSISTENT,
		sign_in(session, &sig, CKM_ECDSA, private, message, 32));
	returns("EdDSA with a P-256 key", CKR_KEY_TYPE_INCONSISTENT,
		sign_in(session, &sig, CKM_EDDSA, find(CKO_PRIVATE_KEY, "gw"), message, 32));

	returns("Ed25519ph", CKR_MECHANISM_PARAM_INVALID, begin_with(&params, sizeof(params)));
	params = (struct eddsa_params){ .context = message, .context_len = 1 };
	returns("Ed25519ctx", CKR_MECHANISM_PARAM_INVALID, begin_with(&params, sizeof(params)));
	params.context_len = 0;
	returns("a parameter of another size", CKR_MECHANISM_PARAM_INVALID, begin_with(&params, 1));
	returns("one that is missing", CKR_MECHANISM_PARAM_INVALID, begin_with(NULL, sizeof(params)));
	sig.len = sizeof(sig.data);
	check("one that asks for nothing is plain Ed25519",
	      !begin_with(&params, sizeof(params)) &&
	      !p11->C_Sign(session, message, 9, sig.data, &sig.len) && same(sig, expected(9)));
}

static void test_description(void)
{
	struct blob spki = output_of("openssl pkey -in $IN/ed25519.key -pubout -outform DER");
	struct blob point = { { 0x04, 32 }, 34 };
	struct ck_mechanism_info about;
	ck_object_handle_t imported;

	memcpy(point.data + 2, spki.data + spki.len - 32, 32);
	check("an Ed25519 key says what it is",
	      has(private, TEMPLATE(NUMBER(CKA_KEY_TYPE, CKK_EC_EDWARDS), BY_OID, FLAG(CKA_SIGN, true),
				    NUMBER(CKA_ALLOWED_MECHANISMS, CKM_EDDSA))) &&
	      has(public, TEMPLATE(BLOB(CKA_EC_POINT, point), BLOB(CKA_PUBLIC_KEY_INFO, spki))));
	check("a key for ECDSA does not allow EdDSA",
	      value_of(find(CKO_PRIVATE_KEY, "gw"), CKA_ALLOWED_MECHANISMS).len ==
	      6 * sizeof(ck_mechanism_type_t));
	check("the mechanism has one size", !p11->C_GetMechanismInfo(0, CKM_EDDSA, &about) &&
	      about.min_key_size == 255 && about.max_key_size == 255);

	for (int bare = 0; bare <= 2; bare += 2)
		check(bare ? "and so does one that is given bare" : "an imported public key verifies",
		      !p11->C_CreateObject(session,
					   TEMPLATE(NUMBER(CKA_CLASS, CKO_PUBLIC_KEY), BY_NAME,
						    { CKA_EC_POINT, point.data + bare, point.len - bare }),
					   &imported) &&
		      !verify(CKM_EDDSA, imported, message, 9, expected(9)) &&
		      !p11->C_DestroyObject(session, imported));
}

static ck_rv_t generate(ck_session_handle_t in, ck_mechanism_type_t type,
			struct ck_attribute *template, unsigned long count)
{
	return p11->C_GenerateKeyPair(in, MECHANISM(type), template, count, NULL, 0, &public, &private);
}

static bool is_sound(void)
{
	EVP_MD_CTX *context = EVP_MD_CTX_new();
	EVP_PKEY *key = public_key(public);
	struct blob sig;
	bool ok = key && !sign_in(session, &sig, CKM_EDDSA, private, message, 9) &&
		  EVP_DigestVerifyInit(context, NULL, NULL, NULL, key) > 0 &&
		  EVP_DigestVerify(context, sig.data, sig.len, message, 9) == 1;

	EVP_PKEY_free(key);
	EVP_MD_CTX_free(context);
	return ok && has(private, TEMPLATE(NUMBER(CKA_KEY_GEN_MECHANISM, CKM_EC_EDWARDS_KEY_PAIR_GEN)));
}

static void test_new_keys(void)
{
	const ck_mechanism_type_t maker = CKM_EC_EDWARDS_KEY_PAIR_GEN;
	ck_session_handle_t brief = open_session(0);

	check("a new Ed25519 key on the token signs",
	      !generate(session, maker, TEMPLATE(BY_OID, ON_TOKEN, TEXT(CKA_LABEL, "edwards"))) &&
	      is_sound());
	check("so does a session's, with the curve by its name",
	      !generate(brief, maker, TEMPLATE(BY_NAME)) && is_sound());
	check("and one asked for as GnuTLS does",
	      !generate(brief, CKM_EDDSA, TEMPLATE(BY_OID)) && is_sound());
	returns("one that only derives", CKR_TEMPLATE_INCONSISTENT,
		generate(brief, maker, TEMPLATE(BY_OID, FLAG(CKA_DERIVE, true))));
	returns("Ed25519 by ECDSA's mechanism", CKR_TEMPLATE_INCONSISTENT,
		generate(brief, CKM_EC_KEY_PAIR_GEN, TEMPLATE(BY_OID)));
	returns("Ed448", CKR_CURVE_NOT_SUPPORTED,
		generate(brief, maker, TEMPLATE(TEXT(CKA_EC_PARAMS, "\x06\x03\x2b\x65\x71"))));
	MUST(p11->C_CloseSession(brief));
}

void test_eddsa(void)
{
	private = find(CKO_PRIVATE_KEY, "ed25519");
	public = find(CKO_PUBLIC_KEY, "ed25519");
	for (size_t i = 0; i < sizeof(message); i++)
		message[i] = i % 251;

	test_description();
	test_length(0);
	test_length(100);
	test_length(LIMIT);
	test_refusals();
	test_new_keys();
}
