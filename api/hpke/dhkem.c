// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "api/hpke/dhkem.h"
#include "api/hpke/kdf.h"
#include "api/keys/key.h"

/* The names are those of the RFC. */
struct dhkem {
	u8 prk[SHA512_DIGEST_SIZE];
	u8 *dh;
	u8 kem_context[];	/* enc, then the recipient's key; @dh follows them */
};

static struct dhkem *dhkem_alloc(const struct ecc_type *type)
{
	struct dhkem *op;

	op = kmalloc(struct_size(op, kem_context, 2 * type->public_len + type->secret_len),
		     GFP_KERNEL);
	if (op)
		op->dh = op->kem_context + 2 * type->public_len;
	return op;
}

/* From dh, and from enc at the start of kem_context. */
static int extract_and_expand(struct dhkem *op, const struct ecc_key *recipient, u8 *secret)
{
	const struct ecc_type *type = recipient->type;
	const struct ecc_bytes context = { op->kem_context, 2 * type->public_len };
	const struct ecc_bytes dh = { op->dh, type->secret_len };
	const struct ecc_hpke_kdf kdf = ecc_hpke_kem_kdf(type);

	return type->ops->export_public(recipient, op->kem_context + type->public_len, NULL) ?:
	       ecc_hpke_extract(&kdf, op->prk, ECC_HPKE_EMPTY, "eae_prk", dh) ?:
	       ecc_hpke_expand(&kdf, secret, type->kem_secret_len, op->prk, "shared_secret",
			       context);
}

/* Fill in dh and enc. */
static int agree_with_new_key(struct dhkem *op, const struct ecc_key *recipient)
{
	struct ecc_type *type = recipient->type;
	struct ecc_key *ephemeral = ecc_key_ephemeral(recipient);
	int err;

	if (IS_ERR(ephemeral))
		return PTR_ERR(ephemeral);
	err = type->ops->export_public(recipient, op->kem_context, NULL) ?:
	      ecc_key_agree(ephemeral, op->dh, op->kem_context + type->marker.len, NULL) ?:
	      type->ops->export_public(ephemeral, op->kem_context, NULL);
	ecc_key_put(ephemeral);
	return err;
}

static int dhkem_encapsulate(const struct ecc_key *key, u8 *secret, u8 *enc)
{
	struct dhkem *op = dhkem_alloc(key->type);
	int err;

	if (!op)
		return -ENOMEM;
	err = agree_with_new_key(op, key) ?: extract_and_expand(op, key, secret);
	if (!err)
		memcpy(enc, op->kem_context, key->type->public_len);
	kfree_sensitive(op);
	return err;
}

static int dhkem_decapsulate(const struct ecc_key *key, u8 *secret, const u8 *enc)
{
	const struct ecc_type *type = key->type;
	struct dhkem *op;
	int err;

	if (!ecc_der_starts_with((struct ecc_der){ enc, type->public_len }, type->marker))
		return -EBADMSG;
	op = dhkem_alloc(type);
	if (!op)
		return -ENOMEM;

	memcpy(op->kem_context, enc, type->public_len);
	err = type->agreement->agree(key, op->dh, op->kem_context + type->marker.len, NULL);
	err = err == -EINVAL ? -EBADMSG : err ?: extract_and_expand(op, key, secret);
	kfree_sensitive(op);
	return err;
}

static const struct ecc_kem dhkem = {
	.encapsulate	= dhkem_encapsulate,
	.decapsulate	= dhkem_decapsulate,
};

void ecc_dhkem_attach(struct ecc_type *type, u16 kem_id, u16 kdf_id)
{
	type->kem = &dhkem;
	type->kem_id = kem_id;
	type->kdf_id = kdf_id;
	type->kem_len = type->public_len;
	type->kem_secret_len = ecc_hpke_hash(kdf_id);
}
