// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * OpenSSL does not say what a new key is for: an ephemeral one and the output of
 * "openssl genpkey" are asked for in the same way.  So the scalar is drawn here,
 * where it can be written out, and the module multiplies by it.  That gives away
 * nothing, for the process learns the shared secret in any case.
 */
#include <openssl/bn.h>
#include <openssl/core_names.h>
#include <openssl/params.h>
#include <openssl/rand.h>

#include "tools/provider/afalg.h"
#include "tools/provider/key.h"
#include "tools/provider/keygen.h"

/* Since OpenSSL 3.2, for HPKE: the key is derived from this, not drawn. */
#define PARAM_SEED	"dhkem-ikm"

struct keygen {
	struct provider *prov;
	enum key_type type;
	const struct soft_keymgmt *soft;
	int selection;
	bool seeded;
	/* The default provider's generators, which get the same settings. */
	void *domain;		/* RSA has none */
	void *whole;
};

struct pair {
	struct key *key;
	OSSL_PARAM halves[3];
};

void keygen_cleanup(void *ctx)
{
	struct keygen *gen = ctx;

	if (!gen)
		return;
	if (gen->domain)
		gen->soft->gen_cleanup(gen->domain);
	if (gen->whole)
		gen->soft->gen_cleanup(gen->whole);
	OPENSSL_free(gen);
}

int keygen_set_params(void *ctx, const OSSL_PARAM params[])
{
	struct keygen *gen = ctx;

	if (OSSL_PARAM_locate_const(params, PARAM_SEED))
		gen->seeded = true;
	return (!gen->domain || gen->soft->gen_set_params(gen->domain, params)) &&
	       gen->soft->gen_set_params(gen->whole, params);
}

void *keygen_init(struct provider *prov, enum key_type type, int selection,
		  const OSSL_PARAM params[])
{
	struct keygen *gen = OPENSSL_zalloc(sizeof(*gen));

	if (!gen)
		return NULL;
	gen->prov = prov;
	gen->type = type;
	gen->soft = &prov->soft.keymgmt[type];
	gen->selection = selection;
	if (type != KEY_RSA)
		gen->domain = gen->soft->gen_init(prov->soft.provctx,
						  OSSL_KEYMGMT_SELECT_ALL_PARAMETERS, NULL);
	gen->whole = gen->soft->gen_init(prov->soft.provctx, selection, NULL);
	if ((gen->domain || type == KEY_RSA) && gen->whole && keygen_set_params(gen, params))
		return gen;
	keygen_cleanup(gen);
	return NULL;
}

int keygen_set_template(void *ctx, void *template)
{
	const struct key *key = template;
	struct keygen *gen = ctx;

	return key && gen->soft->gen_set_template(gen->domain, key->soft) &&
	       gen->soft->gen_set_template(gen->whole, key->soft);
}

/* Importing a pair replaces the domain too, so its settings have to come along. */
static int import_pair(const OSSL_PARAM domain[], void *arg)
{
	struct pair *pair = arg;
	OSSL_PARAM *params = OSSL_PARAM_merge(domain, pair->halves);
	int ok = params &&
		 soft_of(pair->key)->import(pair->key->soft, OSSL_KEYMGMT_SELECT_ALL, params);

	OSSL_PARAM_free(params);
	return ok;
}

/* From 1 to n - 1, both big endian and as OSSL_PARAM wants it. */
static bool draw_scalar(const struct key *key, uint8_t *scalar, uint8_t *native, size_t len)
{
	OSSL_PARAM params[] = {
		OSSL_PARAM_BN(OSSL_PKEY_PARAM_EC_ORDER, native, len),
		OSSL_PARAM_END
	};
	BN_CTX *ctx = BN_CTX_new_ex(key->prov->soft.libctx);
	BIGNUM *d = BN_secure_new(), *limit = NULL;
	bool ok = ctx && d && soft_of(key)->get_params(key->soft, params) &&
		  OSSL_PARAM_get_BN(params, &limit) && BN_sub_word(limit, 1) &&
		  BN_priv_rand_range_ex(d, limit, 0, ctx) && BN_add_word(d, 1) &&
		  BN_bn2binpad(d, scalar, len) > 0 && BN_bn2nativepad(d, native, len) > 0;

	BN_free(limit);
	BN_clear_free(d);
	BN_CTX_free(ctx);
	return ok;
}

/* A Montgomery key is stored clamped, as RFC 7748 decodes it and as OpenSSL's own keys are. */
static bool draw_bytes(const struct key *key, uint8_t *scalar, size_t len)
{
	if (RAND_priv_bytes_ex(key->prov->soft.libctx, scalar, len, 0) <= 0)
		return false;
	if (key->type == KEY_X25519) {
		scalar[0] &= 0xf8;
		scalar[len - 1] = (scalar[len - 1] & 0x7f) | 0x40;
	} else if (key->type == KEY_X448) {
		scalar[0] &= 0xfc;
		scalar[len - 1] |= 0x80;
	}
	return true;
}

/* Give @key, which has only its domain, both halves.  Returns 1, 0 or FALL_BACK. */
static int fill_key(struct key *key)
{
	uint8_t scalar[ECN_MAX_FIELD_LEN], native[ECN_MAX_FIELD_LEN], point[ECN_MAX_POINT_LEN];
	char name[MAX_CURVE_NAME];
	const struct ecn_type *curve = key_curve(key, name);
	struct pair pair = { .key = key };
	size_t len;
	int ret;

	if (!curve || curve->family == ECN_BINARY)
		return report_fallback(key->prov, FALLBACK_CURVE, name);

	len = ecn_field_len(curve);
	pair.halves[0] = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PUB_KEY, point,
							   ecn_point_len(curve));
	if (key->type == KEY_EC) {
		ret = draw_scalar(key, scalar, native, len);
		pair.halves[1] = OSSL_PARAM_construct_BN(OSSL_PKEY_PARAM_PRIV_KEY, native, len);
	} else {
		ret = draw_bytes(key, scalar, len);
		pair.halves[1] = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, scalar,
								   len);
	}
	if (ret)
		ret = afalg_public_key(key->prov, curve, point, scalar);
	if (ret == 1 && key->type == KEY_EC)
		ret = soft_of(key)->export(key->soft, OSSL_KEYMGMT_SELECT_ALL_PARAMETERS,
					   import_pair, &pair);
	else if (ret == 1)
		ret = import_pair(NULL, &pair);

	OPENSSL_cleanse(scalar, sizeof(scalar));
	OPENSSL_cleanse(native, sizeof(native));
	return ret;
}

void *keygen_generate(void *ctx, OSSL_CALLBACK *progress, void *arg)
{
	struct keygen *gen = ctx;
	struct key *key;
	int ret;

	if (gen->prov->handles_only || gen->type == KEY_RSA)
		return key_wrap(gen->prov, gen->type, gen->soft->gen(gen->whole, progress, arg));

	key = key_wrap(gen->prov, gen->type, gen->soft->gen(gen->domain, progress, arg));
	if (!key || !(gen->selection & OSSL_KEYMGMT_SELECT_KEYPAIR))
		return key;

	ret = gen->seeded ? report_fallback(gen->prov, FALLBACK_KDF, PARAM_SEED) : fill_key(key);
	if (ret == 1)
		return key;
	key_put(key);
	if (ret != FALL_BACK)
		return NULL;
	return key_wrap(gen->prov, gen->type, gen->soft->gen(gen->whole, progress, arg));
}
