// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* RSA, against the openssl command and libcrypto */
#include <openssl/rsa.h>
#include <openssl/x509.h>
#include <stdio.h>
#include <string.h>

#include "test/pkcs11/client.h"

#define WITH(type, params)	(&(struct ck_mechanism){ type, &(params), sizeof(params) })

static const struct hash {
	const EVP_MD *(*md)(void);
	ck_mechanism_type_t type, mgf, pkcs1, pss;
} hashes[] = {
	{ EVP_sha256, CKM_SHA256, CKG_MGF1_SHA256, CKM_SHA256_RSA_PKCS, CKM_SHA256_RSA_PKCS_PSS },
	{ EVP_sha224, CKM_SHA224, CKG_MGF1_SHA224, CKM_SHA224_RSA_PKCS, CKM_SHA224_RSA_PKCS_PSS },
	{ EVP_sha384, CKM_SHA384, CKG_MGF1_SHA384, CKM_SHA384_RSA_PKCS, CKM_SHA384_RSA_PKCS_PSS },
	{ EVP_sha512, CKM_SHA512, CKG_MGF1_SHA512, CKM_SHA512_RSA_PKCS, CKM_SHA512_RSA_PKCS_PSS },
	{ EVP_sha1, CKM_SHA_1, CKG_MGF1_SHA1 },
};

static const struct hash *const sha256 = &hashes[0], *const sha1 = &hashes[4];
static struct blob message = { "valve 7: open", 13 };
static ck_object_handle_t private, public, inbox;
static EVP_PKEY *signer, *recipient;

static void check_hash(const struct hash *hash, const char *what, bool ok)
{
	char line[100];

	snprintf(line, sizeof(line), "RSA with %s: %s", EVP_MD_get0_name(hash->md()), what);
	check(line, ok);
}

static EVP_PKEY *key_from(const char *command)
{
	struct blob der = output_of(command);

	return d2i_AutoPrivateKey(NULL, &(const unsigned char *){ der.data }, der.len);
}

static struct blob digest_of(const struct hash *hash)
{
	struct blob digest = { .len = EVP_MD_get_size(hash->md()) };

	MUST(!EVP_Digest(message.data, message.len, digest.data, NULL, hash->md(), NULL));
	return digest;
}

/* libcrypto's v1.5 signature, and the DigestInfo in it. */
static struct blob expected(struct blob *info, const struct hash *hash)
{
	EVP_PKEY_CTX *context = EVP_PKEY_CTX_new(signer, NULL);
	struct blob digest = digest_of(hash), sig;
	size_t len = sizeof(sig.data), info_len = len;

	MUST(EVP_PKEY_sign_init(context) <= 0 || EVP_PKEY_CTX_set_signature_md(context, hash->md()) <= 0 ||
	     EVP_PKEY_sign(context, sig.data, &len, digest.data, digest.len) <= 0 ||
	     EVP_PKEY_verify_recover_init(context) <= 0 ||
	     EVP_PKEY_verify_recover(context, info->data, &info_len, sig.data, len) <= 0);
	EVP_PKEY_CTX_free(context);
	sig.len = len;
	info->len = info_len;
	return sig;
}

static void test_pkcs1(const struct hash *hash)
{
	struct blob info, good = expected(&info, hash), whole, parts, bare;
	bool ok;

	ok = !sign_in(session, &whole, hash->pkcs1, private, message.data, message.len) &&
	     !sign_parts(&parts, hash->pkcs1, private, message.data, message.len) &&
	     !sign_in(session, &bare, CKM_RSA_PKCS, private, info.data, info.len);
	check_hash(hash, "v1.5 signatures are libcrypto's",
		   ok && same(whole, good) && same(parts, good) && same(bare, good));
	ok = !verify(CKM_RSA_PKCS, public, info.data, info.len, good);
	good.data[99] ^= 1;
	check_hash(hash, "and are verified", ok &&
		   verify(hash->pkcs1, public, message.data, message.len, good) == CKR_SIGNATURE_INVALID);
}

static bool signs_pss(struct ck_mechanism *mechanism, const struct hash *hash, struct blob input)
{
	struct blob digest = digest_of(hash), sig = { .len = sizeof(sig.data) };
	EVP_PKEY_CTX *context = EVP_PKEY_CTX_new(signer, NULL);
	bool ok;

	ok = !p11->C_SignInit(session, mechanism, private) &&
	     !p11->C_Sign(session, input.data, input.len, sig.data, &sig.len) &&
	     !p11->C_VerifyInit(session, mechanism, public) &&
	     !p11->C_Verify(session, input.data, input.len, sig.data, sig.len) &&
	     EVP_PKEY_verify_init(context) > 0 &&
	     EVP_PKEY_CTX_set_rsa_padding(context, RSA_PKCS1_PSS_PADDING) > 0 &&
	     EVP_PKEY_CTX_set_signature_md(context, hash->md()) > 0 &&
	     EVP_PKEY_CTX_set_rsa_pss_saltlen(context, digest.len) > 0 &&
	     EVP_PKEY_verify(context, sig.data, sig.len, digest.data, digest.len) == 1;
	EVP_PKEY_CTX_free(context);
	return ok;
}

static void test_pss(const struct hash *hash)
{
	struct ck_rsa_pkcs_pss_params params = { hash->type, hash->mgf, digest_of(hash).len };

	check_hash(hash, "libcrypto verifies PSS", signs_pss(WITH(hash->pss, params), hash, message) &&
		   signs_pss(WITH(CKM_RSA_PKCS_PSS, params), hash, digest_of(hash)));
}

static ck_rv_t begin_pss(ck_mechanism_type_t type, const struct hash *hash, const struct hash *mask,
			 unsigned long salt)
{
	struct ck_rsa_pkcs_pss_params params = { hash->type, mask->mgf, salt };

	return p11->C_SignInit(session, WITH(type, params), private);
}

static ck_rv_t sign_bare(struct blob input)
{
	return sign_in(session, &(struct blob){ }, CKM_RSA_PKCS, private, input.data, input.len);
}

static void test_signing_refusals(void)
{
	const ck_rv_t invalid = CKR_MECHANISM_PARAM_INVALID;
	struct blob info, sig = expected(&info, sha1);

	returns("a DigestInfo of SHA-1", CKR_DATA_INVALID, sign_bare(info));
	returns("a digest without one", CKR_DATA_INVALID, sign_bare(digest_of(sha256)));
	returns("nothing", CKR_DATA_INVALID, sign_bare((struct blob){ }));
	returns("more than a modulus", CKR_DATA_LEN_RANGE, sign_bare((struct blob){ .len = 513 }));
	expected(&info, sha256);
	info.data[info.len++] = 0;
	returns("a DigestInfo and one byte more", CKR_DATA_INVALID, sign_bare(info));
	returns("raw signing", CKR_MECHANISM_INVALID,
		p11->C_SignInit(session, MECHANISM(CKM_RSA_X_509), private));
	returns("ECDSA with an RSA key", CKR_KEY_TYPE_INCONSISTENT,
		p11->C_SignInit(session, MECHANISM(CKM_ECDSA), private));
	returns("signing with a key that decrypts", CKR_KEY_FUNCTION_NOT_PERMITTED,
		p11->C_SignInit(session, MECHANISM(CKM_RSA_PKCS), inbox));
	returns("PSS without parameters", invalid, p11->C_SignInit(session, MECHANISM(sha256->pss), private));
	returns("another salt", invalid, begin_pss(sha256->pss, sha256, sha256, 20));
	returns("another MGF1", invalid, begin_pss(sha256->pss, sha256, sha1, 32));
	returns("another hash than the mechanism's", invalid, begin_pss(hashes[2].pss, sha256, sha256, 32));
	returns("PSS with SHA-1", invalid, begin_pss(CKM_RSA_PKCS_PSS, sha1, sha1, 20));
	MUST(begin_pss(CKM_RSA_PKCS_PSS, sha256, sha256, 32));
	returns("PSS of what is no digest", CKR_DATA_LEN_RANGE,
		p11->C_Sign(session, message.data, message.len, sig.data, &sig.len));
}

static struct blob encrypted(const struct hash *hash)
{
	EVP_PKEY_CTX *context = EVP_PKEY_CTX_new(recipient, NULL);
	struct blob out;
	size_t len = sizeof(out.data);

	MUST(EVP_PKEY_encrypt_init(context) <= 0 ||
	     EVP_PKEY_CTX_set_rsa_padding(context, RSA_PKCS1_OAEP_PADDING) <= 0 ||
	     EVP_PKEY_CTX_set_rsa_oaep_md(context, hash->md()) <= 0 ||
	     EVP_PKEY_encrypt(context, out.data, &len, message.data, message.len) <= 0);
	EVP_PKEY_CTX_free(context);
	out.len = len;
	return out;
}

static ck_rv_t begin_oaep(ck_object_handle_t key, const struct hash *hash, const struct hash *mask,
			  char *label)
{
	struct ck_rsa_pkcs_oaep_params params = {
		hash->type, mask->mgf, CKZ_DATA_SPECIFIED, label, strlen(label)
	};

	return p11->C_DecryptInit(session, WITH(CKM_RSA_PKCS_OAEP, params), key);
}

static ck_rv_t decrypt(struct blob *out, const struct hash *hash, struct blob in)
{
	out->len = sizeof(out->data);
	return begin_oaep(inbox, hash, hash, "") ?:
	       p11->C_Decrypt(session, in.data, in.len, out->data, &out->len);
}

static void test_decrypting(void)
{
	struct blob in = encrypted(sha256), out, large = { .len = in.len };

	MUST(begin_oaep(inbox, sha256, sha256, ""));
	returns("a second decryption", CKR_OPERATION_ACTIVE, begin_oaep(inbox, sha256, sha256, ""));
	check("it tells how long a message may be",
	      !p11->C_Decrypt(session, in.data, in.len, NULL, &out.len) && out.len == 190);
	out.len = 1;
	returns("too little room", CKR_BUFFER_TOO_SMALL,
		p11->C_Decrypt(session, in.data, in.len, out.data, &out.len));
	check("and then just enough",
	      !p11->C_Decrypt(session, in.data, in.len, out.data, &out.len) && same(out, message));
	returns("which ends it", CKR_OPERATION_NOT_INITIALIZED,
		p11->C_Decrypt(session, in.data, in.len, out.data, &out.len));

	memset(large.data, 0xff, large.len);
	returns("a ciphertext of another hash", CKR_ENCRYPTED_DATA_INVALID, decrypt(&out, sha1, in));
	returns("one above the modulus", CKR_ENCRYPTED_DATA_INVALID, decrypt(&out, sha256, large));
	in.len--;
	returns("one that is cut short", CKR_ENCRYPTED_DATA_INVALID, decrypt(&out, sha256, in));
	returns("a label", CKR_MECHANISM_PARAM_INVALID, begin_oaep(inbox, sha256, sha256, "label"));
	returns("OAEP with another MGF1", CKR_MECHANISM_PARAM_INVALID, begin_oaep(inbox, sha256, sha1, ""));
	returns("decrypting with a key that signs", CKR_KEY_FUNCTION_NOT_PERMITTED,
		begin_oaep(private, sha256, sha256, ""));
	returns("v1.5 decryption", CKR_MECHANISM_INVALID,
		p11->C_DecryptInit(session, MECHANISM(CKM_RSA_PKCS), inbox));
	returns("raw decryption", CKR_MECHANISM_INVALID,
		p11->C_DecryptInit(session, MECHANISM(CKM_RSA_X_509), inbox));
}

static void test_objects(void)
{
	struct blob id = output_of("openssl sha1 -binary $IN/rsa.der");
	struct blob n = value_of(private, CKA_MODULUS), info, sig = expected(&info, sha256);
	EVP_PKEY *described = public_key(public);
	struct ck_mechanism_info about;
	ck_object_handle_t peer;

	check("an RSA key has its attributes", described && EVP_PKEY_eq(described, signer) == 1 &&
	      has(private, TEMPLATE(NUMBER(CKA_KEY_TYPE, CKK_RSA), NUMBER(CKA_MODULUS_BITS, 3072),
				    { CKA_PUBLIC_EXPONENT, "\1\0\1", 3 }, BLOB(CKA_ID, id),
				    FLAG(CKA_SIGN, true), FLAG(CKA_DECRYPT, false))) &&
	      has(inbox, TEMPLATE(FLAG(CKA_SIGN, false), FLAG(CKA_DECRYPT, true),
				  NUMBER(CKA_ALLOWED_MECHANISMS, CKM_RSA_PKCS_OAEP))));
	returns("but for its primes", CKR_ATTRIBUTE_SENSITIVE,
		p11->C_GetAttributeValue(session, private, TEMPLATE({ CKA_PRIME_1, NULL, 0 })));
	check("CKM_RSA_PKCS is for signatures alone", !p11->C_GetMechanismInfo(0, CKM_RSA_PKCS, &about) &&
	      about.flags == (CKF_SIGN | CKF_VERIFY) && about.min_key_size == 2048 &&
	      about.max_key_size == 4096);

#define IMPORT(modulus)									\
	p11->C_CreateObject(session, TEMPLATE(NUMBER(CKA_CLASS, CKO_PUBLIC_KEY),	\
					      NUMBER(CKA_KEY_TYPE, CKK_RSA), BLOB(CKA_MODULUS, modulus), \
					      { CKA_PUBLIC_EXPONENT, "\0\1\0\1", 4 }), &peer)
	check("its numbers make a session's public key",
	      !IMPORT(n) && !verify(CKM_RSA_PKCS, peer, info.data, info.len, sig) &&
	      !p11->C_DestroyObject(session, peer));
	n.len = 128;
	returns("but not at another size", CKR_ATTRIBUTE_VALUE_INVALID, IMPORT(n));
	EVP_PKEY_free(described);
}

void test_rsa(void)
{
	struct blob out;

	signer = key_from("openssl pkey -in $IN/rsa.key -outform DER");
	recipient = key_from("openssl pkey -in $IN/inbox.key -outform DER");
	private = find(CKO_PRIVATE_KEY, "rsa");
	public = find(CKO_PUBLIC_KEY, "rsa");
	inbox = find(CKO_PRIVATE_KEY, "inbox");

	test_objects();
	for (const struct hash *hash = hashes; hash < hashes + COUNT(hashes); hash++) {
		check_hash(hash, "OAEP decrypts", !decrypt(&out, hash, encrypted(hash)) && same(out, message));
		if (hash == sha1)
			continue;
		test_pkcs1(hash);
		test_pss(hash);
	}
	test_signing_refusals();
	test_decrypting();
	EVP_PKEY_free(signer);
	EVP_PKEY_free(recipient);
}
