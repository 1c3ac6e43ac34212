// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#define OPENSSL_SUPPRESS_DEPRECATED	/* nothing newer gives MGF1 alone */

#include <openssl/core_names.h>
#include <openssl/param_build.h>
#include <openssl/rsa.h>

#include "test/user/lib/rsa.h"

#define SIEVE	2000

struct rsa_engine engine;

void on_each_rsa(void (*fn)(struct subject *s))
{
	unsigned int i;
	char name[16];

	ref = (struct ref){ .ctx = BN_CTX_new() };
	for (engine.bits = 2048; engine.bits <= RSA_MAX_BITS; engine.bits += 1024) {
		const struct ec_curve size = { .name = name, .kind = KIND_RSA, .bits = engine.bits };

		snprintf(name, sizeof(name), "rsa%u", engine.bits);
		for (i = 0; selected("CURVE", name) && (engine.impl = rsa_impl_at(i)); i++) {
			const struct ec_impl impl = { .name = engine.impl->name, .level = engine.impl->level };
			struct subject s = { .curve = &size, .impl = &impl, .len = engine.bits / 8 };

			as_stand_in(&s, fn);
		}
	}
	BN_CTX_free(ref.ctx);
}

BIGNUM *extreme_limbs(unsigned int bits, bool high)
{
	BIGNUM *a = num(0);
	unsigned int i;

	for (i = 0; i < bits; i += RSA_RADIX)
		a = num_add(num_mul(a, num_pow2(RSA_RADIX)), num(high ? BIT(RSA_RADIX - 1) - 1 : -BIT(RSA_RADIX - 1)));
	return num_mod(a, num_pow2(bits));
}

/* Each public exponent of the tests is a product of 3, 5, 17, 257 and 65537, or their powers. */
static bool suits(const BIGNUM *p)
{
	BIGNUM *power = num(0);
	BN_ULONG d;

	for (d = 3; d < SIEVE; d += 2)
		if (BN_mod_word(p, d) <= (d == 3 || d == 5 || d == 17 || d == 257))
			return false;
	must(BN_mod_exp(power, num(2), p, p, ref.ctx));
	return BN_is_word(power, 2) && BN_mod_word(p, 65537) != 1;
}

static const BIGNUM *start_of(unsigned int kind, unsigned int which, unsigned int bits)
{
	const BIGNUM *top = num_mul(num(3), num_pow2(bits - 2));

	if (kind == 0) {
		seed_random("prime", bits + which);
		return num_add(top, num_random(bits - 2));
	}
	/* The search must not carry out of the lowest limb. */
	if (kind == 1)
		return num_sub(num_add(top, extreme_limbs(bits - 2, which)), num(which << 24));
	if ((kind + which) % 2)
		return num_sub(num_pow2(bits), num_pow2(24));
	return num_add(num_pow2(bits - 1), num_pow2(25));
}

static const BIGNUM *prime(unsigned int kind, unsigned int which)
{
	/* How far each search went with the default seed, which spares an emulator the time. */
	static long hints[RSA_SIZES][RSA_KEY_KINDS][2] = {
		{ { 3827, 499 }, { 1166, 578 }, { 498, 1148 }, { 1148, 498 } },
		{ { 1819, 485 }, { 831, 2862 }, { 2766, 1388 }, { 1388, 2766 } },
		{ { 1423, 979 }, { 2889, 138 }, { 2313, 953 }, { 953, 2313 } },
	};
	long *steps = &hints[engine.bits / 1024 - 2][kind][which];
	BIGNUM *start = num_add(start_of(kind, which, engine.bits / 2), num(0));
	bool found;

	must(BN_set_bit(start, 0));
	for (;; ++*steps) {
		nums_begin();
		found = suits(num_add(start, num(2 * *steps)));
		nums_end();
		if (found)
			return num_add(start, num(2 * *steps));
	}
}

struct rsa_numbers rsa_numbers(unsigned int kind, const BIGNUM *e)
{
	u64 resume = random_word();
	const BIGNUM *p = prime(kind, 0), *q = prime(kind, 1);
	const BIGNUM *p1 = num_sub(p, num(1)), *q1 = num_sub(q, num(1));
	const BIGNUM *d = num_inv(e, num_mul(p1, q1));

	seed_random("after a key", resume);
	return (struct rsa_numbers){ {
		num_mul(p, q), e, d, p, q, num_mod(d, p1), num_mod(d, q1), num_inv(q, p)
	} };
}

u8 *big_endian(const BIGNUM *a, size_t len)
{
	u8 *bytes = buffer(len);

	must(BN_bn2binpad(a, bytes, len) >= 0);
	return bytes;
}

struct rsa_parts rsa_parts_of(const struct rsa_numbers *key)
{
	struct rsa_number of[RSA_PARTS];
	unsigned int i;

	for (i = 0; i < RSA_PARTS; i++) {
		of[i].len = BN_num_bytes(key->of[i]) + 1;
		of[i].data = big_endian(key->of[i], of[i].len);
	}
	return (struct rsa_parts){ of[N], of[E], of[D], of[P], of[Q], of[DP], of[DQ], of[QINV] };
}

EVP_PKEY *rsa_evp_key(const struct rsa_numbers *key)
{
	static const char *const names[RSA_PARTS] = {
		OSSL_PKEY_PARAM_RSA_N, OSSL_PKEY_PARAM_RSA_E, OSSL_PKEY_PARAM_RSA_D,
		OSSL_PKEY_PARAM_RSA_FACTOR1, OSSL_PKEY_PARAM_RSA_FACTOR2, OSSL_PKEY_PARAM_RSA_EXPONENT1,
		OSSL_PKEY_PARAM_RSA_EXPONENT2, OSSL_PKEY_PARAM_RSA_COEFFICIENT1,
	};
	EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(NULL, "RSA", NULL);
	OSSL_PARAM_BLD *builder = OSSL_PARAM_BLD_new();
	EVP_PKEY *pkey = NULL;
	OSSL_PARAM *params;
	unsigned int i;

	for (i = 0; i < RSA_PARTS; i++)
		must(OSSL_PARAM_BLD_push_BN(builder, names[i], key->of[i]));
	params = OSSL_PARAM_BLD_to_param(builder);
	must(EVP_PKEY_fromdata_init(ctx) == 1 &&
	     EVP_PKEY_fromdata(ctx, &pkey, EVP_PKEY_KEYPAIR, params) == 1);
	OSSL_PARAM_free(params);
	OSSL_PARAM_BLD_free(builder);
	EVP_PKEY_CTX_free(ctx);
	return pkey;
}

static void mask(const EVP_MD *md, u8 *data, size_t len, const u8 *seed, size_t seed_len)
{
	u8 *bytes = buffer(len);

	must(!PKCS1_MGF1(bytes, len, seed, seed_len, md));
	while (len--)
		data[len] ^= bytes[len];
}

u8 *oaep_block(const EVP_MD *md, size_t len, size_t message_len, size_t place, u8 change)
{
	size_t hash_len = EVP_MD_get_size(md), db_len = len - hash_len - 1;
	u8 *em = memset(buffer(len), 0, len), *db = em + 1 + hash_len;

	random_bytes(em + 1, hash_len);
	must(EVP_Digest("", 0, db, NULL, md, NULL));
	em[len - message_len - 1] = 1;
	random_bytes(em + len - message_len, message_len);
	em[place] ^= change;
	mask(md, db, db_len, em + 1, hash_len);
	mask(md, em + 1, hash_len, db, db_len);
	return em;
}
