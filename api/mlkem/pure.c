// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <crypto/algapi.h>

#include "api/mlkem/key.h"
#include "api/mlkem/pure.h"

static int expand_seed(struct ecc_key *key)
{
	return mlkem_key_from_seed(ecc_mlkem_key(key), ecc_mlkem_engine(key->type),
				   ecc_mlkem_seed(key));
}

/* A reader that trusts the expanded key must not get another key from the same file. */
static int check_expanded(const struct ecc_key *key, struct ecc_der claimed)
{
	u8 *expanded = kmalloc(claimed.len, GFP_KERNEL);
	bool differs;

	if (!expanded)
		return -ENOMEM;
	mlkem_put_expanded(ecc_mlkem_key(key), expanded);
	/* The caller is told. */
	differs = crypto_memneq(expanded, claimed.data, claimed.len);
	kfree_sensitive(expanded);
	return differs ? ecc_refuse(key->type, ECC_REFUSED_SCALAR, -EKEYREJECTED) : 0;
}

static int pure_import_private(struct ecc_key *key, struct ecc_der raw, enum ecc_dialect dialect)
{
	struct ecc_mlkem_private parts = { .seed = raw };

	if (dialect == ECC_CODED && !ecc_mlkem_read_private(&parts, key->type, raw))
		return ecc_refuse(key->type, ECC_REFUSED_ENCODING, -EINVAL);
	if (parts.expanded.len && !parts.seed.len)
		return ecc_refuse(key->type, ECC_REFUSED_ENCODING, -ENODATA);
	return ecc_mlkem_take_seed(key, parts.seed) ?: expand_seed(key) ?:
	       parts.expanded.len ? check_expanded(key, parts.expanded) : 0;
}

static int pure_generate(struct ecc_key *key)
{
	return ecc_mlkem_draw_seed(key) ?: expand_seed(key);
}

static int pure_derive(struct ecc_key *key, const u8 *seed)
{
	return pure_import_private(key, (struct ecc_der){ seed, MLKEM_SEED_LEN }, ECC_STRICT);
}

static const struct ecc_type_ops pure_ops = {
	.import_public	= ecc_mlkem_import_public,
	.import_private	= pure_import_private,
	.generate	= pure_generate,
	.derive		= pure_derive,
	.complete	= ecc_mlkem_complete,
	.export_public	= ecc_mlkem_export_public,
	.export_private	= ecc_mlkem_export_private,
	.parse_pkcs8	= ecc_mlkem_parse_pkcs8,
	.prepare	= ecc_mlkem_prepare,
	.status		= ecc_mlkem_status,
	.time		= ecc_mlkem_time,
};

static int pure_decapsulate(const struct ecc_key *key, u8 *secret, const u8 *enc)
{
	return mlkem_decapsulate(ecc_mlkem_key(key), secret, enc);
}

static const struct ecc_kem pure_kem = {
	.encapsulate	= ecc_mlkem_encapsulate,
	.decapsulate	= pure_decapsulate,
};

void ecc_mlkem_attach(struct ecc_type *type)
{
	ecc_mlkem_describe(type);
	type->ops = &pure_ops;
	type->kem = &pure_kem;
	type->data_size = ecc_mlkem_data_size(type);
}
