// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "compat/sha512.h"

/* The kernel's vector code may hash all of an update with preemption off. */
#define MAX_UPDATE_LEN	1024

#ifdef ECC_SHA512_LIB

int ecc_sha512_init(void)
{
	return 0;
}

void ecc_sha512_exit(void)
{
}

int ecc_sha512(struct ecc_sha512_scratch *scratch, u8 *out, const u8 *in, size_t len)
{
	return ecc_sha512_concat(scratch, out, in, len, NULL, 0);
}

int ecc_sha512_concat(struct ecc_sha512_scratch *scratch, u8 *out, const u8 *head, size_t head_len,
		      const u8 *in, size_t len)
{
	size_t done;

	sha512_init(&scratch->lib);
	sha512_update(&scratch->lib, head, head_len);
	for (done = 0; done < len; done += MAX_UPDATE_LEN)
		sha512_update(&scratch->lib, in + done, min_t(size_t, len - done, MAX_UPDATE_LEN));
	sha512_final(&scratch->lib, out);
	return 0;
}

#else

static struct crypto_shash *sha512_tfm;

int ecc_sha512_init(void)
{
	struct crypto_shash *tfm;

	if (!ECC_HAS_SHASH)
		return -ENOENT;

	tfm = crypto_alloc_shash("sha512", 0, 0);
	if (IS_ERR(tfm))
		return PTR_ERR(tfm);
	sha512_tfm = tfm;
	return 0;
}

void ecc_sha512_exit(void)
{
	if (ECC_HAS_SHASH && sha512_tfm)
		crypto_free_shash(sha512_tfm);
}

int ecc_sha512(struct ecc_sha512_scratch *scratch, u8 *out, const u8 *in, size_t len)
{
	struct shash_desc *desc = (struct shash_desc *)scratch->desc;

	if (!ECC_HAS_SHASH)
		return -ENOENT;
	desc->tfm = sha512_tfm;
	return crypto_shash_digest(desc, in, len, out);
}

int ecc_sha512_concat(struct ecc_sha512_scratch *scratch, u8 *out, const u8 *head, size_t head_len,
		      const u8 *in, size_t len)
{
	struct shash_desc *desc = (struct shash_desc *)scratch->desc;
	size_t done;
	int err;

	if (!ECC_HAS_SHASH)
		return -ENOENT;
	desc->tfm = sha512_tfm;
	err = crypto_shash_init(desc) ?: crypto_shash_update(desc, head, head_len);
	for (done = 0; done < len && !err; done += MAX_UPDATE_LEN)
		err = crypto_shash_update(desc, in + done, min_t(size_t, len - done, MAX_UPDATE_LEN));
	return err ?: crypto_shash_final(desc, out);
}

#endif
