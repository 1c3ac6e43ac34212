/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* What the adaptors to the crypto API share: a transform's key, and scatterlists. */
#ifndef ECC_API_TFM_H
#define ECC_API_TFM_H

#include <linux/crypto.h>
#include <linux/scatterlist.h>
#include <linux/spinlock.h>

#include "api/key.h"

/*
 * An operation works on a copy of the key, so it holds no lock while it runs, and
 * if it races with rekeying it gets the old key or the new one and never a blend.
 * The crypto API wipes a transform when it frees it.
 */
struct ecc_tfm {
	spinlock_t lock;	/* for the halves of @key; its group never changes */
	struct ecc_key key;
};

/* This sleeps, and fails as ecc_group_get() does. */
int __must_check ecc_tfm_init(struct ecc_tfm *ctx, const struct ec_curve *curve);

static inline const struct ec_curve *ecc_tfm_curve(const struct ecc_tfm *ctx)
{
	return ecc_key_curve(&ctx->key);
}

/* Copy the transform's key.  The caller wipes the copy. */
void ecc_tfm_load(struct ecc_tfm *ctx, struct ecc_key *key);

/* Copy its public half only. */
void ecc_tfm_load_public(struct ecc_tfm *ctx, struct ecc_key *key);

/* Give @key to the transform, or no key if @err is set.  Wipes @key; returns @err. */
int ecc_tfm_store(struct ecc_tfm *ctx, struct ecc_key *key, int err);

/* Find the key in the secret of the kernel's ECDH: see crypto_ecdh_encode_key(). */
int __must_check ecc_ecdh_unpack(const struct ec_curve *curve, const u8 **key, size_t *key_len,
				 const void *secret, unsigned int len);

static inline gfp_t ecc_request_gfp(const struct crypto_async_request *req)
{
	return req->flags & CRYPTO_TFM_REQ_MAY_SLEEP ? GFP_KERNEL : GFP_ATOMIC;
}

/* A list that is too short is -EINVAL, counted against @curve, and nothing is copied. */
int __must_check ecc_sg_check(const struct ec_curve *curve, struct scatterlist *sg, size_t len);
int __must_check ecc_sg_read(const struct ec_curve *curve, struct scatterlist *sg, u8 *buf,
			     size_t len);
int __must_check ecc_sg_write(const struct ec_curve *curve, struct scatterlist *sg,
			      const u8 *buf, size_t len);

#endif
