// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* What the keyctl command cannot do to an RSA key: damage it, and offer too little room. */
#include "api/keys/use.h"
#include "api/rsa/key.h"
#include "kunit/harness.h"
#include "kunit/rsa_key.h"

#define LEN		256
#define DIGEST_LEN	32

static struct ecc_key *load(struct kunit *test, u8 use)
{
	struct ecc_neon_key_header header = {
		.version = ECC_NEON_VERSION, .kind = ECC_NEON_KIND_DER, .use = use,
	};
	struct ecc_key *key;
	struct buf *payload;

	if (__is_defined(ECC_WITHOUT_RSA) || !IS_ENABLED(CONFIG_CRYPTO_SHA256))
		kunit_skip(test, "not in this build and kernel");
	memcpy(header.magic, ECC_NEON_MAGIC, sizeof(header.magic));
	payload = join(test, copied(test, &header, sizeof(header)), unhex(test, RSA_TEST_KEY));
	key = ecc_key_load(NULL, use, payload->data, payload->len);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, key);
	test->priv = key;
	return key;
}

static void put_key(struct kunit *test)
{
	ecc_key_put(test->priv);
}

static struct ecc_der bytes(const struct buf *buf)
{
	return (struct ecc_der){ buf->data, buf->len };
}

static int sign(struct ecc_key *key, struct buf *out, const struct buf *in)
{
	const struct ecc_signing how = { .scheme = key->type->signer->schemes, .hash = "sha256" };
	const struct ecc_handle handle = { .key = key };

	return ecc_use_sign(&handle, &how, out->data, out->len, bytes(in));
}

static int encrypt(struct ecc_key *key, struct buf *out, const struct buf *in)
{
	return key->type->cipher->encrypt(key, NULL, out->data, out->len, bytes(in));
}

static int decrypt(struct ecc_key *key, struct buf *out, const struct buf *in)
{
	return key->type->cipher->decrypt(key, NULL, out->data, out->len, bytes(in));
}

typedef int operation(struct ecc_key *key, struct buf *out, const struct buf *in);

/* @op must return @expected, and write nothing if that is an error. */
static void expect(struct kunit *test, int expected, operation *op, size_t room, const struct buf *in)
{
	struct buf *out = filled(test, UNTOUCHED, room);

	KUNIT_EXPECT_EQ(test, op(test->priv, out, in), expected);
	KUNIT_EXPECT_EQ(test, !memchr_inv(out->data, UNTOUCHED, room), expected < 0);
}

static struct buf *ciphertext(struct kunit *test)
{
	struct buf *out = filled(test, 0, LEN);

	KUNIT_ASSERT_EQ(test, encrypt(test->priv, out, pattern(test, 1, DIGEST_LEN)), LEN);
	return out;
}

/* Flip a bit of each half's exponent, and of what joins the halves. */
static void plant_faults(struct kunit *test, operation *op, const struct buf *in, int len)
{
	struct rsa_private *priv = &ecc_rsa_key(test->priv)->priv;
	u32 *const words[] = { priv->exponent[0], priv->exponent[1], priv->qinv };
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(words); i++) {
		words[i][7] ^= BIT(3);
		expect(test, -EIO, op, LEN, in);
		words[i][7] ^= BIT(3);
	}
	expect(test, len, op, LEN, in);
}

static void faulty_signature_is_withheld(struct kunit *test)
{
	struct ecc_key *key = load(test, ECC_NEON_USE_SIGN);

	plant_faults(test, sign, pattern(test, 1, DIGEST_LEN), LEN);
	KUNIT_EXPECT_EQ(test, (int)atomic64_read(&key->refusals), 3);
	KUNIT_EXPECT_EQ(test, (int)atomic64_read(&key->uses), 1);
}

static void faulty_message_is_withheld(struct kunit *test)
{
	load(test, ECC_NEON_USE_DECRYPT);
	plant_faults(test, decrypt, ciphertext(test), DIGEST_LEN);
}

static void short_output_is_left_alone(struct kunit *test)
{
	load(test, ECC_NEON_USE_SIGN);
	expect(test, -EOVERFLOW, sign, LEN - 1, pattern(test, 1, DIGEST_LEN));
	expect(test, -EOVERFLOW, encrypt, LEN - 1, pattern(test, 1, DIGEST_LEN));
	expect(test, -EOVERFLOW, decrypt, DIGEST_LEN - 1, ciphertext(test));
	expect(test, DIGEST_LEN, decrypt, DIGEST_LEN, ciphertext(test));
}

static struct kunit_case cases[] = {
	KUNIT_CASE(faulty_signature_is_withheld),
	KUNIT_CASE(faulty_message_is_withheld),
	KUNIT_CASE(short_output_is_left_alone),
	{}
};

static struct kunit_suite rsa_suite = {
	.name = "ecc_neon_rsa",
	.test_cases = cases,
	.exit = put_key,
};

kunit_test_suites(&rsa_suite);
