// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/printk.h>

#include "api/lib/digest.h"
#include "arch/timing.h"
#include "compat/crypto.h"

int ecc_digest_open(struct ecc_digest *digest, const char *name)
{
	struct crypto_shash *tfm = ECC_HAS_SHASH ? crypto_alloc_shash(name, 0, 0) : ERR_PTR(-ENOENT);

	if (!IS_ERR(tfm)) {
		digest->tfm = tfm;
		return 0;
	}
	if (PTR_ERR(tfm) != -ENOENT)
		return PTR_ERR(tfm);
	pr_warn_ratelimited("the kernel has no %s\n", name);
	return -ENOPKG;
}

void ecc_digest_close(struct ecc_digest *digest)
{
	if (ECC_HAS_SHASH && digest->tfm)
		crypto_free_shash(digest->tfm);
}

int ecc_digest(struct ecc_digest *digest, u8 *out, const u8 *head, size_t head_len, const u8 *tail,
	       size_t tail_len)
{
	struct shash_desc *desc = (struct shash_desc *)digest->desc;

	if (!ECC_HAS_SHASH)
		return -ENOPKG;
	ecc_fix_timing();
	desc->tfm = digest->tfm;
	return crypto_shash_init(desc) ?: crypto_shash_update(desc, head, head_len) ?:
	       crypto_shash_finup(desc, tail, tail_len, out);
}
