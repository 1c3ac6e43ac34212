// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* An akcipher for each type that can encapsulate. */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/module.h>

#include "api/crypto/algs.h"
#include "api/crypto/tfm.h"
#include "api/hpke/hpke.h"

static int crypt_text(struct ecc_tfm *ctx, bool seal, u8 *text, size_t in_len, size_t out_len)
{
	struct ecc_key *key = ecc_tfm_key(ctx, !seal);
	const struct ecc_der in = { text, in_len };
	int ret;

	if (!key)
		return -EINVAL;
	ret = seal ? ecc_hpke_seal(key, ECC_HPKE_PLAIN, text, out_len, in) :
		     ecc_hpke_open(key, ECC_HPKE_PLAIN, text, out_len, in);
	ecc_key_put(key);
	return min(ret, 0);
}

static int hpke_crypt(struct akcipher_request *req, bool seal, unsigned int out_len)
{
	struct ecc_tfm *ctx = akcipher_tfm_ctx(crypto_akcipher_reqtfm(req));
	struct ecc_type *type = ctx->type;
	u8 *text;
	int err;

	/* The cipher's transform is allocated for each message, which sleeps. */
	if (in_interrupt() || irqs_disabled())
		return -EOPNOTSUPP;
	if (req->dst_len < out_len) {
		req->dst_len = out_len;
		return ecc_refuse(type, ECC_REFUSED_LENGTH, -EOVERFLOW);
	}

	text = kmalloc(max(req->src_len, out_len), GFP_KERNEL);
	if (!text)
		return -ENOMEM;
	err = ecc_sg_check(type, req->dst, out_len) ?:
	      ecc_sg_read(type, req->src, text, req->src_len) ?:
	      crypt_text(ctx, seal, text, req->src_len, out_len);
	if (!err) {
		req->dst_len = out_len;
		err = ecc_sg_write(type, req->dst, text, out_len);
	}
	kfree_sensitive(text);
	return err;
}

static struct ecc_type *hpke_type(struct crypto_akcipher *tfm)
{
	return container_of(crypto_akcipher_alg(tfm), struct ecc_alg, akcipher)->type;
}

static unsigned int hpke_max_size(struct crypto_akcipher *tfm)
{
	return ecc_hpke_max_len(hpke_type(tfm), ECC_HPKE_PLAIN);
}

static int hpke_encrypt(struct akcipher_request *req)
{
	struct ecc_type *type = hpke_type(crypto_akcipher_reqtfm(req));

	if (req->src_len > ECC_NEON_MAX_MESSAGE_LEN)
		return ecc_refuse(type, ECC_REFUSED_LENGTH, -EMSGSIZE);
	return hpke_crypt(req, true, req->src_len + ecc_hpke_overhead(type));
}

static int hpke_decrypt(struct akcipher_request *req)
{
	struct crypto_akcipher *tfm = crypto_akcipher_reqtfm(req);
	struct ecc_type *type = hpke_type(tfm);

	if (req->src_len < ecc_hpke_overhead(type) || req->src_len > hpke_max_size(tfm))
		return ecc_refuse(type, ECC_REFUSED_CIPHERTEXT, -EBADMSG);
	return hpke_crypt(req, false, req->src_len - ecc_hpke_overhead(type));
}

static int hpke_set_pub_key(struct crypto_akcipher *tfm, const void *raw, unsigned int len)
{
	return ecc_tfm_import(akcipher_tfm_ctx(tfm), ECC_NEON_USE_NONE, raw, len, ECC_STRICT);
}

static int hpke_set_priv_key(struct crypto_akcipher *tfm, const void *raw, unsigned int len)
{
	return ecc_tfm_import(akcipher_tfm_ctx(tfm), ECC_NEON_USE_DECRYPT, raw, len, ECC_STRICT);
}

static int hpke_init(struct crypto_akcipher *tfm)
{
	return ecc_tfm_init(akcipher_tfm_ctx(tfm), hpke_type(tfm));
}

static void hpke_exit(struct crypto_akcipher *tfm)
{
	ecc_tfm_exit(akcipher_tfm_ctx(tfm));
}

static const struct akcipher_alg hpke_ops = {
	.encrypt		= hpke_encrypt,
	.decrypt		= hpke_decrypt,
	.set_pub_key		= hpke_set_pub_key,
	.set_priv_key		= hpke_set_priv_key,
	.max_size		= hpke_max_size,
	.init			= hpke_init,
	.exit			= hpke_exit,
	.base.cra_ctxsize	= sizeof(struct ecc_tfm),
};

int ecc_add_hpke(struct ecc_type *first)
{
	struct ecc_type *type;
	const char *missing;

	ecc_for_each_type(type, first) {
		if (!type->kem)
			continue;
		missing = ECC_HAS_AKCIPHER ? ecc_hpke_missing(type) : "CONFIG_CRYPTO_AKCIPHER2";
		if (missing)
			pr_notice("no " ECC_HPKE_PREFIX "%s: the kernel lacks %s\n", type->name,
				  missing);
		else if (!ecc_alg_add(ECC_ALG_AKCIPHER, &hpke_ops, ECC_HPKE_PREFIX, type))
			return -ENOMEM;
	}
	return 0;
}

MODULE_ALIAS("crypto-" ECC_HPKE_PREFIX "*");
