// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <crypto/hmac.h>

#include "compat/hmac512.h"

#ifdef ECC_SHA512_LIB

int ecc_hmac512_init(void)
{
	return 0;
}

void ecc_hmac512_exit(void)
{
}

int ecc_hmac512_setkey(struct ecc_hmac512_scratch *scratch, struct ecc_hmac512_key *key,
		       const u8 *raw)
{
	hmac_sha512_preparekey(&key->lib, raw, SHA512_DIGEST_SIZE);
	return 0;
}

int ecc_hmac512(struct ecc_hmac512_scratch *scratch, u8 *out,
		const struct ecc_hmac512_key *key, const u8 *in, size_t len)
{
	hmac_sha512_init(&scratch->lib, &key->lib);
	hmac_sha512_update(&scratch->lib, in, len);
	hmac_sha512_final(&scratch->lib, out);
	return 0;
}

#else

static struct crypto_shash *sha512_tfm;

int ecc_hmac512_init(void)
{
	struct crypto_shash *tfm;

	if (!ECC_HAS_SHASH)
		return -ENOENT;
	if (sha512_tfm)
		return 0;

	tfm = crypto_alloc_shash("sha512", 0, 0);
	if (IS_ERR(tfm))
		return PTR_ERR(tfm);
	if (crypto_shash_statesize(tfm) > ECC_HMAC512_STATE_SIZE) {
		crypto_free_shash(tfm);
		return -ENOENT;
	}
	sha512_tfm = tfm;
	return 0;
}

void ecc_hmac512_exit(void)
{
	if (ECC_HAS_SHASH && sha512_tfm)
		crypto_free_shash(sha512_tfm);
}

static struct shash_desc *scratch_desc(struct ecc_hmac512_scratch *scratch)
{
	struct shash_desc *desc = (struct shash_desc *)scratch->desc;

	desc->tfm = sha512_tfm;
	return desc;
}

static int hash_pad(struct ecc_hmac512_scratch *scratch, u8 *state, const u8 *raw, u8 pad)
{
	struct shash_desc *desc = scratch_desc(scratch);
	unsigned int i;

	memset(scratch->block, pad, SHA512_BLOCK_SIZE);
	for (i = 0; i < SHA512_DIGEST_SIZE; i++)
		scratch->block[i] ^= raw[i];
	return crypto_shash_init(desc) ?:
	       crypto_shash_update(desc, scratch->block, SHA512_BLOCK_SIZE) ?:
	       crypto_shash_export(desc, state);
}

int ecc_hmac512_setkey(struct ecc_hmac512_scratch *scratch, struct ecc_hmac512_key *key,
		       const u8 *raw)
{
	if (!ECC_HAS_SHASH)
		return -ENOENT;
	return hash_pad(scratch, key->inner, raw, HMAC_IPAD_VALUE) ?:
	       hash_pad(scratch, key->outer, raw, HMAC_OPAD_VALUE);
}

int ecc_hmac512(struct ecc_hmac512_scratch *scratch, u8 *out,
		const struct ecc_hmac512_key *key, const u8 *in, size_t len)
{
	struct shash_desc *desc = scratch_desc(scratch);

	if (!ECC_HAS_SHASH)
		return -ENOENT;
	return crypto_shash_import(desc, key->inner) ?:
	       crypto_shash_finup(desc, in, len, scratch->block) ?:
	       crypto_shash_import(desc, key->outer) ?:
	       crypto_shash_finup(desc, scratch->block, SHA512_DIGEST_SIZE, out);
}

#endif
