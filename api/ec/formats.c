// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* SEC1 (RFC 5915) and RFC 5480, with RFC 8410 for the Montgomery curves. */
#include "api/ec/formats.h"

#define SEC1_VERSION	1

/* 1.2.840.10045.2.1 */
static const u8 id_ec_public_key[] = { 0x2a, 0x86, 0x48, 0xce, 0x3d, 0x02, 0x01 };
static const u8 uncompressed = ECC_POINT_UNCOMPRESSED;

void ecc_curve_describe(struct ecc_curve_type *described, const struct ec_curve *curve)
{
	const struct ecc_der oid = { (const u8 *)curve->oid, curve->oid_len };
	struct ecc_type *type = &described->type;

	described->curve = curve;
	type->name = curve->name;
	type->bits = curve->bits;
	type->seed_len = ec_seed_len(curve);
	type->private_len = ec_field_len(curve);
	type->secret_len = ec_field_len(curve);
	type->marker = (struct ecc_der){ &uncompressed, curve->kind != EC_MONTGOMERY };
	type->public_len = type->marker.len + ec_public_len(curve);

	/* The identifier of a Montgomery curve names an algorithm. */
	if (curve->kind == EC_MONTGOMERY) {
		type->oid = oid;
	} else if (oid.len) {
		type->oid = (struct ecc_der){ id_ec_public_key, sizeof(id_ec_public_key) };
		type->parameters_tag = ECC_DER_OID;
		type->parameters = oid;
	}
}

/* The fields of ECPrivateKey.  Inside PKCS#8 the curve has been @named already. */
static int parse_sec1(struct ecc_payload *payload, struct ecc_der in, bool named)
{
	struct ecc_der secret, field, oid;

	if (!payload->type->parameters_tag || ecc_der_read_version(&in) != SEC1_VERSION ||
	    ecc_der_read(&in, ECC_DER_OCTET_STRING, &secret))
		return -EBADMSG;
	if (!ecc_der_read(&in, ECC_DER_EXPLICIT(0), &field))
		named = !ecc_der_read(&field, ECC_DER_OID, &oid) && !field.len &&
			ecc_der_equal(oid, payload->type->parameters);
	if (!named)
		return -EBADMSG;

	payload->secret = secret;
	if (!ecc_der_read(&in, ECC_DER_EXPLICIT(1), &field) &&
	    !ecc_der_last_bits(field, ECC_DER_BIT_STRING, &payload->public))
		return -EINVAL;
	return in.len ? -EINVAL : 0;
}

int ecc_curve_parse_sec1(struct ecc_payload *payload, struct ecc_der fields)
{
	return parse_sec1(payload, fields, false);
}

bool ecc_parse_rfc8410_secret(struct ecc_payload *payload, struct ecc_der in)
{
	return !ecc_der_read(&in, ECC_DER_OCTET_STRING, &payload->secret) && !in.len &&
	       payload->secret.len == payload->type->private_len;
}

bool ecc_curve_parse_pkcs8(struct ecc_payload *payload, struct ecc_der in)
{
	struct ecc_der fields;

	if (ecc_type_curve(payload->type)->kind == EC_MONTGOMERY)
		return ecc_parse_rfc8410_secret(payload, in);
	return !ecc_der_read(&in, ECC_DER_SEQUENCE, &fields) && !in.len &&
	       !parse_sec1(payload, fields, true);
}
