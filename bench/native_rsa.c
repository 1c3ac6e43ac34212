// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* As native_ours.c, for RSA: rsa/ on a block that is padded already, with fresh blinding. */
#include <err.h>
#include <linux/random.h>
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/rsa.h>

#include "bench/native.h"
#include "rsa/rsa.h"

static struct rsa_engine *engine;
static struct rsa_public pub;
static struct rsa_private key;
static u8 block[RSA_MAX_LEN], sig[RSA_MAX_LEN], opened[RSA_MAX_LEN], seed[RSA_MAX_LEN];
static size_t len;

static struct rsa_number part(const EVP_PKEY *pkey, const char *name, u8 *room)
{
	BIGNUM *number = NULL;

	if (!EVP_PKEY_get_bn_param(pkey, name, &number) || BN_bn2binpad(number, room, len) < 0)
		errx(1, "a key has no %s", name);
	BN_free(number);
	return (struct rsa_number){ room, len };
}

static bool start(struct contestant *c, const struct ec_curve *size)
{
	static u8 room[8][RSA_MAX_LEN];
	EVP_PKEY *pkey = EVP_RSA_gen(size->bits);
	struct rsa_parts parts;

	len = size->bits / 8;
	parts = (struct rsa_parts){
		part(pkey, OSSL_PKEY_PARAM_RSA_N, room[0]),
		part(pkey, OSSL_PKEY_PARAM_RSA_E, room[1]),
		part(pkey, OSSL_PKEY_PARAM_RSA_D, room[2]),
		part(pkey, OSSL_PKEY_PARAM_RSA_FACTOR1, room[3]),
		part(pkey, OSSL_PKEY_PARAM_RSA_FACTOR2, room[4]),
		part(pkey, OSSL_PKEY_PARAM_RSA_EXPONENT1, room[5]),
		part(pkey, OSSL_PKEY_PARAM_RSA_EXPONENT2, room[6]),
		part(pkey, OSSL_PKEY_PARAM_RSA_COEFFICIENT1, room[7]),
	};
	EVP_PKEY_free(pkey);
	rsa_engine_destroy(engine);
	engine = rsa_engine_create(size->bits, ECC_SIMD);
	get_random_bytes(block + 1, len - 1);
	if (IS_ERR(engine) || rsa_public_init_var(&pub, engine, parts.n, parts.e) ||
	    rsa_private_init(&key, &pub, &parts, block))
		errx(1, "%s: no key", size->name);
	return true;
}

static bool run(struct contestant *c, enum operation op)
{
	if (op == VERIFY)
		return !rsa_public_op(&pub, opened, sig) && !memcmp(opened, block, len);
	get_random_bytes(seed, len);
	return !rsa_private_op(&key, &pub, sig, block, seed);
}

static bool check(struct contestant *c, enum operation op)
{
	return op == VERIFY || run(c, VERIFY);
}

struct contestant our_rsa = { "ecc_neon", start, run, check };
