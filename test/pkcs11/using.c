// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Signatures, ECDH and session objects, held against libcrypto */
#include <openssl/core_names.h>
#include <stdio.h>
#include <string.h>

#include "test/pkcs11/client.h"

static unsigned char message[100] = "The rest of this message is zeros.";

static void test_mechanism(const char *name, ck_mechanism_type_t type, const char *hash, size_t len)
{
	ck_object_handle_t key = find(CKO_PRIVATE_KEY, name), public = find(CKO_PUBLIC_KEY, name);
	EVP_PKEY *expected = public_key(public);
	unsigned char digest[sizeof(message)];
	struct blob whole, parts;
	size_t digest_len = len;
	char what[100];
	bool ok;

	memcpy(digest, message, len);
	must(hash, hash && !EVP_Q_digest(NULL, hash, NULL, message, len, digest, &digest_len));
	ok = !sign_in(session, &whole, type, key, message, len) &&
	     !sign_parts(&parts, type, key, message, len) &&
	     is_signature(expected, whole, digest, digest_len) &&
	     is_signature(expected, parts, digest, digest_len) &&
	     !verify(type, public, message, len, parts) &&
	     !verify_parts(type, public, message, len, whole);
	whole.data[5] ^= 1;
	snprintf(what, sizeof(what), "%s signs and verifies %zu bytes, %s, whole and in parts", name,
		 len, hash ?: "raw");
	check(what, ok && verify(type, public, message, len, whole) == CKR_SIGNATURE_INVALID &&
		    verify_parts(type, public, message, len, whole) == CKR_SIGNATURE_INVALID);
	EVP_PKEY_free(expected);
}

static void test_signing_errors(void)
{
	ck_object_handle_t key = find(CKO_PRIVATE_KEY, "gw"), public = find(CKO_PUBLIC_KEY, "gw");
	struct blob sig = { .len = 0 };

	returns("signing before C_SignInit", CKR_OPERATION_NOT_INITIALIZED,
		p11->C_Sign(session, message, 32, sig.data, &sig.len));
	returns("no mechanism", CKR_ARGUMENTS_BAD, p11->C_SignInit(session, NULL, key));
	returns("one that does not sign", CKR_MECHANISM_INVALID,
		p11->C_SignInit(session, MECHANISM(CKM_ECDH1_DERIVE), key));
	returns("a parameter for ECDSA", CKR_MECHANISM_PARAM_INVALID,
		p11->C_SignInit(session, &(struct ck_mechanism){ CKM_ECDSA, message, 1 }, key));
	returns("no key", CKR_KEY_HANDLE_INVALID, sign_in(session, &sig, CKM_ECDSA, 0, message, 32));
	returns("a public key", CKR_KEY_FUNCTION_NOT_PERMITTED,
		sign_in(session, &sig, CKM_ECDSA, public, message, 32));
	returns("a key that derives", CKR_KEY_FUNCTION_NOT_PERMITTED,
		sign_in(session, &sig, CKM_ECDSA, find(CKO_PRIVATE_KEY, "ecdh"), message, 32));
	returns("an X25519 key", CKR_KEY_TYPE_INCONSISTENT,
		sign_in(session, &sig, CKM_ECDSA, find(CKO_PRIVATE_KEY, "x25519"), message, 32));
	returns("no data", CKR_ARGUMENTS_BAD, sign_in(session, &sig, CKM_ECDSA, key, NULL, 32));
	returns("an empty digest", CKR_DATA_LEN_RANGE, sign_in(session, &sig, CKM_ECDSA, key, message, 0));
	returns("more than 64 bytes for P-521", CKR_DATA_LEN_RANGE,
		sign_in(session, &sig, CKM_ECDSA, find(CKO_PRIVATE_KEY, "p521"), message, 65));

	returns("each failure has ended the operation", CKR_OK,
		p11->C_SignInit(session, MECHANISM(CKM_ECDSA_SHA256), key));
	returns("a second one", CKR_OPERATION_ACTIVE, p11->C_SignInit(session, MECHANISM(CKM_ECDSA), key));
	check("asking for the length", !p11->C_Sign(session, message, 9, NULL, &sig.len) && sig.len == 64);
	sig.len = 63;
	returns("a byte too few", CKR_BUFFER_TOO_SMALL,
		p11->C_Sign(session, message, 9, sig.data, &sig.len));
	check("neither has ended it, or hashed anything",
	      !p11->C_Sign(session, message, 9, sig.data, &sig.len) &&
	      !verify(CKM_ECDSA_SHA256, public, message, 9, sig));
	sig.len--;
	returns("a short signature", CKR_SIGNATURE_LEN_RANGE,
		verify(CKM_ECDSA_SHA256, public, message, 9, sig));
	returns("one of zeros", CKR_SIGNATURE_INVALID,
		verify(CKM_ECDSA_SHA256, public, message, 9, (struct blob){ .len = 64 }));
	sig.len++;
	MUST(p11->C_SignInit(session, MECHANISM(CKM_ECDSA_SHA256), key));
	MUST(p11->C_SignUpdate(session, message, 1));
	returns("C_Sign after a part", CKR_OPERATION_ACTIVE,
		p11->C_Sign(session, message, 9, sig.data, &sig.len));
}

void test_signing(void)
{
	test_mechanism("gw", CKM_ECDSA, NULL, 32);
	test_mechanism("gw", CKM_ECDSA, NULL, 16);
	test_mechanism("gw", CKM_ECDSA, NULL, 100);
	test_mechanism("gw", CKM_ECDSA_SHA1, "SHA1", 100);
	test_mechanism("gw", CKM_ECDSA_SHA224, "SHA224", 100);
	test_mechanism("gw", CKM_ECDSA_SHA256, "SHA256", 100);
	test_mechanism("gw", CKM_ECDSA_SHA384, "SHA384", 100);
	test_mechanism("p521", CKM_ECDSA_SHA512, "SHA512", 100);
	test_mechanism("p521", CKM_ECDSA, NULL, 64);
	test_mechanism("k163", CKM_ECDSA, NULL, 21);
	test_mechanism("bp256", CKM_ECDSA_SHA256, "SHA256", 100);
	test_mechanism("bp512", CKM_ECDSA, NULL, 64);
	test_mechanism("bp512", CKM_ECDSA, NULL, 100);
	test_signing_errors();
}

struct peer {
	struct blob point, shared;
};

static struct peer meet(ck_object_handle_t key)
{
	EVP_PKEY *ours = public_key(key), *theirs = NULL;
	EVP_PKEY_CTX *maker = EVP_PKEY_CTX_new(ours, NULL), *context;
	size_t point_len, shared_len = 72;
	struct peer peer;

	MUST(EVP_PKEY_keygen_init(maker) <= 0 || EVP_PKEY_keygen(maker, &theirs) <= 0);
	context = EVP_PKEY_CTX_new(theirs, NULL);
	MUST(EVP_PKEY_derive_init(context) <= 0 || EVP_PKEY_derive_set_peer(context, ours) <= 0 ||
	     EVP_PKEY_derive(context, peer.shared.data, &shared_len) <= 0 ||
	     !EVP_PKEY_get_octet_string_param(theirs, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY,
					      peer.point.data, sizeof(peer.point.data), &point_len));
	peer.point.len = point_len;
	peer.shared.len = shared_len;
	EVP_PKEY_CTX_free(context);
	EVP_PKEY_CTX_free(maker);
	EVP_PKEY_free(theirs);
	EVP_PKEY_free(ours);
	return peer;
}

static ck_object_handle_t secret;

static ck_rv_t derive(ck_object_handle_t key, unsigned long kdf, struct blob point,
		      struct ck_attribute *template, unsigned long count)
{
	struct ck_ecdh1_derive_params params = {
		kdf, kdf == CKD_NULL ? 0 : 4, (void *)"info", point.len, point.data,
	};

	return p11->C_DeriveKey(session, &(struct ck_mechanism){ CKM_ECDH1_DERIVE, &params,
				sizeof(params) }, key, template, count, &secret);
}

static bool agrees(ck_object_handle_t key, struct blob point, struct blob shared)
{
	return !derive(key, CKD_NULL, point, NULL, 0) && same(value_of(secret, CKA_VALUE), shared);
}

static void test_secrets(ck_object_handle_t key, struct peer peer)
{
	struct blob tail = { .len = 16 }, hashed = { .len = 32 };
	unsigned char input[32 + 8];

	memcpy(tail.data, peer.shared.data + 16, 16);
	MUST(derive(key, CKD_NULL, peer.point,
		    TEMPLATE(NUMBER(CKA_KEY_TYPE, CKK_AES), NUMBER(CKA_VALUE_LEN, 16))));
	check("a shorter secret is the end of the whole", has(secret, TEMPLATE(BLOB(CKA_VALUE, tail))));
	memcpy(mempcpy(input, peer.shared.data, 32), "\0\0\0\1info", 8);
	EVP_Digest(input, sizeof(input), hashed.data, NULL, EVP_sha256(), NULL);
	MUST(derive(key, CKD_SHA256_KDF, peer.point, NULL, 0));
	check("X9.63's KDF", has(secret, TEMPLATE(BLOB(CKA_VALUE, hashed), FLAG(CKA_TOKEN, false))));
	MUST(derive(key, CKD_NULL, peer.point, TEMPLATE(FLAG(CKA_SENSITIVE, true))));
	returns("a sensitive secret", CKR_ATTRIBUTE_SENSITIVE,
		p11->C_GetAttributeValue(session, secret, TEMPLATE({ CKA_VALUE })));
	returns("it stays so", CKR_ATTRIBUTE_READ_ONLY,
		p11->C_SetAttributeValue(session, secret, TEMPLATE(FLAG(CKA_SENSITIVE, false))));
	returns("a secret for the token", CKR_TEMPLATE_INCONSISTENT,
		derive(key, CKD_NULL, peer.point, TEMPLATE(ON_TOKEN)));
	returns("a secret that is too long", CKR_TEMPLATE_INCONSISTENT,
		derive(key, CKD_NULL, peer.point, TEMPLATE(NUMBER(CKA_VALUE_LEN, 33))));
	returns("an unknown KDF", CKR_MECHANISM_PARAM_INVALID, derive(key, 99, peer.point, NULL, 0));
}

void test_deriving(void)
{
	ck_object_handle_t key = find(CKO_PRIVATE_KEY, "ecdh"), x25519 = find(CKO_PRIVATE_KEY, "x25519");
	struct peer peer = meet(x25519);
	struct blob form = { { 0x04, 65 }, 67 };

	check("X25519", agrees(x25519, peer.point, peer.shared));
	returns("a point of small order", CKR_MECHANISM_PARAM_INVALID,
		derive(x25519, CKD_NULL, (struct blob){ .len = 32 }, NULL, 0));
	peer = meet(key);
	check("ECDH with a bare point", agrees(key, peer.point, peer.shared));
	memcpy(form.data + 2, peer.point.data, 65);
	check("with one in an OCTET STRING", agrees(key, form, peer.shared));
	form = peer.point;
	form.data[0] = 2 | (form.data[64] & 1);
	form.len = 33;
	check("with a compressed one", agrees(key, form, peer.shared));
	test_secrets(key, peer);

	returns("ECDH with a key that signs", CKR_KEY_FUNCTION_NOT_PERMITTED,
		derive(find(CKO_PRIVATE_KEY, "gw"), CKD_NULL, peer.point, NULL, 0));
	returns("no parameters", CKR_MECHANISM_PARAM_INVALID,
		p11->C_DeriveKey(session, MECHANISM(CKM_ECDH1_DERIVE), key, NULL, 0, &secret));
	peer.point.data[64] ^= 1;
	returns("a point off the curve", CKR_MECHANISM_PARAM_INVALID,
		derive(key, CKD_NULL, peer.point, NULL, 0));
	peer.point.len--;
	returns("one that is cut short", CKR_MECHANISM_PARAM_INVALID,
		derive(key, CKD_NULL, peer.point, NULL, 0));
}

static void test_importing(void)
{
	ck_object_handle_t key = find(CKO_PRIVATE_KEY, "gw"), public;
	struct blob point = value_of(key, CKA_EC_POINT), sig;

	MUST(sign_in(session, &sig, CKM_ECDSA, key, message, 32));
	MUST(p11->C_CreateObject(session, TEMPLATE(NUMBER(CKA_CLASS, CKO_PUBLIC_KEY), P256,
						   BLOB(CKA_EC_POINT, point)), &public));
	returns("a session's public key verifies", CKR_OK, verify(CKM_ECDSA, public, message, 32, sig));
	point.data[66] ^= 1;
	returns("one that is off the curve", CKR_ATTRIBUTE_VALUE_INVALID,
		p11->C_CreateObject(session, TEMPLATE(NUMBER(CKA_CLASS, CKO_PUBLIC_KEY), P256,
						      BLOB(CKA_EC_POINT, point)), &public));
	returns("an object of no class", CKR_TEMPLATE_INCOMPLETE,
		p11->C_CreateObject(session, TEMPLATE(P256), &public));
	returns("a private key", CKR_ATTRIBUTE_VALUE_INVALID,
		p11->C_CreateObject(session, TEMPLATE(NUMBER(CKA_CLASS, CKO_PRIVATE_KEY)), &public));
}

static void test_brainpool(ck_session_handle_t in)
{
	/* The last arc of the OID tells the size. */
	struct blob oid = { "\x06\x09\x2b\x24\x03\x03\x02\x08\x01\x01", 11 };
	ck_object_handle_t public, private;
	bool do_sign = true, do_agree = true;
	struct peer peer;

	for (const char *arc = "\x07\x0b\x0d"; *arc; arc++) {
		oid.data[10] = *arc;
		MUST(p11->C_GenerateKeyPair(in, MECHANISM(CKM_EC_KEY_PAIR_GEN),
					    TEMPLATE(BLOB(CKA_EC_PARAMS, oid)), NULL, 0, &public,
					    &private));
		do_sign &= signs(private) && has(private, TEMPLATE(BLOB(CKA_EC_PARAMS, oid)));
		MUST(p11->C_GenerateKeyPair(in, MECHANISM(CKM_EC_KEY_PAIR_GEN),
					    TEMPLATE(BLOB(CKA_EC_PARAMS, oid)),
					    TEMPLATE(FLAG(CKA_DERIVE, true)), &public, &private));
		peer = meet(public);
		do_agree &= agrees(private, peer.point, peer.shared);
	}
	check("a new key on each Brainpool curve signs", do_sign);
	check("or derives", do_agree);
}

void test_session_objects(void)
{
	ck_session_handle_t brief = open_session(0);
	ck_object_handle_t public, private;
	struct peer peer;

	MUST(p11->C_GenerateKeyPair(brief, MECHANISM(CKM_EC_KEY_PAIR_GEN), TEMPLATE(P256),
				    TEMPLATE(TEXT(CKA_LABEL, "brief")), &public, &private));
	check("a read-only session makes a key of its own",
	      find(CKO_PRIVATE_KEY, "brief") == private && signs(private) &&
	      has(private, TEMPLATE(FLAG(CKA_TOKEN, false), FLAG(CKA_LOCAL, true))));
	check("which no other process sees", holds("! grep -e brief -e pkcs11-session /proc/keys"));
	MUST(p11->C_SetAttributeValue(brief, private, TEMPLATE(TEXT(CKA_LABEL, "briefer"))));
	check("it takes another label", find(CKO_PRIVATE_KEY, "briefer") == private);
	MUST(p11->C_GenerateKeyPair(brief, MECHANISM(CKM_EC_MONTGOMERY_KEY_PAIR_GEN),
				    TEMPLATE(TEXT(CKA_EC_PARAMS, "\023\012curve25519")), NULL, 0,
				    &public, &private));
	peer = meet(public);
	MUST(p11->C_DestroyObject(brief, public));
	check("an X25519 key derives, without its public half", agrees(private, peer.point, peer.shared));
	test_brainpool(brief);
	MUST(p11->C_CloseSession(brief));
	check("they go with their session",
	      !find(CKO_PRIVATE_KEY, "briefer") && !value_of(private, CKA_CLASS).len);
	test_importing();
}
