// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <crypto/kpp.h>

#include "api/tfm.h"

int ecc_tfm_init(struct ecc_tfm *ctx, const struct ec_curve *curve)
{
	spin_lock_init(&ctx->lock);
	return ecc_key_init(&ctx->key, curve);
}

void ecc_tfm_load(struct ecc_tfm *ctx, struct ecc_key *key)
{
	unsigned long flags;

	spin_lock_irqsave(&ctx->lock, flags);
	*key = ctx->key;
	spin_unlock_irqrestore(&ctx->lock, flags);
}

void ecc_tfm_load_public(struct ecc_tfm *ctx, struct ecc_key *key)
{
	ecc_tfm_load(ctx, key);
	key->has_private = false;
	memzero_explicit(key->d, sizeof(key->d));
}

int ecc_tfm_store(struct ecc_tfm *ctx, struct ecc_key *key, int err)
{
	unsigned long flags;

	if (err)
		ecc_key_clear(key);
	spin_lock_irqsave(&ctx->lock, flags);
	ecc_key_move(&ctx->key, key);
	spin_unlock_irqrestore(&ctx->lock, flags);
	return err;
}

/* The kernel's decoder would tie us to the generic driver's module. */
int ecc_ecdh_unpack(const struct ec_curve *curve, const u8 **key, size_t *key_len,
		    const void *secret, unsigned int len)
{
	struct {
		struct kpp_secret secret;
		unsigned short key_len;
	} header;

	if (!secret || len < sizeof(header))
		return ecc_refuse(curve, ECC_REFUSED_LENGTH, -EINVAL);
	memcpy(&header, secret, sizeof(header));
	if (header.secret.type != CRYPTO_KPP_SECRET_TYPE_ECDH || header.secret.len > len ||
	    header.secret.len != sizeof(header) + header.key_len)
		return ecc_refuse(curve, ECC_REFUSED_ENCODING, -EINVAL);

	*key = secret + sizeof(header);
	*key_len = header.key_len;
	return 0;
}

static int count_entries(const struct ec_curve *curve, struct scatterlist *sg, size_t len)
{
	int nents = sg_nents_for_len(sg, len);

	return nents < 0 ? ecc_refuse(curve, ECC_REFUSED_LENGTH, -EINVAL) : nents;
}

int ecc_sg_check(const struct ec_curve *curve, struct scatterlist *sg, size_t len)
{
	int nents = count_entries(curve, sg, len);

	return min(nents, 0);
}

int ecc_sg_read(const struct ec_curve *curve, struct scatterlist *sg, u8 *buf, size_t len)
{
	int nents = count_entries(curve, sg, len);

	if (nents > 0)
		sg_copy_to_buffer(sg, nents, buf, len);
	return min(nents, 0);
}

int ecc_sg_write(const struct ec_curve *curve, struct scatterlist *sg, const u8 *buf, size_t len)
{
	int nents = count_entries(curve, sg, len);

	if (nents > 0)
		sg_copy_from_buffer(sg, nents, buf, len);
	return min(nents, 0);
}
