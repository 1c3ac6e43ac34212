// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* kpp ecmqv-<curve>: Full MQV, with an ephemeral key that serves one shared secret. */
#include <linux/module.h>

#include "api/crypto/algs.h"
#include "api/crypto/tfm.h"
#include "api/ec/ops.h"
#include "api/keys/glitch.h"

/* Once the ephemeral key has been claimed, it has only its public half. */
struct mqv_keys {
	struct ecc_pair fixed;
	struct ecc_pair ephemeral;
};

struct mqv_tfm {
	struct ecc_type *type;
	struct ec_group *group;
	spinlock_t lock;	/* for @keys; the crypto API wipes them with the transform */
	struct mqv_keys keys;
};

/* A request's context. */
struct mqv_work {
	struct mqv_keys keys;
	u8 points[4 * EC_MAX_LEN];
	u8 combined[2 * EC_MAX_LEN];
	u8 implicit[EC_MAX_LEN];
	u8 z[EC_MAX_LEN];
	u8 space[EC_SPACE_SIZE];
};

static const struct ec_curve *mqv_curve(const struct mqv_tfm *ctx)
{
	return ecc_type_curve(ctx->type);
}

static int make_keys(struct ecc_type *type, struct mqv_keys *keys, struct ecc_der secret)
{
	size_t one = type->private_len;
	int err;

	err = ecc_kpp_unpack(type, &secret);
	if (err)
		return err;
	if (secret.len != one && secret.len != 2 * one)
		return ecc_refuse(type, ECC_REFUSED_LENGTH, -EINVAL);

	return ecc_pair_set_private(&keys->fixed, secret.data, one) ?:
	       (secret.len == one ? ecc_pair_generate(&keys->ephemeral) :
		ecc_pair_set_private(&keys->ephemeral, secret.data + one, one)) ?:
	       ecc_pair_complete(&keys->fixed) ?: ecc_pair_complete(&keys->ephemeral);
}

static int mqv_set_secret(struct crypto_kpp *tfm, const void *secret, unsigned int len)
{
	struct mqv_tfm *ctx = kpp_tfm_ctx(tfm);
	struct mqv_keys keys = { .fixed.group = ctx->group, .ephemeral.group = ctx->group };
	unsigned long flags;
	int err;

	err = ecc_checked(ctx->type, make_keys(ctx->type, &keys, (struct ecc_der){ secret, len }));
	if (err)
		memzero_explicit(&keys, sizeof(keys));
	spin_lock_irqsave(&ctx->lock, flags);
	ctx->keys = keys;
	spin_unlock_irqrestore(&ctx->lock, flags);
	memzero_explicit(&keys, sizeof(keys));
	return err;
}

/* Unlike ECDH this never cuts a result, since a shared secret cannot be asked for twice. */
static int check_output(struct ecc_type *type, struct kpp_request *req, unsigned int len)
{
	if (req->dst_len >= len)
		return ecc_sg_check(type, req->dst, len);
	req->dst_len = len;
	return ecc_refuse(type, ECC_REFUSED_LENGTH, -EOVERFLOW);
}

static int mqv_public_key(struct kpp_request *req)
{
	struct mqv_tfm *ctx = kpp_tfm_ctx(crypto_kpp_reqtfm(req));
	const struct ec_curve *curve = mqv_curve(ctx);
	unsigned int len = ec_public_len(curve);
	u8 points[4 * EC_MAX_LEN];
	unsigned long flags;
	bool keyed;

	spin_lock_irqsave(&ctx->lock, flags);
	keyed = ctx->keys.fixed.has_public;
	memcpy(points, ctx->keys.fixed.pub, len);
	memcpy(points + len, ctx->keys.ephemeral.pub, len);
	spin_unlock_irqrestore(&ctx->lock, flags);

	if (!keyed)
		return ecc_refuse(ctx->type, ECC_REFUSED_NO_KEY, -EINVAL);
	return check_output(ctx->type, req, 2 * len) ?:
	       ecc_sg_write(ctx->type, req->dst, points, 2 * len);
}

/* Take the keys.  Of all who try, only one gets the ephemeral scalar. */
static bool claim_keys(struct mqv_tfm *ctx, struct mqv_keys *keys)
{
	struct ecc_pair *ephemeral = &ctx->keys.ephemeral;
	unsigned long flags;

	spin_lock_irqsave(&ctx->lock, flags);
	*keys = ctx->keys;
	ephemeral->has_private = false;
	memzero_explicit(ephemeral->d, sizeof(ephemeral->d));
	spin_unlock_irqrestore(&ctx->lock, flags);
	return keys->ephemeral.has_private;
}

static int mqv_agree(struct mqv_tfm *ctx, struct mqv_work *work)
{
	struct ec_group *group = ctx->group;
	const struct ec_curve *curve = mqv_curve(ctx);
	const struct mqv_keys *keys = &work->keys;
	int err;

	err = ec_mqv_public_var(group, work->combined, work->points,
				work->points + ec_public_len(curve), work->space);
	if (err)
		return err == -EINVAL ? ecc_refuse(ctx->type, ECC_REFUSED_POINT, err) : err;
	if (!claim_keys(ctx, &work->keys))
		return ecc_refuse(ctx->type, ECC_REFUSED_NO_KEY, -EINVAL);
	if (ec_mqv_private(group, work->implicit, keys->fixed.d, keys->ephemeral.d,
			   keys->ephemeral.pub))
		return ecc_refuse(ctx->type, ECC_REFUSED_SCALAR, -EINVAL);
	return ec_shared_secret(group, work->z, work->implicit, work->combined, work->space);
}

static int mqv_shared_secret(struct kpp_request *req)
{
	struct mqv_tfm *ctx = kpp_tfm_ctx(crypto_kpp_reqtfm(req));
	const struct ec_curve *curve = mqv_curve(ctx);
	struct mqv_work *work = kpp_request_ctx(req);
	int err;

	if (req->src_len != 2 * ec_public_len(curve))
		return ecc_refuse(ctx->type, ECC_REFUSED_LENGTH, -EINVAL);
	err = check_output(ctx->type, req, ec_field_len(curve));
	if (err)
		return err;

	err = ecc_sg_read(ctx->type, req->src, work->points, req->src_len) ?:
	      ecc_checked(ctx->type, mqv_agree(ctx, work)) ?:
	      ecc_sg_write(ctx->type, req->dst, work->z, ec_field_len(curve));
	memzero_explicit(work, offsetof(struct mqv_work, space));
	return err;
}

static unsigned int mqv_max_size(struct crypto_kpp *tfm)
{
	return 2 * ec_public_len(mqv_curve(kpp_tfm_ctx(tfm)));
}

static int mqv_init(struct crypto_kpp *tfm)
{
	struct mqv_tfm *ctx = kpp_tfm_ctx(tfm);

	kpp_set_reqsize(tfm, sizeof(struct mqv_work));
	spin_lock_init(&ctx->lock);
	ctx->type = container_of(crypto_kpp_alg(tfm), struct ecc_alg, kpp)->type;
	ctx->group = ecc_group_get(ctx->type);
	return PTR_ERR_OR_ZERO(ctx->group);
}

static const struct kpp_alg mqv_ops = {
	.set_secret		= mqv_set_secret,
	.generate_public_key	= mqv_public_key,
	.compute_shared_secret	= mqv_shared_secret,
	.max_size		= mqv_max_size,
	.init			= mqv_init,
	.base.cra_ctxsize	= sizeof(struct mqv_tfm),
};

int ecc_add_mqv(struct ecc_type *type)
{
	return ecc_alg_add(ECC_ALG_KPP, &mqv_ops, "ecmqv-", type) ? 0 : -ENOMEM;
}

MODULE_ALIAS("crypto-ecmqv-*");
