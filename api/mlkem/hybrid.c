// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "api/mlkem/hybrid.h"
#include "api/mlkem/key.h"

#define SEED_LEN	32

static struct ecc_type *curve_of(const struct ecc_key *key)
{
	return ecc_mlkem_type_of(key->type)->curve;
}

/* A whole key of the curve's type follows the seed, and is wiped with it. */
static struct ecc_key *curve_key(const struct ecc_key *key)
{
	return (struct ecc_key *)(ecc_mlkem_seed(key) + SEED_LEN);
}

static struct ecc_key *new_curve_key(struct ecc_key *key)
{
	curve_key(key)->type = curve_of(key);
	return curve_key(key);
}

/* The curve's point ends a public key and an encapsulation. */

static unsigned int public_point_at(const struct ecc_key *key)
{
	return key->type->public_len - curve_of(key)->public_len;
}

static unsigned int enc_point_at(const struct ecc_key *key)
{
	return key->type->kem_len - curve_of(key)->public_len;
}

static int hybrid_import_public(struct ecc_key *key, struct ecc_der raw, enum ecc_dialect dialect)
{
	const struct ecc_type *curve = curve_of(key);
	int err = ecc_mlkem_import_public(key, raw, dialect);

	if (err)
		return err;
	raw = (struct ecc_der){ raw.data + public_point_at(key), curve->public_len };
	err = curve->ops->import_public(new_curve_key(key), raw, ECC_STRICT);
	return err == -EINVAL ? ecc_refuse(key->type, ECC_REFUSED_POINT, err) : err;
}

/* The seed gives that of ML-KEM, and then the candidates for the curve's private key. */
static int expand_seed(struct ecc_key *key)
{
	const struct ecc_type *curve = curve_of(key);
	struct mlkem_engine *engine = ecc_mlkem_engine(key->type);
	size_t len = ecc_mlkem_type_of(key->type)->candidates * curve->private_len;
	u8 *seeds = kmalloc(MLKEM_SEED_LEN + len, GFP_KERNEL);
	int err;

	if (!seeds)
		return -ENOMEM;
	err = mlkem_shake256(engine, seeds, MLKEM_SEED_LEN + len, ecc_mlkem_seed(key), SEED_LEN) ?:
	      mlkem_key_from_seed(ecc_mlkem_key(key), engine, seeds) ?:
	      curve->ops->import_private(new_curve_key(key),
					 (struct ecc_der){ seeds + MLKEM_SEED_LEN, len },
					 ECC_CANDIDATES);
	kfree_sensitive(seeds);
	return err ?: curve->ops->complete(curve_key(key), (struct ecc_der){ });
}

static int hybrid_import_private(struct ecc_key *key, struct ecc_der raw, enum ecc_dialect dialect)
{
	return ecc_mlkem_take_seed(key, raw) ?: expand_seed(key);
}

static int hybrid_generate(struct ecc_key *key)
{
	return ecc_mlkem_draw_seed(key) ?: expand_seed(key);
}

static int hybrid_derive(struct ecc_key *key, const u8 *seed)
{
	return hybrid_import_private(key, (struct ecc_der){ seed, SEED_LEN }, ECC_STRICT);
}

static int hybrid_export_public(const struct ecc_key *key, u8 *out, void *space)
{
	/* The point is there already, so the curve needs no workspace. */
	return curve_of(key)->ops->export_public(curve_key(key), out + public_point_at(key), NULL) ?:
	       ecc_mlkem_export_public(key, out, space);
}

static int hybrid_prepare(struct ecc_type *type)
{
	struct ecc_type *curve = ecc_mlkem_type_of(type)->curve;

	return curve->ops->prepare(curve) ?: ecc_mlkem_prepare(type);
}

static const struct ecc_type_ops hybrid_ops = {
	.import_public	= hybrid_import_public,
	.import_private	= hybrid_import_private,
	.generate	= hybrid_generate,
	.derive		= hybrid_derive,
	.complete	= ecc_mlkem_complete,
	.export_public	= hybrid_export_public,
	.export_private	= ecc_mlkem_export_private,
	.prepare	= hybrid_prepare,
	.status		= ecc_mlkem_status,
	.time		= ecc_mlkem_time,
};

/* One operation: the combiner's input, in this order, and then the label. */
struct combiner {
	u8 *curve_secret, *sender, *recipient;
	size_t len;
	u8 mlkem_secret[];
};

/* With the recipient's point and the label filled in. */
static struct combiner *combiner_new(const struct ecc_key *key)
{
	const char *label = ecc_mlkem_type_of(key->type)->label;
	const struct ecc_type *curve = curve_of(key);
	size_t label_len = strlen(label);
	size_t len = MLKEM_SECRET_LEN + curve->secret_len + 2 * curve->public_len + label_len;
	struct combiner *op = kmalloc(struct_size(op, mlkem_secret, len), GFP_KERNEL);
	int err;

	if (!op)
		return ERR_PTR(-ENOMEM);
	op->curve_secret = op->mlkem_secret + MLKEM_SECRET_LEN;
	op->sender = op->curve_secret + curve->secret_len;
	op->recipient = op->sender + curve->public_len;
	op->len = len;
	memcpy(op->recipient + curve->public_len, label, label_len);

	err = curve->ops->export_public(curve_key(key), op->recipient, NULL);
	if (!err)
		return op;
	kfree(op);
	return ERR_PTR(err);
}

static int combine(const struct combiner *op, const struct ecc_key *key, u8 *secret)
{
	return mlkem_sha3_256(ecc_mlkem_engine(key->type), secret, op->mlkem_secret, op->len);
}

/* Fill in the curve's secret and the sender's point. */
static int agree_with_new_key(struct combiner *op, const struct ecc_key *key)
{
	struct ecc_type *curve = curve_of(key);
	struct ecc_key *ephemeral = kzalloc(ecc_key_size(curve), GFP_KERNEL);
	int err;

	if (!ephemeral)
		return -ENOMEM;
	ephemeral->type = curve;
	err = curve->ops->generate(ephemeral) ?:
	      curve->agreement->agree(ephemeral, op->curve_secret, op->recipient + curve->marker.len,
				      NULL) ?:
	      curve->ops->export_public(ephemeral, op->sender, NULL);
	kfree_sensitive(ephemeral);
	/* On Curve25519 a point of small order shows only now. */
	return err == -EINVAL ? ecc_refuse(key->type, ECC_REFUSED_POINT, err) : err;
}

static int hybrid_encapsulate(const struct ecc_key *key, u8 *secret, u8 *enc)
{
	struct combiner *op = combiner_new(key);
	int err;

	if (IS_ERR(op))
		return PTR_ERR(op);
	err = agree_with_new_key(op, key) ?: ecc_mlkem_encapsulate(key, op->mlkem_secret, enc) ?:
	      combine(op, key, secret);
	if (!err)
		memcpy(enc + enc_point_at(key), op->sender, curve_of(key)->public_len);
	kfree_sensitive(op);
	return err;
}

static int hybrid_decapsulate(const struct ecc_key *key, u8 *secret, const u8 *enc)
{
	const struct ecc_type *curve = curve_of(key);
	const struct ecc_der point = { enc + enc_point_at(key), curve->public_len };
	struct combiner *op;
	int err;

	if (!ecc_der_starts_with(point, curve->marker))
		return -EBADMSG;
	op = combiner_new(key);
	if (IS_ERR(op))
		return PTR_ERR(op);

	memcpy(op->sender, point.data, point.len);
	err = curve->agreement->agree(curve_key(key), op->curve_secret,
				      op->sender + curve->marker.len, NULL) ?:
	      mlkem_decapsulate(ecc_mlkem_key(key), op->mlkem_secret, enc) ?:
	      combine(op, key, secret);
	kfree_sensitive(op);
	return err == -EINVAL ? -EBADMSG : err;
}

static const struct ecc_kem hybrid_kem = {
	.encapsulate	= hybrid_encapsulate,
	.decapsulate	= hybrid_decapsulate,
};

void ecc_hybrid_attach(struct ecc_mlkem_type *hybrid, struct ecc_type *curve)
{
	struct ecc_type *type = &hybrid->type;
	unsigned int rank = ecc_mlkem_rank(type);

	BUILD_BUG_ON((MLKEM_KEY_SIZE(MLKEM_768) + SEED_LEN) % __alignof__(struct ecc_key));
	hybrid->curve = curve;
	type->ops = &hybrid_ops;
	type->kem = &hybrid_kem;
	type->seed_len = SEED_LEN;
	type->private_len = SEED_LEN;
	type->public_len = MLKEM_PUBLIC_LEN(rank) + curve->public_len;
	type->kem_len = MLKEM_CIPHERTEXT_LEN(rank) + curve->public_len;
	type->kem_secret_len = MLKEM_HASH_LEN;
	type->data_size = ecc_mlkem_data_size(type) + ecc_key_size(curve);
}
