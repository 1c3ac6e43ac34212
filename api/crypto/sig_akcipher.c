// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Signature drivers on kernels where those are akciphers.  Each has its type's first scheme. */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/oid_registry.h>

#include "api/crypto/signing.h"

/* The most that the kernel's ASN.1 decoder takes. */
#define MAX_SIGNATURE_LEN	0xffff

static u8 *buffer_for(const struct akcipher_request *req, size_t len)
{
	if (req->base.flags & CRYPTO_TFM_REQ_MAY_SLEEP)
		return kvmalloc(len, GFP_KERNEL);
	return kmalloc(len, GFP_ATOMIC | __GFP_NOWARN);
}

/* How much of an input of @len bytes needs reading. */
static unsigned int input_len(const struct ecc_signing_tfm *ctx, unsigned int len)
{
	return ctx->scheme->cut_len ? min(len, ctx->scheme->cut_len) : len;
}

static int signer_sign(struct akcipher_request *req)
{
	struct ecc_signing_tfm *ctx = akcipher_tfm_ctx(crypto_akcipher_reqtfm(req));
	unsigned int len = input_len(ctx, req->src_len), max_len = ecc_signing_max_len(ctx);
	struct ecc_type *type = ctx->base.type;
	int ret = ecc_check_message_len(type, ctx->scheme, len);
	u8 *buf;

	if (ret)
		return ret;
	buf = buffer_for(req, max(len, max_len));
	if (!buf)
		return -ENOMEM;
	/* Source and destination may be one buffer, so all of the input is read first. */
	ret = ecc_sg_check(type, req->dst, min(req->dst_len, max_len)) ?:
	      ecc_sg_read(type, req->src, buf, len) ?:
	      ecc_signing_sign(ctx, buf, req->dst_len, (struct ecc_der){ buf, len });
	if (ret == -EOVERFLOW)
		req->dst_len = max_len;
	if (ret >= 0) {
		req->dst_len = ret;
		ret = ecc_sg_write(type, req->dst, buf, ret);
	}
	kvfree(buf);
	return ret;
}

/* The source holds src_len bytes of signature and then dst_len bytes of what was signed. */
static int signer_verify(struct akcipher_request *req)
{
	struct ecc_signing_tfm *ctx = akcipher_tfm_ctx(crypto_akcipher_reqtfm(req));
	size_t len = input_len(ctx, req->dst_len), total;
	struct ecc_type *type = ctx->base.type;
	u8 *buf;
	int err;

	/* Here the generic driver misses its key before it looks at the signature. */
	if (!ecc_tfm_has_key(&ctx->base))
		return ecc_refuse(type, ECC_REFUSED_NO_KEY, -EINVAL);
	if (req->src_len > MAX_SIGNATURE_LEN)
		return ecc_refuse(type, ECC_REFUSED_ENCODING, type->in_kernel ? -EMSGSIZE : -EBADMSG);
	err = ecc_check_message_len(type, ctx->scheme, len);
	if (err)
		return err;

	total = req->src_len + len;
	buf = buffer_for(req, total);
	if (!buf)
		return -ENOMEM;
	err = ecc_sg_read(type, req->src, buf, total) ?:
	      ecc_signing_verify_var(ctx, (struct ecc_der){ buf, req->src_len },
				     (struct ecc_der){ buf + req->src_len, len });
	kvfree(buf);
	return err;
}

static int signer_set_pub_key(struct crypto_akcipher *tfm, const void *key, unsigned int len)
{
	return ecc_signing_set_pub_key(akcipher_tfm_ctx(tfm), key, len);
}

static int signer_set_priv_key(struct crypto_akcipher *tfm, const void *key, unsigned int len)
{
	return ecc_signing_set_priv_key(akcipher_tfm_ctx(tfm), key, len);
}

static unsigned int signer_max_size(struct crypto_akcipher *tfm)
{
	struct ecc_signing_tfm *ctx = akcipher_tfm_ctx(tfm);
	const struct ecc_type *type = ctx->base.type;

	/* For ECDSA the key code works out a signature's size from this, and the key's too. */
	if (type->signer->oid == OID_id_ecPublicKey)
		return DIV_ROUND_UP(type->bits, 8);
	return ecc_signing_max_len(ctx);
}

static int signer_init(struct crypto_akcipher *tfm)
{
	return ecc_signing_init(akcipher_tfm_ctx(tfm),
				container_of(crypto_akcipher_alg(tfm), struct ecc_alg, akcipher));
}

static void signer_exit(struct crypto_akcipher *tfm)
{
	ecc_signing_exit(akcipher_tfm_ctx(tfm));
}

static const struct akcipher_alg signer_ops = {
	.sign			= signer_sign,
	.verify			= signer_verify,
	.set_pub_key		= signer_set_pub_key,
	.set_priv_key		= signer_set_priv_key,
	.max_size		= signer_max_size,
	.init			= signer_init,
	.exit			= signer_exit,
	.base.cra_ctxsize	= sizeof(struct ecc_signing_tfm),
};

int ecc_add_signers(struct ecc_type *first)
{
	struct ecc_type *type;
	struct ecc_alg *alg;

	if (!ECC_HAS_AKCIPHER) {
		pr_notice_once("no signatures: the kernel lacks CONFIG_CRYPTO_AKCIPHER2\n");
		return 0;
	}
	ecc_for_each_type(type, first) {
		if (!type->signer || !type->signer->prefix)
			continue;
		alg = ecc_alg_add(ECC_ALG_AKCIPHER, &signer_ops, type->signer->prefix, type);
		if (!alg)
			return -ENOMEM;
		alg->scheme = type->signer->schemes;
	}
	return 0;
}
