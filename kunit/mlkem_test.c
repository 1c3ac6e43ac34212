// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The post-quantum types: known answers, their drivers, and what keyctl cannot ask of them. */
#include "api/hpke/hpke.h"
#include "api/keys/registry.h"
#include "api/keys/use.h"
#include "compat/crypto.h"
#include "kunit/harness.h"

#define SECRET_LEN	32
#define EXPORT_LEN	40

/*
 * The seed is pattern(1).  The encapsulation is pattern(2), which ML-KEM rejects implicitly,
 * and then a hybrid's own point.
 */
static const struct kem_vector {
	const char *name;
	unsigned int point_len;
	const char *folded;	/* the public key's pieces of 32 bytes, added by XOR */
	const char *secret;	/* of that encapsulation */
	const char *sealed;	/* what follows it for the message pattern(0x20, 17) */
	const char *exported;	/* by export_request */
} vectors[] = {
#include "kunit/mlkem_vectors.h"
};

/* HKDF-SHA256 and no AEAD; the info "i" and the context "c". */
static const char export_request[] = "01010001ffff00010000000100286963";

struct kem_case {
	struct fixture f;
	struct ec_curve named;
	const struct kem_vector *vector;
	struct ecc_type *type;
	struct ecc_handle handle;
	struct buf *seed, *public, *enc;
};

static struct ecc_der bytes(const struct buf *buf)
{
	return (struct ecc_der){ buf->data, buf->len };
}

static bool begins(const struct buf *buf, const struct buf *start)
{
	return ecc_der_starts_with(bytes(buf), bytes(start));
}

static struct ecc_type *find_type(const char *name)
{
	struct ecc_type *type;

	ecc_types_lock();
	type = ecc_type_find(name);
	ecc_types_unlock();
	return type;
}

static void release(struct kem_case *c)
{
	drive_close(&c->f.drive);
	ecc_key_put(c->handle.key);
	c->handle.key = NULL;
}

static void load(struct kem_case *c, u8 use)
{
	const struct ecc_payload payload = {
		.type = c->type, .kind = ECC_NEON_KIND_PRIVATE, .use = use, .secret = bytes(c->seed),
	};
	struct ecc_key *key = ecc_key_make(&payload);
	unsigned int point_len = c->vector->point_len;
	struct kunit *test = c->f.test;

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, key);
	c->handle.key = key;
	c->public = filled(test, 0, c->type->public_len);
	ASSERT_OK(&c->f, c->type->ops->export_public(key, c->public->data, NULL));
	c->enc = join(test, pattern(test, 2, c->type->kem_len - point_len),
		      copied(test, c->public->data + c->public->len - point_len, point_len));
}

static void on_each_type(struct kunit *test, u8 use, void (*body)(struct kem_case *c))
{
	struct kem_case *c = kunit_kzalloc(test, sizeof(*c), GFP_KERNEL);

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, c);
	if (__is_defined(ECC_WITHOUT_MLKEM) ||
	    (__is_defined(ECC_WITHOUT_HPKE) && use == ECC_NEON_USE_DECRYPT))
		kunit_skip(test, "not in this build");
	test->priv = c;
	for (c->vector = vectors; c->vector < vectors + ARRAY_SIZE(vectors); c->vector++) {
		c->named.name = c->vector->name;
		c->f = (struct fixture){ .test = test, .curve = &c->named };
		c->type = find_type(c->vector->name);
		KUNIT_ASSERT_NOT_ERR_OR_NULL(test, c->type);
		c->seed = pattern(test, 1, c->type->private_len);
		load(c, use);
		body(c);
		release(c);
	}
}

#define TYPE_CASE(name, use)					\
	static void name##_on(struct kem_case *c);		\
	static void name(struct kunit *test)			\
	{							\
		on_each_type(test, use, name##_on);		\
	}							\
	static void name##_on(struct kem_case *c)

TYPE_CASE(known_public_key_and_secret, ECC_NEON_USE_DERIVE)
{
	struct kunit *test = c->f.test;
	struct buf *folded = filled(test, 0, SECRET_LEN);
	unsigned int i;

	for (i = 0; i < c->public->len; i++)
		folded->data[i % SECRET_LEN] ^= c->public->data[i];
	EXPECT_THAT(&c->f, begins(folded, unhex(test, c->vector->folded)));

	/* In place. */
	EXPECT_RESULT(&c->f, SECRET_LEN,
		      ecc_use_decapsulate(&c->handle, c->enc->data, SECRET_LEN, bytes(c->enc)));
	EXPECT_THAT(&c->f, begins(c->enc, unhex(test, c->vector->secret)));
}

TYPE_CASE(encapsulation_needs_exactly_its_room, ECC_NEON_USE_DERIVE)
{
	struct buf *made = filled(c->f.test, UNTOUCHED, c->enc->len + SECRET_LEN);
	struct buf *secret = filled(c->f.test, UNTOUCHED, SECRET_LEN);
	const struct ecc_der enc = { made->data, c->enc->len };
	struct fixture *f = &c->f;

	EXPECT_RESULT(f, -EOVERFLOW, ecc_use_encapsulate(c->handle.key, made->data, made->len - 1));
	EXPECT_THAT(f, !memchr_inv(made->data, UNTOUCHED, made->len));
	EXPECT_RESULT(f, made->len, ecc_use_encapsulate(c->handle.key, made->data, made->len));

	EXPECT_RESULT(f, -EOVERFLOW, ecc_use_decapsulate(&c->handle, secret->data, SECRET_LEN - 1, enc));
	EXPECT_THAT(f, !memchr_inv(secret->data, UNTOUCHED, SECRET_LEN));
	EXPECT_RESULT(f, SECRET_LEN, ecc_use_decapsulate(&c->handle, secret->data, SECRET_LEN, enc));
	EXPECT_THAT(f, !memcmp(secret->data, made->data + enc.len, SECRET_LEN));
}

TYPE_CASE(known_export, ECC_NEON_USE_DECRYPT)
{
	struct kunit *test = c->f.test;
	struct buf *text = join(test, unhex(test, export_request), c->enc);

	if (!__is_defined(ECC_SHA256_LIB) &&
	    !(IS_ENABLED(CONFIG_CRYPTO_HMAC) && IS_ENABLED(CONFIG_CRYPTO_SHA256)))
		kunit_skip(test, "this kernel has no HMAC-SHA-256");
	EXPECT_RESULT(&c->f, -EOVERFLOW,
		      ecc_use_decrypt(&c->handle, ECC_HPKE_REQUEST, text->data, EXPORT_LEN - 1, bytes(text)));
	EXPECT_RESULT(&c->f, EXPORT_LEN,
		      ecc_use_decrypt(&c->handle, ECC_HPKE_REQUEST, text->data, EXPORT_LEN, bytes(text)));
	EXPECT_THAT(&c->f, begins(text, unhex(test, c->vector->exported)));
}

TYPE_CASE(driver_opens_and_seals, ECC_NEON_USE_DECRYPT)
{
	struct kunit *test = c->f.test;
	struct buf *sealed = join(test, c->enc, unhex(test, c->vector->sealed));
	struct buf *message = pattern(test, 0x20, 17);
	struct fixture *f = &c->f;

	if (!ECC_HAS_AKCIPHER || !ECC_HAS_GCM)
		kunit_skip(test, "this kernel has no akcipher or no GCM");
	ASSERT_OK(f, open_driver(f, ECC_TEST_OPEN_AKCIPHER, ECC_HPKE_PREFIX));
	EXPECT_RESULT(f, -EINVAL, call(f, ECC_TEST_SET_PRIV_KEY, resized(test, c->seed, 31), 0));
	ASSERT_OK(f, call(f, ECC_TEST_SET_PRIV_KEY, c->seed, 0));
	EXPECT_OUTPUT(f, ECC_TEST_DECRYPT, sealed, 40, message);
	EXPECT_REFUSAL(f, ECC_TEST_DECRYPT, flipped(test, sealed, 0), 40, -EBADMSG);

	ASSERT_OK(f, call(f, ECC_TEST_SET_PUB_KEY, c->public, 0));
	ASSERT_OK(f, call(f, ECC_TEST_ENCRYPT, message, sealed->len));
	sealed = f->out;
	EXPECT_REFUSAL(f, ECC_TEST_DECRYPT, sealed, 40, -EINVAL);
	ASSERT_OK(f, call(f, ECC_TEST_SET_PRIV_KEY, c->seed, 0));
	EXPECT_OUTPUT(f, ECC_TEST_DECRYPT, sealed, 40, message);
}

/* The first byte of the key that P-256 takes from four that are filled with these, or an error. */
static int chosen(struct kunit *test, const char *fillers)
{
	struct buf *candidates = filled(test, 0, 4 * 32);
	const struct ecc_payload payload = {
		.type = find_type("nist-p256"), .kind = ECC_NEON_KIND_PRIVATE, .defer_public = true,
		.dialect = ECC_CANDIDATES, .secret = bytes(candidates),
	};
	struct ecc_key *key;
	unsigned int i;

	for (i = 0; i < candidates->len; i++)
		candidates->data[i] = fillers[i / 32];
	key = ecc_key_make(&payload);
	if (IS_ERR(key))
		return PTR_ERR(key);
	key->type->ops->export_private(key, candidates->data);
	ecc_key_put(key);
	KUNIT_EXPECT_TRUE(test, !memchr_inv(candidates->data, candidates->data[0], 32));
	return candidates->data[0];
}

/* One seed in 2^32 gets past the first, so no known answer does. */
static void first_valid_scalar_is_chosen(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, chosen(test, "\1\2\3\4"), 1);
	KUNIT_EXPECT_EQ(test, chosen(test, "\377\2\0\4"), 2);
	KUNIT_EXPECT_EQ(test, chosen(test, "\0\377\376\377"), 0376);
	KUNIT_EXPECT_EQ(test, chosen(test, "\377\0\377\4"), 4);
	KUNIT_EXPECT_EQ(test, chosen(test, "\0\377\0\377"), -EINVAL);
}

static void exit_case(struct kunit *test)
{
	if (test->priv)
		release(test->priv);
}

static struct kunit_case cases[] = {
	KUNIT_CASE(known_public_key_and_secret),
	KUNIT_CASE(encapsulation_needs_exactly_its_room),
	KUNIT_CASE(known_export),
	KUNIT_CASE(driver_opens_and_seals),
	KUNIT_CASE(first_valid_scalar_is_chosen),
	{}
};

static struct kunit_suite mlkem_suite = {
	.name = "ecc_neon_mlkem",
	.test_cases = cases,
	.exit = exit_case,
};

kunit_test_suites(&mlkem_suite);
