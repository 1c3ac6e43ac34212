// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The schemes of api/rsa/padding.c over the primitives, against libcrypto. */
#include "api/rsa/padding.h"

#include <openssl/err.h>
#include <openssl/rsa.h>

#include "test/user/rsa/cases.h"

static const char *const hashes[] = { "sha256", "sha512", "sha224", "sha384", "sha1" };

static struct ecc_rsa_padding pad;
static struct loaded ours;

static const EVP_MD *start_padding(const struct subject *s, unsigned int hash)
{
	pad = (struct ecc_rsa_padding){ .hash = ecc_rsa_hash_find(hashes[hash]), .len = s->len };
	must(!ecc_digest_open(&pad.digest, hashes[hash]));
	return EVP_get_digestbyname(hashes[hash]);
}

static EVP_PKEY_CTX *context(EVP_PKEY *key, int (*init)(EVP_PKEY_CTX *ctx), int padding)
{
	const EVP_MD *md = EVP_get_digestbyname(pad.hash->name);
	static EVP_PKEY_CTX *ctx;

	EVP_PKEY_CTX_free(ctx);
	ctx = EVP_PKEY_CTX_new(key, NULL);
	must(init(ctx) == 1 && EVP_PKEY_CTX_set_rsa_padding(ctx, padding) == 1);
	must((padding == RSA_PKCS1_OAEP_PADDING ? EVP_PKEY_CTX_set_rsa_oaep_md(ctx, md) :
						   EVP_PKEY_CTX_set_signature_md(ctx, md)) == 1);
	return ctx;
}

static void expect_signatures(const struct subject *s, EVP_PKEY *key)
{
	u8 *digest = random_seed(), *em = buffer(s->len), *sig = buffer(s->len);
	size_t len = s->len, digest_len = pad.hash->len;

	ecc_rsa_pad_v15(&pad, em, digest);
	expect(!rsa_private_op(&ours.key, &ours.pub, em, em, random_seed()));
	must(EVP_PKEY_sign(context(key, EVP_PKEY_sign_init, RSA_PKCS1_PADDING), sig, &len, digest,
			   digest_len) == 1);
	expect_bytes(em, sig, s->len);

	expect(!ecc_rsa_pad_pss(&pad, em, digest, random_seed()));
	expect(!rsa_private_op(&ours.key, &ours.pub, em, em, random_seed()));
	expect(EVP_PKEY_verify(context(key, EVP_PKEY_verify_init, RSA_PKCS1_PSS_PADDING), em, len,
			       digest, digest_len) == 1);
	must(EVP_PKEY_sign(context(key, EVP_PKEY_sign_init, RSA_PKCS1_PSS_PADDING), sig, &len, digest,
			   digest_len) == 1);
	expect(!rsa_public_op(&ours.pub, em, sig) && !ecc_rsa_check_pss_var(&pad, em, digest));
}

static void expect_ciphertexts(const struct subject *s, EVP_PKEY *key)
{
	struct ecc_der message = { random_seed(), random_below(s->len - 2 * pad.hash->len - 1) };
	u8 *em = buffer(s->len), *out = buffer(s->len);
	size_t len = s->len;

	expect(!ecc_rsa_pad_oaep(&pad, em, message, random_seed()) && !rsa_public_op(&ours.pub, em, em));
	expect(EVP_PKEY_decrypt(context(key, EVP_PKEY_decrypt_init, RSA_PKCS1_OAEP_PADDING), out, &len,
				em, s->len) == 1);
	expect(len == message.len && !memcmp(out, message.data, len));

	len = s->len;
	must(EVP_PKEY_encrypt(context(key, EVP_PKEY_encrypt_init, RSA_PKCS1_OAEP_PADDING), em, &len,
			      message.data, message.len) == 1);
	expect(!rsa_private_op(&ours.key, &ours.pub, em, em, random_seed()));
	expect(ecc_rsa_unpad_oaep(&pad, em) == (int)message.len);
	expect_bytes(em + s->len - message.len, message.data, message.len);
}

/* By turns, a random key and one of crafted limbs. */
static void test_schemes(const struct subject *s, unsigned int i)
{
	struct rsa_numbers numbers = rsa_numbers((i + engine.bits / 1024) % 2, num(65537));
	EVP_PKEY *key = rsa_evp_key(&numbers);

	must(!load(&ours, &numbers));
	start_padding(s, i % 4);
	expect_signatures(s, key);
	expect_ciphertexts(s, key);
	EVP_PKEY_free(key);
}

/* The rest need no key, and so run only with the portable back end. */
static int block_count(const struct subject *s)
{
	return s->impl->level == ECC_GENERIC ? 4 * s->len : 0;
}

/* An honest block with one byte changed before it is masked. */
static void test_oaep_blocks(const struct subject *s, unsigned int i)
{
	const EVP_MD *md = start_padding(s, i % ARRAY_SIZE(hashes));
	size_t room = s->len - 2 * pad.hash->len - 2;
	size_t lens[] = { 0, room, random_below(room) }, len = lens[i % ARRAY_SIZE(lens)];
	size_t places[] = { 0, s->len - len - 1, random_below(s->len) };
	u8 *em = oaep_block(md, s->len, len, places[random_below(3)], random_below(4));
	u8 *out = buffer(s->len);
	int want = RSA_padding_check_PKCS1_OAEP_mgf1(out, s->len, em, s->len, s->len, NULL, 0, md, md);

	ERR_clear_error();
	if (expect(ecc_rsa_unpad_oaep(&pad, em) == (want < 0 ? -EBADMSG : want)) && want > 0)
		expect_bytes(em + s->len - want, out, want);
	expect(ecc_rsa_pad_oaep(&pad, em, (struct ecc_der){ out, room + 1 }, out) == -EMSGSIZE);
}

/* Any length of salt passes, and no changed bit does. */
static void test_pss_blocks(const struct subject *s, unsigned int i)
{
	const EVP_MD *md = start_padding(s, i % 4);
	int room = s->len - pad.hash->len - 2, lens[] = { 0, room, random_below(room) };
	size_t places[] = { 0, s->len - 1, random_below(s->len) };
	u8 *digest = random_seed(), *em = buffer(s->len), *copy = buffer(s->len);
	RSA *size = RSA_new();

	must(RSA_set0_key(size, BN_dup(num_pow2(engine.bits - 1)), BN_dup(num(3)), NULL));
	must(RSA_padding_add_PKCS1_PSS(size, em, digest, md, lens[i % ARRAY_SIZE(lens)]));
	RSA_free(size);
	expect(!ecc_rsa_check_pss_var(&pad, memcpy(copy, em, s->len), digest));
	(random_below(4) ? em + places[random_below(3)] : digest)[0] ^= BIT(random_below(8));
	expect(ecc_rsa_check_pss_var(&pad, em, digest) == -EKEYREJECTED);
}

const struct test_case padding_cases[] = {
	{ "v1.5, PSS and OAEP with libcrypto", ANY_RSA, test_schemes, 2100 },
	{ "OAEP blocks", ANY_RSA, test_oaep_blocks, 200000, block_count },
	{ "PSS blocks", ANY_RSA, test_pss_blocks, 200000, block_count },
	{ }
};
