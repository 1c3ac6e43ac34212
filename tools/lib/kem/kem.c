// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <errno.h>
#include <openssl/rand.h>

#include "tools/lib/base/buffer.h"
#include "tools/lib/hpke/kdf.h"
#include "tools/lib/kem/dh.h"
#include "tools/lib/kem/kem.h"
#include "tools/lib/kem/mlkem.h"
#include "tools/lib/key/advice.h"

#define MAX_CURVE_SEED_LEN	128

size_t kem_secret_len(const struct ecn_type *type)
{
	return ecn_is_pq(type) ? ECN_MLKEM_SECRET_LEN : hpke_default_kdf(type)->len;
}

int kem_failed(const struct ecn_type *type, int err)
{
	if (err == -ENOMEM)
		return out_of_memory();
	if (err == -ELIBBAD)
		return fail("this program's ML-KEM failed its known answer\nReport this, with the compiler's version.");
	return fail("this libcrypto cannot compute its part of %s\n"
		    "It lacks a curve, a hash or random numbers; check its installation.", type->name);
}

static int dhkem_encapsulate(uint8_t *secret, uint8_t *enc, const struct ecn_key *key)
{
	uint8_t shared[ECN_MAX_FIELD_LEN], prk[EVP_MAX_MD_SIZE], context[2 * ECN_MAX_CURVE_POINT_LEN];
	const struct hpke_labels labels = hpke_kem_labels(key->type);
	size_t len = ecn_point_len(key->type);
	int err = dh_ephemeral(key->type, shared, enc, key->point);

	if (!err) {
		memcpy(mempcpy(context, enc, len), key->point, len);
		if (!hpke_extract(&labels, prk, NULL, 0, "eae_prk", shared, ecn_field_len(key->type)) ||
		    !hpke_expand(&labels, secret, labels.kdf->len, prk, "shared_secret", context, 2 * len))
			err = -EIO;
	}
	OPENSSL_cleanse(shared, sizeof(shared));
	OPENSSL_cleanse(prk, sizeof(prk));
	return err;
}

/* Add the curve's half to ML-KEM's @secret and @enc. */
static int combine(uint8_t *secret, uint8_t *enc, const struct ecn_key *key)
{
	const struct ecn_pq *pq = ecn_pq(key->type);
	const struct ecn_type *curve = ecn_type_find(pq->curve);
	size_t len = ecn_point_len(curve);
	const uint8_t *peer = key->point + pq->public_len - len;
	uint8_t shared[ECN_MAX_FIELD_LEN], *own = enc + pq->enc_len - len;
	int err = dh_ephemeral(curve, shared, own, peer);
	EVP_MD_CTX *ctx = EVP_MD_CTX_new();

	if (!err && !(ctx && EVP_DigestInit(ctx, EVP_sha3_256()) &&
		      EVP_DigestUpdate(ctx, secret, ECN_MLKEM_SECRET_LEN) &&
		      EVP_DigestUpdate(ctx, shared, ecn_field_len(curve)) &&
		      EVP_DigestUpdate(ctx, own, len) && EVP_DigestUpdate(ctx, peer, len) &&
		      EVP_DigestUpdate(ctx, pq->label, strlen(pq->label)) && EVP_DigestFinal(ctx, secret, NULL)))
		err = -EIO;
	EVP_MD_CTX_free(ctx);
	OPENSSL_cleanse(shared, sizeof(shared));
	return err;
}

static int pq_encapsulate(uint8_t *secret, uint8_t *enc, const struct ecn_key *key)
{
	uint8_t random[ECN_MLKEM_SECRET_LEN];
	int err = -EIO;

	if (RAND_priv_bytes(random, sizeof(random)) > 0)
		err = ecn_mlkem_encapsulate(key->type, secret, enc, key->point, random);
	OPENSSL_cleanse(random, sizeof(random));
	return err || !ecn_pq(key->type)->curve ? err : combine(secret, enc, key);
}

int kem_encapsulate(uint8_t secret[ECN_MAX_KEM_SECRET_LEN], uint8_t *enc, const struct ecn_key *key,
		    const char *name)
{
	int err;

	if (!key->type->kem)
		return kem_refused(key->type);
	err = (ecn_is_pq(key->type) ? pq_encapsulate : dhkem_encapsulate)(secret, enc, key);
	if (!err)
		return 0;
	OPENSSL_cleanse(secret, ECN_MAX_KEM_SECRET_LEN);
	return err == -EINVAL ? invalid_public(name, key->type) : kem_failed(key->type, err);
}

/* The curve's key is the first of the numbers after ML-KEM's seed that is in range. */
static int hybrid_public(uint8_t *public, const struct ecn_type *type, const uint8_t *seed)
{
	const struct ecn_pq *pq = ecn_pq(type);
	const struct ecn_type *curve = ecn_type_find(pq->curve);
	uint8_t seeds[ECN_MLKEM_SEED_LEN + MAX_CURVE_SEED_LEN];
	size_t at = ECN_MLKEM_SEED_LEN, end = at + pq->curve_seed_len;
	EVP_MD_CTX *ctx = EVP_MD_CTX_new();
	int err = -EIO;

	if (ctx && EVP_DigestInit(ctx, EVP_shake256()) && EVP_DigestUpdate(ctx, seed, pq->seed_len) &&
	    EVP_DigestFinalXOF(ctx, seeds, end))
		err = -EINVAL;
	for (; err == -EINVAL && at < end; at += ecn_field_len(curve))
		err = dh_public(curve, public + pq->public_len - ecn_point_len(curve), seeds + at);
	err = err ?: ecn_mlkem_expand(type, public, NULL, seeds);
	EVP_MD_CTX_free(ctx);
	OPENSSL_cleanse(seeds, sizeof(seeds));
	return err;
}

int kem_key_from_seed(struct ecn_key *key, const struct ecn_type *type, const uint8_t *seed)
{
	int err;

	*key = (struct ecn_key){ .type = type };
	err = ecn_pq(type)->curve ? hybrid_public(key->point, type, seed) :
				    ecn_mlkem_expand(type, key->point, NULL, seed);
	return err ? kem_failed(type, err) : 0;
}
