// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <linux/random.h>

#include "api/mlkem/key.h"

int ecc_mlkem_take_seed(struct ecc_key *key, struct ecc_der raw)
{
	if (raw.len != key->type->private_len)
		return ecc_refuse(key->type, ECC_REFUSED_LENGTH, -EINVAL);
	memcpy(ecc_mlkem_seed(key), raw.data, raw.len);
	return 0;
}

int ecc_mlkem_draw_seed(struct ecc_key *key)
{
	return get_random_bytes_wait(ecc_mlkem_seed(key), key->type->private_len);
}

int ecc_mlkem_import_public(struct ecc_key *key, struct ecc_der raw, enum ecc_dialect dialect)
{
	struct ecc_type *type = key->type;
	int err;

	if (raw.len != type->public_len)
		return ecc_refuse(type, ECC_REFUSED_LENGTH, -EINVAL);
	err = mlkem_key_from_public_var(ecc_mlkem_key(key), ecc_mlkem_engine(type), raw.data);
	return err == -EINVAL ? ecc_refuse(type, ECC_REFUSED_POINT, err) : err;
}

int ecc_mlkem_export_public(const struct ecc_key *key, u8 *out, void *space)
{
	mlkem_put_public(ecc_mlkem_key(key), out);
	return 0;
}

unsigned int ecc_mlkem_export_private(const struct ecc_key *key, u8 *out)
{
	memcpy(out, ecc_mlkem_seed(key), key->type->private_len);
	return key->type->private_len;
}

int ecc_mlkem_complete(struct ecc_key *key, struct ecc_der claimed)
{
	struct ecc_type *type = key->type;
	u8 *raw;
	int err;

	if (!claimed.len)
		return 0;
	raw = kmalloc(type->public_len, GFP_KERNEL);
	err = raw ? type->ops->export_public(key, raw, NULL) : -ENOMEM;
	if (!err && !ecc_der_equal(claimed, (struct ecc_der){ raw, type->public_len }))
		err = ecc_refuse(type, ECC_REFUSED_POINT, -EKEYREJECTED);
	kfree(raw);
	return err;
}

int ecc_mlkem_encapsulate(const struct ecc_key *key, u8 *secret, u8 *enc)
{
	u8 message[MLKEM_MESSAGE_LEN];
	int err;

	err = get_random_bytes_wait(message, sizeof(message)) ?:
	      mlkem_encapsulate(ecc_mlkem_key(key), secret, enc, message);
	memzero_explicit(message, sizeof(message));
	return err;
}
