// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Damaged keys and tables: a wrong result gives -EIO, is counted, and is not written. */
#include "api/ec/ed25519.h"
#include "api/ec/ops.h"
#include "api/keys/glitch.h"
#include "api/keys/use.h"
#include "compat/crypto.h"
#include "ec/group.h"
#include "kunit/harness.h"

#define ROOM		160
#define DIGEST_LEN	32

static struct ecc_key *key;
static bool parameter_before;

static struct ecc_key *make(struct kunit *test, const char *name, u8 use, size_t len)
{
	struct ecc_neon_key_header header = { "ECCN", ECC_NEON_VERSION, ECC_NEON_KIND_PRIVATE, use };
	struct buf *payload;

	strscpy(header.curve, name, sizeof(header.curve));
	payload = join(test, copied(test, &header, sizeof(header)), pattern(test, 0, len));
	return ecc_key_load(NULL, use, payload->data, payload->len);
}

static void load(struct kunit *test, const char *name, u8 use, size_t len)
{
	struct ecc_key *made = make(test, name, use, len);

	if (PTR_ERR(made) == -ENOENT || !IS_ENABLED(CONFIG_CRYPTO_SHA512)) {
		ecc_key_put(IS_ERR(made) ? NULL : made);
		kunit_skip(test, "not in this build and kernel");
	}
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, made);
	key = made;
}

static int sign(struct kunit *test, struct buf *out)
{
	const struct ecc_signing how = { .scheme = key->type->signer->schemes };
	const struct ecc_der in = { pattern(test, 1, DIGEST_LEN)->data, DIGEST_LEN };

	return ecc_use_sign(&(struct ecc_handle){ .key = key }, &how, out->data, out->len, in);
}

static int make_another(struct kunit *test, struct buf *out)
{
	struct ecc_key *other = make(test, key->type->name, key->use, key->type->private_len);

	if (IS_ERR(other))
		return PTR_ERR(other);
	ecc_key_put(other);
	out->data[0] = 0;
	return 0;
}

static void expect(struct kunit *test, int (*op)(struct kunit *, struct buf *), bool withheld)
{
	long before = atomic_long_read(&key->type->failed_checks);
	struct buf *out = filled(test, UNTOUCHED, ROOM);
	int ret = op(test, out);

	KUNIT_EXPECT_EQ(test, min(ret, 0), withheld ? -EIO : 0);
	KUNIT_EXPECT_EQ(test, !memchr_inv(out->data, UNTOUCHED, ROOM), withheld);
	KUNIT_EXPECT_EQ(test, atomic_long_read(&key->type->failed_checks), before + withheld);
}

/* Flip a bit of every point in the comb, or put them all back. */
static void flip_tables(void)
{
	const struct ec_group *group = ecc_key_pair(key)->group;
	size_t size = 2 * (group->impl->size ?: ALIGN(4 * group->words, 8)), at;

	for (at = 0; at < group->table_size; at += size)
		((u8 *)group->comb.table)[at] ^= 1;
}

static void a_point_off_the_curve(struct kunit *test)
{
	load(test, "nist-p384", ECC_NEON_USE_SIGN, 48);
	flip_tables();
	expect(test, sign, true);
	expect(test, make_another, true);
	flip_tables();
	expect(test, sign, false);
	expect(test, make_another, false);
}

static void only_verifying_finds(struct kunit *test, u8 *damaged)
{
	*damaged ^= 1;
	expect(test, sign, false);
	ecc_verify_signatures = true;
	expect(test, sign, true);
	*damaged ^= 1;
	expect(test, sign, false);
}

static void a_damaged_ecdsa_key(struct kunit *test)
{
	load(test, "nist-p256", ECC_NEON_USE_SIGN, 32);
	only_verifying_finds(test, &ecc_key_pair(key)->d[9]);
}

static void a_damaged_ed25519_key(struct kunit *test)
{
	struct ecc_ed25519_key *ed;

	load(test, "ed25519", ECC_NEON_USE_SIGN, 32);
	ed = (struct ecc_ed25519_key *)key->data;
	ed->pub[9] ^= 1;
	expect(test, sign, true);
	ed->pub[9] ^= 1;
	only_verifying_finds(test, &ed->scalar[9]);
}

/* A verification counts as an operation, so this shows that each signature had one. */
static void the_crypto_api_verifies_too(struct kunit *test)
{
	struct fixture *f = kunit_kzalloc(test, sizeof(*f), GFP_KERNEL);
	struct ecc_status before = { }, after = { };
	unsigned int i, level;
	long served = 0;

	if (!(ECC_HAS_SIG_ALG ? ECC_HAS_SIG : ECC_HAS_AKCIPHER))
		kunit_skip(test, "not in this kernel");
	load(test, "nist-p256", ECC_NEON_USE_SIGN, 32);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, f);
	test->priv = f;
	fixture_init(f, test, ecc_type_curve(key->type));
	ASSERT_OK(f, open_driver(f, ECC_TEST_OPEN_DER, "ecdsa-"));
	ASSERT_OK(f, call(f, ECC_TEST_SET_PRIV_KEY, f->d, 0));

	ecc_verify_signatures = true;
	key->type->ops->status(key->type, &before);
	for (i = 0; next_way(f, i); i++)
		EXPECT_RESULT(f, 0, call(f, ECC_TEST_SIGN, pattern(test, 1, DIGEST_LEN), ROOM));
	key->type->ops->status(key->type, &after);
	for (level = 0; level < ECC_NR_LEVELS; level++)
		served += after.served[level] - before.served[level];
	EXPECT_RESULT(f, 2 * i, served);
}

static int glitch_init(struct kunit *test)
{
	parameter_before = ecc_verify_signatures;
	ecc_verify_signatures = false;
	key = NULL;
	return 0;
}

static void glitch_exit(struct kunit *test)
{
	fixture_exit(test);
	ecc_key_put(key);
	ecc_verify_signatures = parameter_before;
}

static struct kunit_case cases[] = {
	KUNIT_CASE(a_point_off_the_curve),
	KUNIT_CASE(a_damaged_ecdsa_key),
	KUNIT_CASE(a_damaged_ed25519_key),
	KUNIT_CASE(the_crypto_api_verifies_too),
	{}
};

static struct kunit_suite glitch_suite = {
	.name = "ecc_neon_glitch",
	.test_cases = cases,
	.init = glitch_init,
	.exit = glitch_exit,
};

kunit_test_suites(&glitch_suite);
