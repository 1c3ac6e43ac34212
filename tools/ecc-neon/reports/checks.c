// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <errno.h>
#include <openssl/obj_mac.h>
#include <openssl/rsa.h>
#include <openssl/sha.h>
#include <string.h>

#include "tools/ecc-neon/reports/answers.h"
#include "tools/ecc-neon/reports/checks.h"
#include "tools/lib/base/text.h"
#include "tools/lib/key/advice.h"
#include "tools/lib/key/module.h"
#include "tools/lib/key/rsa.h"
#include "tools/lib/key/stage.h"

#define KEY_NAME	"ecc-neon test key"
#define MESSAGE_LEN	(sizeof(ANSWER_MESSAGE) - 1)

struct bytes {
	uint8_t at[5 * ECN_MAX_RSA_LEN];	/* the longest is an RSA private key */
	size_t len;
};

static struct bytes from_hex(const char *hex)
{
	struct bytes bytes;

	bytes.len = hex_decode(bytes.at, sizeof(bytes.at), hex);
	return bytes;
}

/* @len is what an operation returned. */
static int expect(const char *what, const void *got, int len, const void *wanted, size_t wanted_len)
{
	if (len < 0)
		return keyring_refused(len, "test %s", what);
	if ((size_t)len != wanted_len || memcmp(got, wanted, len))
		return fail("%s gave the wrong answer", what);
	return 0;
}

static int expect_status(const char *what, int got, int wanted)
{
	if (got == wanted)
		return 0;
	return fail("%s was %s", what, got >= 0 ? "accepted" : "not answered as it should be");
}

int stage_test_key(struct ecn_key *key, const struct ecn_type *curve, enum ecn_use use)
{
	struct bytes secret = from_hex(answer_for(curve)->secret);
	struct bytes point = from_hex(answer_for(curve)->point);
	struct key_order order = {
		.name = KEY_NAME, .type = curve, .use = use,
		.kind = ECC_NEON_KIND_PRIVATE, .body = secret.at, .len = secret.len,
	};

	if (key_stage(key, &order))
		return -1;
	errno = 0;
	return expect("the public key", key->point, ecn_point_len(curve), point.at, point.len);
}

int test_ecdh(const struct ecn_type *curve)
{
	struct bytes peer = from_hex(answer_for(curve)->peer);
	struct bytes shared = from_hex(answer_for(curve)->shared);
	uint8_t out[ECN_MAX_FIELD_LEN];
	struct ecn_key key;

	if (stage_test_key(&key, curve, ECN_USE_DERIVE) ||
	    expect("ECDH", out, ecn_key_derive(&key, out, peer.at), shared.at, shared.len))
		return -1;

	/* Off the curve; or of order 2, on a Montgomery curve. */
	if (curve->family == ECN_MONTGOMERY)
		memset(peer.at, 0, peer.len);
	else
		peer.at[peer.len - 1] ^= 1;
	return expect_status("an invalid peer", ecn_key_derive(&key, out, peer.at), -EINVAL);
}

int test_ecdsa(const struct ecn_type *curve)
{
	struct bytes known = from_hex(answer_for(curve)->signature);
	uint8_t digest[SHA256_DIGEST_LENGTH], sig[ECN_MAX_SIG_LEN];
	enum ecn_sig_format format;
	struct ecn_key key;
	int len;

	SHA256((const uint8_t *)ANSWER_MESSAGE, MESSAGE_LEN, digest);
	if (stage_test_key(&key, curve, ECN_USE_SIGN))
		return errno == ENOPKG ? TEST_SKIPPED : -1;
	if (ecn_key_verify(&key, ECN_SIG_DER, known.at, known.len, digest, sizeof(digest)))
		return fail("OpenSSL's signature was rejected");

	/* Signatures are random, so the verifier that has just been proved checks them. */
	for (format = ECN_SIG_DER; format <= ECN_SIG_P1363; format++) {
		len = ecn_key_sign(&key, format, sig, digest, sizeof(digest));
		if (len < 0)
			return keyring_refused(len, "test signing");
		if (ecn_key_verify(&key, format, sig, len, digest, sizeof(digest)))
			return fail("the module's own signature was rejected");
	}

	digest[0] ^= 0x80;
	return expect_status("a wrong signature",
			     ecn_key_verify(&key, ECN_SIG_DER, known.at, known.len, digest,
					    sizeof(digest)), -EKEYREJECTED);
}

int test_eddsa(const struct ecn_type *curve)
{
	struct bytes known = from_hex(answer_for(curve)->signature);
	uint8_t message[] = ANSWER_MESSAGE, sig[ECN_MAX_SIG_LEN];
	struct ecn_key key;

	if (stage_test_key(&key, curve, ECN_USE_SIGN))
		return errno == ENOPKG ? TEST_SKIPPED : -1;
	if (expect("signing", sig, ecn_key_sign(&key, ECN_SIG_P1363, sig, message, MESSAGE_LEN),
		   known.at, known.len))
		return -1;
	if (ecn_key_verify(&key, ECN_SIG_P1363, known.at, known.len, message, MESSAGE_LEN))
		return fail("OpenSSL's signature was rejected");

	message[0] ^= 0x80;
	return expect_status("a wrong signature",
			     ecn_key_verify(&key, ECN_SIG_P1363, known.at, known.len, message,
					    MESSAGE_LEN), -EKEYREJECTED);
}

static bool would_wait(void)
{
	return !entropy_ready() && fail("encryption would wait for entropy");
}

/* @result is what an operation returned. */
static bool lacks_algorithm(int result)
{
	return result == -ENOPKG && key_refused(KEY_NAME, result);
}

static bool openssl_takes_pss(const struct ecn_key *key, const uint8_t *sig, size_t len,
			      const uint8_t digest[SHA256_DIGEST_LENGTH])
{
	EVP_PKEY *pkey = rsa_public_to_pkey(key);
	EVP_PKEY_CTX *ctx = pkey ? EVP_PKEY_CTX_new_from_pkey(NULL, pkey, NULL) : NULL;
	bool ok;

	ok = ctx && EVP_PKEY_verify_init(ctx) > 0 &&
	     EVP_PKEY_CTX_set_rsa_padding(ctx, RSA_PKCS1_PSS_PADDING) > 0 &&
	     EVP_PKEY_CTX_set_signature_md(ctx, EVP_sha256()) > 0 &&
	     EVP_PKEY_CTX_set_rsa_pss_saltlen(ctx, RSA_PSS_SALTLEN_DIGEST) > 0 &&
	     EVP_PKEY_verify(ctx, sig, len, digest, SHA256_DIGEST_LENGTH) > 0;
	EVP_PKEY_CTX_free(ctx);
	EVP_PKEY_free(pkey);
	return ok;
}

static int test_rsa_signature(const struct ecn_type *type, enum ecn_padding padding)
{
	struct bytes known = from_hex(answer_for(type)->signature);
	uint8_t digest[SHA256_DIGEST_LENGTH], sig[ECN_MAX_RSA_LEN];
	struct ecn_key key;
	int len;

	SHA256((const uint8_t *)ANSWER_MESSAGE, MESSAGE_LEN, digest);
	if (stage_test_key(&key, type, ECN_USE_SIGN))
		return -1;
	len = ecn_rsa_sign(&key, padding, NID_sha256, sig, digest, sizeof(digest));
	if (lacks_algorithm(len))
		return TEST_SKIPPED;
	if (len < 0)
		return keyring_refused(len, "test signing");
	if (padding == ECN_PAD_PKCS1 && expect("signing", sig, len, known.at, known.len))
		return -1;
	/* PSS is random, so libcrypto checks it. */
	if (padding == ECN_PAD_PSS && !openssl_takes_pss(&key, sig, len, digest))
		return fail("OpenSSL rejected the module's signature");
	if (ecn_rsa_verify(&key, padding, NID_sha256, sig, len, digest, sizeof(digest)))
		return fail("a good signature was rejected");

	digest[0] ^= 0x80;
	return expect_status("a wrong signature",
			     ecn_rsa_verify(&key, padding, NID_sha256, sig, len, digest,
					    sizeof(digest)), -EKEYREJECTED);
}

int test_pkcs1(const struct ecn_type *type)
{
	return test_rsa_signature(type, ECN_PAD_PKCS1);
}

int test_pss(const struct ecn_type *type)
{
	return test_rsa_signature(type, ECN_PAD_PSS);
}

int test_oaep(const struct ecn_type *type)
{
	struct bytes known = from_hex(answer_for(type)->ciphertext);
	uint8_t sealed[ECN_MAX_RSA_LEN], out[ECN_MAX_RSA_LEN];
	struct ecn_key key;
	int len;

	if (stage_test_key(&key, type, ECN_USE_DECRYPT))
		return -1;
	len = ecn_rsa_decrypt(&key, NID_sha256, out, known.at, known.len);
	if (lacks_algorithm(len))
		return TEST_SKIPPED;
	if (expect("decryption", out, len, ANSWER_MESSAGE, MESSAGE_LEN))
		return -1;

	known.at[known.len - 1] ^= 1;
	if (expect_status("a changed ciphertext",
			  ecn_rsa_decrypt(&key, NID_sha256, out, known.at, known.len), -EBADMSG))
		return -1;

	if (would_wait())
		return TEST_SKIPPED;
	len = ecn_rsa_encrypt(&key, NID_sha256, sealed, (const uint8_t *)ANSWER_MESSAGE, MESSAGE_LEN);
	return expect("encryption", out,
		      len < 0 ? len : ecn_rsa_decrypt(&key, NID_sha256, out, sealed, len),
		      ANSWER_MESSAGE, MESSAGE_LEN);
}

int test_kem(const struct ecn_type *type)
{
	struct bytes known = from_hex(answer_for(type)->ciphertext);
	struct bytes shared = from_hex(answer_for(type)->shared);
	uint8_t made[ECN_MAX_ENC_LEN + ECN_MAX_KEM_SECRET_LEN], out[ECN_MAX_KEM_SECRET_LEN];
	struct ecn_key key;
	int len;

	if (stage_test_key(&key, type, ECN_USE_DERIVE) ||
	    expect("decapsulation", out, ecn_key_decapsulate(&key, out, known.at), shared.at, shared.len))
		return -1;

	known.at[0] ^= 1;
	if (ecn_key_decapsulate(&key, out, known.at) != (int)shared.len || !memcmp(out, shared.at, shared.len))
		return fail("a changed encapsulation did not give another secret");

	if (would_wait())
		return TEST_SKIPPED;
	len = ecn_key_encapsulate(&key, made);
	return expect("encapsulation", out, len < 0 ? len : ecn_key_decapsulate(&key, out, made),
		      made + ecn_enc_len(type), shared.len);
}

int test_hpke(const struct ecn_type *curve)
{
	struct bytes known = from_hex(answer_for(curve)->ciphertext);
	uint8_t sealed[HPKE_MAX_LEN], out[HPKE_MAX_LEN];
	struct ecn_key key;
	int len;

	if (stage_test_key(&key, curve, ECN_USE_DECRYPT))
		return errno == ENOPKG || errno == EOPNOTSUPP ? TEST_SKIPPED : -1;
	len = ecn_key_decrypt(&key, out, known.at, known.len);
	if (lacks_algorithm(len))
		return TEST_SKIPPED;
	if (expect("decryption", out, len, ANSWER_MESSAGE, MESSAGE_LEN))
		return -1;

	known.at[known.len - 1] ^= 1;
	if (expect_status("a changed ciphertext", ecn_key_decrypt(&key, out, known.at, known.len),
			  -EBADMSG))
		return -1;

	if (would_wait())
		return TEST_SKIPPED;
	len = ecn_key_encrypt(&key, sealed, (const uint8_t *)ANSWER_MESSAGE, MESSAGE_LEN);
	return expect("encryption", out, len < 0 ? len : ecn_key_decrypt(&key, out, sealed, len),
		      ANSWER_MESSAGE, MESSAGE_LEN);
}
