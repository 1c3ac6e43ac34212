// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "api/ec/ops.h"
#include "api/ec/signature.h"
#include "api/hpke/dhkem.h"
#include "api/keys/glitch.h"
#include "compat/crypto.h"
#include "fp/mask.h"

/* The first byte of a point; the lowest bit of these two tells one y from the other. */
#define POINT_COMPRESSED	0x02
#define POINT_HYBRID		0x06

static int curve_prepare(struct ecc_type *type)
{
	return PTR_ERR_OR_ZERO(ecc_group_get(type));
}

/* The type has been prepared, so its group is there. */
static struct ecc_pair *new_pair(struct ecc_key *key)
{
	struct ecc_pair *pair = ecc_key_pair(key);

	pair->group = ecc_group_peek(key->type);
	return pair;
}

/*
 * The generic driver counts a coordinate in limbs.  Since it got P-521 it takes
 * any length that rounds up to the right number; before, it overlooked one byte
 * after the point.
 */
static noinline_for_stack int set_generic_point(struct ecc_pair *pair, struct ecc_der point)
{
	const struct ec_curve *curve = ecc_pair_curve(pair);
	size_t want = ec_field_len(curve), got = (point.len - 1) / 2;
	u8 pub[2 * EC_MAX_LEN];

	if (!point.len || point.data[0] != ECC_POINT_UNCOMPRESSED)
		return ecc_curve_refuse(curve, ECC_REFUSED_ENCODING, -EINVAL);
	if (ECC_GENERIC_HAS_P521 ? point.len % 2 == 0 || ALIGN(got, 8) != ecc_limb_bytes(curve) :
				   got != want)
		return ecc_curve_refuse(curve, ECC_REFUSED_LENGTH, -EINVAL);
	if (!ecc_resize_var(pub, want, point.data + 1, got) ||
	    !ecc_resize_var(pub + want, want, point.data + 1 + got, got))
		return ecc_curve_refuse(curve, ECC_REFUSED_POINT, -EINVAL);
	return ecc_pair_set_public(pair, pub, 2 * want);
}

static int curve_import_public(struct ecc_key *key, struct ecc_der point, enum ecc_dialect dialect)
{
	struct ecc_pair *pair = new_pair(key);
	struct ecc_type *type = key->type;

	if (dialect == ECC_AS_KERNEL && type->in_kernel)
		return set_generic_point(pair, point);
	if (dialect == ECC_FROM_FILE && type->marker.len && point.len == 1 + type->private_len &&
	    (point.data[0] & ~1) == POINT_COMPRESSED)
		return ecc_refuse(type, ECC_REFUSED_ENCODING, -EOPNOTSUPP);
	if (!ecc_der_starts_with(point, type->marker))
		return ecc_refuse(type, ECC_REFUSED_ENCODING, -EINVAL);
	return ecc_pair_set_public(pair, point.data + type->marker.len,
				   point.len - type->marker.len);
}

static noinline_for_stack int choose_private(struct ecc_key *key, struct ecc_der candidates)
{
	struct ecc_pair *pair = new_pair(key);
	unsigned int len = key->type->private_len;
	u8 d[EC_MAX_LEN];
	int err;

	ec_choose_private(pair->group, d, candidates.data, (unsigned int)candidates.len / len);
	err = ecc_pair_set_private(pair, d, len);
	memzero_explicit(d, sizeof(d));
	return err;
}

static int curve_import_private(struct ecc_key *key, struct ecc_der secret,
				enum ecc_dialect dialect)
{
	size_t len = key->type->private_len;
	u8 d[EC_MAX_LEN] = { };
	u32 excess = 0;
	int err;

	if (dialect == ECC_CANDIDATES)
		return choose_private(key, secret);
	if (dialect != ECC_FROM_FILE)
		return ecc_pair_set_private(new_pair(key), secret.data, secret.len);

	/* Writers of SEC1 pad the number to the length of n, or not at all, or add a sign byte. */
	for (; secret.len > len; secret.len--)
		excess = fp_barrier(excess | *secret.data++);
	/* Only a key that is refused has a bit there. */
	if (!fp_declassify(fp_mask_zero(excess)))
		return ecc_refuse(key->type, ECC_REFUSED_SCALAR, -EINVAL);

	memcpy(d + len - secret.len, secret.data, secret.len);
	err = ecc_pair_set_private(new_pair(key), d, len);
	memzero_explicit(d, sizeof(d));
	return err;
}

static int curve_generate(struct ecc_key *key)
{
	return ecc_pair_generate(new_pair(key));
}

static int curve_derive(struct ecc_key *key, const u8 *seed)
{
	ecc_pair_from_seed(new_pair(key), seed);
	return 0;
}

/*
 * The point in a private key is never used, only compared, to catch a damaged
 * file.  On a binary curve its bit of y would take a division, so x must do.
 */
static bool matches_point(const struct ecc_pair *pair, struct ecc_der point)
{
	const struct ec_curve *curve = ecc_pair_curve(pair);
	size_t len = ec_public_len(curve);
	u8 form = point.data[0];

	if (curve->kind == EC_MONTGOMERY)
		return point.len == len && !memcmp(point.data, pair->pub, len);

	if (form != ECC_POINT_UNCOMPRESSED) {
		if (curve->kind == EC_PRIME && (form ^ pair->pub[len - 1]) & 1)
			return false;
		if ((form & ~1) == POINT_COMPRESSED)
			len /= 2;
		else if ((form & ~1) != POINT_HYBRID)
			return false;
	}
	return point.len == 1 + len && !memcmp(point.data + 1, pair->pub, len);
}

static int curve_complete(struct ecc_key *key, struct ecc_der claimed)
{
	int err = ecc_checked(key->type, ecc_pair_complete(ecc_key_pair(key)));

	if (!err && claimed.len && !matches_point(ecc_key_pair(key), claimed))
		return ecc_refuse(key->type, ECC_REFUSED_POINT, -EKEYREJECTED);
	return err;
}

static int curve_export_public(const struct ecc_key *key, u8 *out, void *space)
{
	const struct ecc_pair *pair = ecc_key_pair(key);
	const struct ecc_der marker = key->type->marker;
	int err = 0;

	if (pair->has_public)
		memcpy(out + marker.len, pair->pub, ecc_bare_len(key->type));
	else
		err = ec_public_key(pair->group, out + marker.len, pair->d, space);
	if (!err)
		memcpy(out, marker.data, marker.len);
	return ecc_checked(key->type, err);
}

static unsigned int curve_export_private(const struct ecc_key *key, u8 *out)
{
	memcpy(out, ecc_key_pair(key)->d, key->type->private_len);
	return key->type->private_len;
}

static const struct ecc_type_ops curve_ops = {
	.import_public	= curve_import_public,
	.import_private	= curve_import_private,
	.generate	= curve_generate,
	.derive		= curve_derive,
	.complete	= curve_complete,
	.export_public	= curve_export_public,
	.export_private	= curve_export_private,
	.parse_pkcs8	= ecc_curve_parse_pkcs8,
	.parse_file	= ecc_curve_parse_sec1,
	.prepare	= curve_prepare,
	.status		= ecc_curve_status,
	.time		= ecc_curve_time,
};

static int curve_agree(const struct ecc_key *key, u8 *secret, const u8 *peer, void *space)
{
	const struct ecc_pair *pair = ecc_key_pair(key);

	return ecc_checked(key->type, ec_shared_secret(pair->group, secret, pair->d, peer, space));
}

static const struct ecc_agreement ecdh = {
	.prefix		= "ecdh-",
	.packed		= true,
	.agree		= curve_agree,
	.add_drivers	= ecc_add_mqv,
};

/* Named and keyed as the kernel's own curve25519. */
static const struct ecc_agreement montgomery_dh = {
	.prefix		= "",
	.agree		= curve_agree,
};

void ecc_curve_attach_ops(struct ecc_type *type)
{
	static const char * const generic[] = { "nist-p192", "nist-p256", "nist-p384", "nist-p521" };
	const struct ec_curve *curve = ecc_type_curve(type);

	type->ops = &curve_ops;
	type->data_size = sizeof(struct ecc_pair);
	type->space_size = EC_SPACE_SIZE;
	if (curve->hpke_kem)
		ecc_dhkem_attach(type, curve->hpke_kem, curve->hpke_kdf);
	if (curve->kind == EC_MONTGOMERY) {
		type->agreement = &montgomery_dh;
		return;
	}

	type->agreement = &ecdh;
	type->signer = &ecc_ecdsa_signer;
	/* The size of n and not of the field, since templates take the width of r and s from it. */
	type->signer_bits = curve->order_bits;
	type->in_kernel = match_string(generic, ARRAY_SIZE(generic) - !ECC_GENERIC_HAS_P521,
				       curve->name) >= 0;
}
