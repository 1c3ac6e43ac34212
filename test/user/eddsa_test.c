// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Ed25519 against libcrypto, on every back end and on each one's fallback. */
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

#include "api/ec/ed25519.h"
#include "compat/simd.h"
#include "test/user/lib/check.h"
#include "test/user/lib/ref.h"
#include "test/user/lib/vectors.h"

#define LEN		EC_EDDSA_LEN
#define SIG_LEN		ECC_ED25519_SIG_LEN
#define COFACTOR	8
#define MAX_MESSAGE	300

static struct ec_eddsa *ed;

/* The Edwards model in affine coordinates, to craft input with. */

static const BIGNUM *d;
static struct point torsion[COFACTOR];	/* the multiples of a point of order 8 */

static const BIGNUM *root(const BIGNUM *square)
{
	BIGNUM *r = BN_mod_sqrt(num(0), square, ref.p, ref.ctx);

	ERR_clear_error();
	return r;
}

static struct point add(struct point p, struct point q)
{
	const BIGNUM *xx = f_mul(p.x, q.x), *yy = f_mul(p.y, q.y), *t = f_mul(d, f_mul(xx, yy));

	return (struct point){ f_div(f_add(f_mul(p.x, q.y), f_mul(p.y, q.x)), f_add(num(1), t)),
			       f_div(f_add(yy, xx), f_sub(num(1), t)) };
}

/* x is NULL if there is none. */
static struct point at_y(const BIGNUM *y, bool odd)
{
	const BIGNUM *x = root(f_div(f_sub(f_sqr(y), num(1)), f_add(f_mul(d, f_sqr(y)), num(1))));

	return (struct point){ x && BN_is_odd(x) != odd ? f_sub(num(0), x) : x, y };
}

static u8 *encoding(const BIGNUM *y, bool sign)
{
	return bytes_of(sign ? num_add(y, num_pow2(255)) : y);
}

static u8 *encoded(struct point p)
{
	return encoding(p.y, BN_is_odd(p.x));
}

/* A point of order 8 doubles to y = 0, so its x^2 is -y^2, and d y^4 + 2 y^2 = 1. */
static void find_torsion(void)
{
	const BIGNUM *r, *y;
	unsigned int i;

	d = f_div(f_sub(num(0), num(121665)), num(121666));
	r = root(f_add(d, num(1)));
	y = root(f_div(f_sub(r, num(1)), d)) ?: root(f_div(f_sub(f_sub(num(0), r), num(1)), d));
	torsion[1] = at_y(y, false);
	for (i = 1; i < COFACTOR; i++)
		torsion[(i + 1) % COFACTOR] = add(torsion[i], torsion[1]);
	must(BN_is_one(torsion[0].y) && !BN_is_one(torsion[COFACTOR / 2].y));
}

/* A new key of libcrypto's: its public half, and its scalar. */
static struct point random_pair(const BIGNUM **scalar)
{
	u8 seed[LEN], hash[2 * LEN], pub[LEN];
	size_t len = LEN;
	EVP_PKEY *key;

	random_bytes(seed, LEN);
	key = EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, NULL, seed, LEN);
	must(EVP_PKEY_get_raw_public_key(key, pub, &len));
	EVP_PKEY_free(key);
	SHA512(seed, LEN, hash);
	hash[0] &= -COFACTOR;
	*scalar = num_add(num_mod(num_of(hash), num_pow2(254)), num_pow2(254));
	return at_y(num_mod(num_of(pub), num_pow2(255)), pub[LEN - 1] >> 7);
}

static u8 *signature(const u8 *r, const BIGNUM *s)
{
	u8 *sig = buffer(SIG_LEN);

	memcpy(mempcpy(sig, r, LEN), bytes_of(s), LEN);
	return sig;
}

/* Our verdict must be libcrypto's, which is returned. */
static bool expect_verdict(const u8 *pub, const u8 *sig, const u8 *message, size_t len)
{
	EVP_PKEY *theirs = EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, NULL, pub, LEN);
	EVP_MD_CTX *ctx = EVP_MD_CTX_new();
	struct ecc_ed25519_key key;
	int err, want;
	bool valid;

	must(theirs && EVP_DigestVerifyInit(ctx, NULL, NULL, NULL, theirs) == 1);
	valid = EVP_DigestVerify(ctx, sig, SIG_LEN, message, len) == 1;
	ERR_clear_error();
	EVP_MD_CTX_free(ctx);
	EVP_PKEY_free(theirs);

	if (valid)
		want = 0;
	else if (!at_y(num_mod(num_mod(num_of(pub), num_pow2(255)), ref.p), false).x)
		want = -EINVAL;
	else
		want = BN_cmp(num_of(sig + LEN), ref.n) >= 0 ? -EBADMSG : -EKEYREJECTED;
	err = ecc_ed25519_set_public_var(&key, ed, pub) ?:
	      ecc_ed25519_verify_var(&key, sig, message, len, NULL);
	if (!expect(err == want)) {
		printf("#   got %d, want %d\n", err, want);
		note_bytes("pub", pub, LEN);
		note_bytes("sig", sig, SIG_LEN);
	}
	return valid;
}

static void expect_signature(const struct subject *s, const u8 *seed, const u8 *pub,
			     const u8 *sig, const u8 *message, size_t len)
{
	unsigned long served = ec_eddsa_served(ed, s->impl->level);
	struct ecc_ed25519_key key;
	u8 *ours = buffer(SIG_LEN);

	expect(!ecc_ed25519_set_seed(&key, ed, seed));
	expect_bytes(key.pub, pub, LEN);
	expect(!ecc_ed25519_sign(&key, ours, message, len, len % 2, NULL));
	expect_bytes(ours, sig, SIG_LEN);
	expect(!ecc_ed25519_verify_var(&key, sig, message, len, NULL));
	expect(expect_verdict(pub, sig, message, len));
	expect(ec_eddsa_served(ed, s->impl->level) == served + 4 && !ecc_user_in_section);
}

static void test_vectors(const struct subject *s, unsigned int i)
{
	size_t len, other;
	const u8 *message = vector_bytes(i, "message", &len);

	expect_signature(s, vector_bytes(i, "seed", &other), vector_bytes(i, "public", &other),
			 vector_bytes(i, "signature", &other), message, len);
}

static int vector_count(const struct subject *s)
{
	return read_vectors("ed25519", "ed25519.txt");
}

static void test_random(const struct subject *s, unsigned int i)
{
	struct { u8 pub[LEN], sig[SIG_LEN], message[MAX_MESSAGE]; } all;
	size_t len = i ? random_below(MAX_MESSAGE) : 0, pub_len = LEN, sig_len = SIG_LEN;
	EVP_MD_CTX *ctx = EVP_MD_CTX_new();
	EVP_PKEY *key;
	u8 seed[LEN];

	random_bytes(seed, LEN);
	random_bytes(all.message, len);
	key = EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, NULL, seed, LEN);
	must(EVP_PKEY_get_raw_public_key(key, all.pub, &pub_len) &&
	     EVP_DigestSignInit(ctx, NULL, NULL, NULL, key) == 1 &&
	     EVP_DigestSign(ctx, all.sig, &sig_len, all.message, len) == 1);
	EVP_MD_CTX_free(ctx);
	EVP_PKEY_free(key);
	expect_signature(s, seed, all.pub, all.sig, all.message, len);

	((u8 *)&all)[random_below(LEN + SIG_LEN + len)] ^= BIT(random_below(8));
	expect(!expect_verdict(all.pub, all.sig, all.message, len));
}

/* The S that fits R = @nonce B and the key @scalar B, whatever else those two encode. */
static const BIGNUM *response(const u8 *r, const u8 *pub, u8 message, const BIGNUM *nonce,
			      const BIGNUM *scalar)
{
	u8 in[2 * LEN + 1], hash[2 * LEN];

	*(u8 *)mempcpy(mempcpy(in, r, LEN), pub, LEN) = message;
	SHA512(in, sizeof(in), hash);
	return n_add(n_mul(BN_lebin2bn(hash, sizeof(hash), num(0)), scalar), nonce);
}

/* With parts of small order, about one message in eight passes.  Returns whether one did. */
static bool try_messages(const u8 *r, const u8 *pub, const BIGNUM *nonce, const BIGNUM *scalar,
			 unsigned int count)
{
	u8 message;

	for (message = 0; message < count; message++)
		if (expect_verdict(pub, signature(r, response(r, pub, message, nonce, scalar)),
				   &message, 1))
			return true;
	return false;
}

static void test_large_s(const struct subject *s, unsigned int i)
{
	const BIGNUM *scalar, *nonce, *right;
	const u8 *pub = encoded(random_pair(&scalar)), *r = encoded(random_pair(&nonce));
	const u8 *neutral = encoded(torsion[0]), message = 0;

	right = response(r, pub, message, nonce, scalar);
	expect(expect_verdict(pub, signature(r, right), &message, 1));
	for (i = 1; i < 15; i++)
		expect(!expect_verdict(pub, signature(r, num_add(right, num_mul(ref.n, num(i)))),
				       &message, 1));

	/* Under the neutral key, R is S B.  B's x is even. */
	expect(expect_verdict(neutral, signature(neutral, num(0)), &message, 1));
	expect(!expect_verdict(neutral, signature(neutral, ref.n), &message, 1));
	expect(expect_verdict(neutral, signature(encoding(f_div(num(4), num(5)), true),
						 num_sub(ref.n, num(1))), &message, 1));
}

/* The key and R each get a part of small order, and have that alone or a random part too. */
static void test_small_order(const struct subject *s, unsigned int i)
{
	const BIGNUM *scalar = num(0), *nonce = num(0);
	unsigned int part = i % COFACTOR, multiple = random_below(COFACTOR);
	struct point key = torsion[part], r = torsion[part * multiple % COFACTOR];

	if (i & COFACTOR)
		key = add(key, random_pair(&scalar));
	if (i & 2 * COFACTOR)
		r = add(r, random_pair(&nonce));
	expect(try_messages(encoded(r), encoded(key), nonce, scalar, 200));

	/* This one would need the cofactor. */
	if (part % 2 == 0)
		expect(!try_messages(encoded(add(r, torsion[1])), encoded(key), nonce, scalar, 1));
}

static int small_order_count(const struct subject *s)
{
	return 4 * COFACTOR - 1;
}

/* y is p + i / 2, with either sign; or else x is 0, with the sign set. */
static void test_encodings(const struct subject *s, unsigned int i)
{
	const BIGNUM *y = i < 38 ? num_add(ref.p, num(i / 2)) : torsion[i % 2 * COFACTOR / 2].y;
	const u8 *odd = encoding(y, i % 2 || i >= 38), *neutral = encoded(torsion[0]);
	const BIGNUM *nonce;
	const u8 *r = encoded(random_pair(&nonce));
	bool small = i < 4 || i >= 38;

	expect(try_messages(r, odd, nonce, num(0), small ? 200 : 1) == small);
	expect(!try_messages(odd, neutral, num(0), num(0), 1));
	if (small)
		expect(!try_messages(odd, odd, num(0), num(0), COFACTOR));
}

static int encoding_count(const struct subject *s)
{
	return 40;
}

/* Nobody can choose a hash, so these two go below it. */

static u8 *hash_of(const BIGNUM *a)
{
	u8 *hash = buffer(EC_EDDSA_HASH_LEN);

	must(BN_bn2lebinpad(a, hash, EC_EDDSA_HASH_LEN) > 0);
	return hash;
}

static const BIGNUM *crafted_hash(unsigned int i)
{
	const BIGNUM *near = num((int)random_below(5) - 2), *limit = num_pow2(8 * EC_EDDSA_HASH_LEN);

	switch (i % 4) {
	case 0:
		return num_mod(num_add(num_mul(ref.n, num_random(i % 8 ? 259 : 1)), near), limit);
	case 1:
		return num_mod(near, limit);
	case 2:
		return num_add(num_mul(crafted_below(ref.p), num_pow2(257)), crafted_below(ref.p));
	default:
		return crafted_below(ref.n);
	}
}

static void test_halves(const struct subject *s, unsigned int i)
{
	const BIGNUM *nonce = crafted_hash(i), *challenge = crafted_hash(random_below(8));
	const BIGNUM *scalar = num_add(num_mul(num_shr(f_crafted(), 4), num(COFACTOR)), num_pow2(254));
	const BIGNUM *k = num_mod(nonce, ref.n), *u = ref_ladder(k, ref.g.x);
	u8 *out = buffer(LEN);

	expect(!ec_eddsa_commit(ed, out, hash_of(nonce), NULL));
	expect_num(num_mod(num_of(out), num_pow2(255)),
		   BN_is_zero(k) ? num(1) : f_div(f_sub(u, num(1)), f_add(u, num(1))));
	ec_eddsa_respond(ed, out, hash_of(nonce), hash_of(challenge), bytes_of(scalar));
	expect_num(num_of(out), n_add(n_mul(challenge, scalar), nonce));
}

/* With short scalars and a key of -B or B, but for a part of small order, sums meet. */
static void test_sums(const struct subject *s, unsigned int i)
{
	struct point base = at_y(f_div(num(4), num(5)), false), r = torsion[0];
	struct point minus = torsion[random_below(2) * random_below(COFACTOR)];
	unsigned int challenge = random_below(20), response = random_below(2) ? challenge : i % 3;
	const u8 *hash = hash_of(num(challenge));
	struct ec_eddsa_point key;

	if (random_below(4))
		minus = add(minus, at_y(base.y, random_below(2)));
	for (i = 0; i < challenge + response; i++)
		r = add(r, i < challenge ? minus : base);
	expect(!ec_eddsa_decode_var(ed, &key, encoding(minus.y, !BN_is_odd(minus.x)), NULL));
	expect(!ec_eddsa_verify_var(ed, &key, hash, signature(encoded(r), num(response)), NULL));
	expect(ec_eddsa_verify_var(ed, &key, hash,
				   signature(encoded(add(r, torsion[1 + random_below(7)])), num(response)),
				   NULL) == -EKEYREJECTED);
}

static const struct test_case cases[] = {
	{ "the authors' vectors", MONTGOMERY, test_vectors, 100000, vector_count, true },
	{ "random keys and messages", MONTGOMERY, test_random, 200 },
	{ "S at and above the order", MONTGOMERY, test_large_s, 200, once },
	{ "parts of small order", MONTGOMERY, test_small_order, 130, small_order_count },
	{ "encodings that are not canonical", MONTGOMERY, test_encodings, 330, encoding_count },
	{ "crafted hashes", MONTGOMERY, test_halves, 130 },
	{ "sums that meet", MONTGOMERY, test_sums, 260 },
	{ }
};

static void wrong_sqr(struct ec_ctx *c, void *r, const void *a, u32 count)
{
	memmove(r, a, c->size);
}

/* Key agreement never squares, so the group's own known answer would miss this. */
static void test_known_answer(const struct subject *s)
{
	struct ec_impl broken = *s->impl;
	struct ec_group group = *s->group;

	broken.name = "planted";
	broken.sqr = wrong_sqr;
	group.fallback = &broken;
	expect(PTR_ERR(ec_eddsa_create(&group)) == -ELIBBAD);
	group.fallback = group.impl;
	group.impl = &broken;
	expect(PTR_ERR(ec_eddsa_create(&group)) == -ELIBBAD);
	report(s, "a back end that fails the known answer is refused");
}

static void test_impl(struct subject *s)
{
	s->group = group_on(s);
	ed = s->group ? eddsa_on(s->group) : NULL;
	report(s, "passes its known answer");
	if (!ed)
		return;
	run_cases(s, cases);
	if (s->impl->level == ECC_GENERIC)
		test_known_answer(s);

	if (s->group->fallback != s->impl) {
		s->impl = s->group->fallback;
		s->barred = true;
		ecc_user_simd_barred = true;
		run_cases(s, cases);
		ecc_user_simd_barred = false;
	}
	ec_eddsa_destroy(ed);
	ec_group_destroy(s->group);
}

static void test_curve(struct subject *s)
{
	if (!has_eddsa(s))
		return;
	find_torsion();
	for_each_impl(s, test_impl);
}

int main(void)
{
	for_each_curve(test_curve);
	return finish();
}
