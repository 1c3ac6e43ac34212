// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Signature drivers on kernels that have the sig type.
 *
 * There a bare name takes numbers, and the kernel's templates add the encodings.  But
 * those cannot sign, are missing without the generic driver and read BER with any key.
 * So we register each scheme as a plain algorithm, which a lookup finds first, under
 * the names that its template would have made.
 */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include "api/crypto/signing.h"

#define GENERIC_PRIORITY	100

/* The caller's buffer may be a page that user space or a device can write to. */
static int sign_copy(struct ecc_signing_tfm *ctx, u8 *out, size_t out_len, struct ecc_der in)
{
	int ret = ecc_check_message_len(ctx->base.type, ctx->scheme, in.len);
	u8 *copy;

	if (ret)
		return ret;
	copy = kmemdup(in.data, in.len, GFP_ATOMIC | __GFP_NOWARN);
	if (!copy)
		return -ENOMEM;
	ret = ecc_signing_sign(ctx, out, out_len, (struct ecc_der){ copy, in.len });
	kfree(copy);
	return ret;
}

static int signer_sign(struct crypto_sig *tfm, const void *src, unsigned int src_len, void *out,
		       unsigned int out_len)
{
	struct ecc_signing_tfm *ctx = crypto_sig_ctx(tfm);
	struct ecc_der in = { src, src_len };
	int ret = ctx->scheme->cut_len ? ecc_signing_sign(ctx, out, out_len, in) :
					 sign_copy(ctx, out, out_len, in);

	return ECC_SIG_SIGN_RETURNS_LEN ? ret : min(ret, 0);
}

/* The kernel's templates decode a signature before their driver can miss its key. */
static int check_without_key_var(struct ecc_signing_tfm *ctx, struct ecc_der sig)
{
	struct ecc_signing how = { .scheme = ctx->scheme, .dialect = ECC_AS_KERNEL };
	struct ecc_type *type = ctx->base.type;

	if (ecc_tfm_has_key(&ctx->base) || !type->signer->check_encoding_var)
		return 0;
	return type->signer->check_encoding_var(type, &how, sig);
}

static int signer_verify(struct crypto_sig *tfm, const void *src, unsigned int src_len,
			 const void *in, unsigned int in_len)
{
	struct ecc_signing_tfm *ctx = crypto_sig_ctx(tfm);
	struct ecc_der sig = { src, src_len };

	return check_without_key_var(ctx, sig) ?:
	       ecc_check_message_len(ctx->base.type, ctx->scheme, in_len) ?:
	       ecc_signing_verify_var(ctx, sig, (struct ecc_der){ in, in_len });
}

static int signer_set_pub_key(struct crypto_sig *tfm, const void *key, unsigned int len)
{
	return ecc_signing_set_pub_key(crypto_sig_ctx(tfm), key, len);
}

static int signer_set_priv_key(struct crypto_sig *tfm, const void *key, unsigned int len)
{
	return ecc_signing_set_priv_key(crypto_sig_ctx(tfm), key, len);
}

static const struct ecc_alg *alg_of(struct crypto_sig *tfm)
{
	return container_of(crypto_sig_alg(tfm), struct ecc_alg, sig);
}

static unsigned int signer_key_size(struct crypto_sig *tfm)
{
	unsigned int bits = alg_of(tfm)->type->signer_bits;

	return ECC_SIG_KEY_SIZE_IN_BITS ? bits : DIV_ROUND_UP(bits, 8);
}

static unsigned int signer_digest_size(struct crypto_sig *tfm)
{
	return alg_of(tfm)->scheme->max_len;
}

static unsigned int signer_max_size(struct crypto_sig *tfm)
{
	return ecc_signing_max_len(crypto_sig_ctx(tfm));
}

static int signer_init(struct crypto_sig *tfm)
{
	return ecc_signing_init(crypto_sig_ctx(tfm), alg_of(tfm));
}

static void signer_exit(struct crypto_sig *tfm)
{
	ecc_signing_exit(crypto_sig_ctx(tfm));
}

static const struct sig_alg signer_ops = {
	.sign			= signer_sign,
	.verify			= signer_verify,
	.set_pub_key		= signer_set_pub_key,
	.set_priv_key		= signer_set_priv_key,
	.key_size		= signer_key_size,
	.digest_size		= signer_digest_size,
	.max_size		= signer_max_size,
	.init			= signer_init,
	.exit			= signer_exit,
	.base.cra_ctxsize	= sizeof(struct ecc_signing_tfm),
};

static int add_scheme(struct ecc_type *type, const struct ecc_scheme *scheme)
{
	bool outranked = IS_ENABLED(CONFIG_CRYPTO_ECDSA) && type->in_kernel &&
			 ecc_priority < GENERIC_PRIORITY;
	const char *prefix = type->signer->prefix;
	struct ecc_alg *alg = ecc_alg_add(ECC_ALG_SIG, &signer_ops, prefix, type);
	struct crypto_alg *base;

	if (!alg)
		return -ENOMEM;
	alg->scheme = scheme;
	if (!scheme->template)
		return 0;

	/*
	 * Under the common name we would be found, whatever our priority, before the
	 * template had made an instance of the generic driver to compare us with.
	 */
	base = &alg->sig.base;
	scnprintf(base->cra_name, CRYPTO_MAX_ALG_NAME, "%s(%s%s%s)", scheme->template, prefix,
		  type->name, outranked ? ECC_DRIVER_SUFFIX : "");
	scnprintf(base->cra_driver_name, CRYPTO_MAX_ALG_NAME, "%s(%s%s" ECC_DRIVER_SUFFIX ")",
		  scheme->template, prefix, type->name);
	return 0;
}

int ecc_add_signers(struct ecc_type *first)
{
	struct ecc_type *type;
	unsigned int i;
	int err = 0;

	if (!ECC_HAS_SIG) {
		pr_notice_once("no signatures: the kernel lacks CONFIG_CRYPTO_SIG2\n");
		return 0;
	}
	ecc_for_each_type(type, first) {
		if (!type->signer || !type->signer->prefix)
			continue;
		for (i = 0; i < type->signer->nr_schemes && !err; i++)
			err = add_scheme(type, &type->signer->schemes[i]);
	}
	return err;
}
