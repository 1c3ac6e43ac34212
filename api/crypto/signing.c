// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "api/crypto/signing.h"
#include "api/keys/glitch.h"

int ecc_signing_init(struct ecc_signing_tfm *ctx, const struct ecc_alg *alg)
{
	int err = ecc_tfm_init(&ctx->base, alg->type);

	if (err)
		return err;
	ctx->scheme = alg->scheme;
	ctx->spare = kmalloc(alg->type->space_size, GFP_KERNEL);
	return ctx->spare ? 0 : -ENOMEM;
}

void ecc_signing_exit(struct ecc_signing_tfm *ctx)
{
	kfree(ctx->spare);
	ecc_tfm_exit(&ctx->base);
}

int ecc_signing_set_pub_key(struct ecc_signing_tfm *ctx, const u8 *raw, size_t len)
{
	return ecc_tfm_import(&ctx->base, ECC_NEON_USE_NONE, raw, len, ECC_AS_KERNEL);
}

int ecc_signing_set_priv_key(struct ecc_signing_tfm *ctx, const u8 *raw, size_t len)
{
	const struct ecc_signer *signer = ctx->base.type->signer;
	int err = signer->prepare ? signer->prepare() : 0;

	if (err)
		return ecc_tfm_set_key(&ctx->base, ERR_PTR(err));
	return ecc_tfm_import(&ctx->base, ECC_NEON_USE_SIGN, raw, len, ECC_AS_KERNEL);
}

/* With the transform's workspace or, if another caller has that, a new one. */
static int begin(struct ecc_signing_tfm *ctx, struct ecc_signing *how)
{
	*how = (struct ecc_signing){ .scheme = ctx->scheme, .dialect = ECC_AS_KERNEL };
	how->space = xchg(&ctx->spare, NULL) ?: kmalloc(ctx->base.type->space_size, GFP_ATOMIC);
	return how->space ? 0 : -ENOMEM;
}

static void end(struct ecc_signing_tfm *ctx, struct ecc_signing *how, struct ecc_key *key)
{
	if (cmpxchg(&ctx->spare, NULL, how->space))
		kfree(how->space);
	ecc_key_put(key);
}

int ecc_signing_sign(struct ecc_signing_tfm *ctx, u8 *out, size_t out_len, struct ecc_der in)
{
	struct ecc_key *key = ecc_tfm_key(&ctx->base, true);
	struct ecc_signing how;
	int ret;

	if (!key)
		return -EINVAL;
	ret = begin(ctx, &how);
	/* Judged by the longest signature, so that success does not depend on a nonce. */
	if (!ret && out_len < ecc_signing_max_len(ctx))
		ret = ecc_refuse(key->type, ECC_REFUSED_LENGTH, -EOVERFLOW);
	ret = ret ?: ecc_key_sign(key, &how, out, in);
	end(ctx, &how, key);
	return ret;
}

int ecc_signing_verify_var(struct ecc_signing_tfm *ctx, struct ecc_der sig, struct ecc_der in)
{
	struct ecc_key *key = ecc_tfm_key(&ctx->base, false);
	struct ecc_signing how;
	int err;

	if (!key)
		return -EINVAL;
	err = begin(ctx, &how) ?: key->type->signer->verify_var(key, &how, sig, in);
	end(ctx, &how, key);
	return err;
}
