// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * SEC1 (RFC 5915), PKCS#8 (RFC 5958) and SPKI (RFC 5480), with RFC 8410 for the
 * Montgomery curves.  Until a key has named one of our curves it may be meant for
 * another parser, so a fault is -EBADMSG; from then on it is -EINVAL.
 */
#include "api/keys/payload.h"

#define UNCOMPRESSED		0x04
#define SEC1_VERSION		1
#define PKCS8_VERSION_PUBLIC	1	/* the version that may carry a public half */
#define PKCS8_ATTRIBUTES	ECC_DER_EXPLICIT(0)
#define PKCS8_PUBLIC_KEY	0x81

/* 1.2.840.10045.2.1 */
static const u8 id_ec_public_key[] = { 0x2a, 0x86, 0x48, 0xce, 0x3d, 0x02, 0x01 };

static bool equals(struct ecc_der der, const void *bytes, size_t len)
{
	return len && der.len == len && !memcmp(der.data, bytes, len);
}

/* The curve whose identifier is all of @in.  That of a Montgomery curve names an algorithm. */
static const struct ec_curve *named_curve(struct ecc_der in, bool montgomery)
{
	const struct ec_curve *curve;
	struct ecc_der oid;
	unsigned int i;

	if (ecc_der_read(&in, ECC_DER_OID, &oid) || in.len)
		return NULL;
	for (i = 0; (curve = ec_curve_at(i)); i++)
		if ((curve->kind == EC_MONTGOMERY) == montgomery &&
		    equals(oid, curve->oid, curve->oid_len))
			return curve;
	return NULL;
}

static const struct ec_curve *read_algorithm(struct ecc_der *in)
{
	struct ecc_der algorithm, parameters, oid;

	if (ecc_der_read(in, ECC_DER_SEQUENCE, &algorithm))
		return NULL;
	parameters = algorithm;
	if (!ecc_der_read(&parameters, ECC_DER_OID, &oid) &&
	    equals(oid, id_ec_public_key, sizeof(id_ec_public_key)))
		return named_curve(parameters, false);
	return named_curve(algorithm, true);
}

/* A version of 0 or 1, else a negative number. */
static int read_version(struct ecc_der *in)
{
	struct ecc_der version;

	if (ecc_der_read(in, ECC_DER_INTEGER, &version) || version.len != 1 || version.data[0] > 1)
		return -EBADMSG;
	return version.data[0];
}

/* A string of whole bytes that is all of @in. */
static int parse_point(struct ecc_der *point, struct ecc_der in, u8 tag)
{
	struct ecc_der bits;

	if (ecc_der_read(&in, tag, &bits) || in.len || bits.len < 2 || bits.data[0])
		return -EINVAL;
	point->data = bits.data + 1;
	point->len = bits.len - 1;
	return 0;
}

/* The fields of ECPrivateKey after its version.  Inside PKCS#8 the curve is known already. */
static int parse_sec1(struct ecc_payload *payload, struct ecc_der in)
{
	const struct ec_curve *curve = payload->curve;
	struct ecc_der field;

	if (ecc_der_read(&in, ECC_DER_OCTET_STRING, &payload->secret))
		return -EBADMSG;
	if (!ecc_der_read(&in, ECC_DER_EXPLICIT(0), &field))
		curve = named_curve(field, false);
	if (!curve || (payload->curve && curve != payload->curve))
		return -EBADMSG;

	payload->curve = curve;
	if (!ecc_der_read(&in, ECC_DER_EXPLICIT(1), &field) &&
	    parse_point(&payload->point, field, ECC_DER_BIT_STRING))
		return -EINVAL;
	return in.len ? -EINVAL : 0;
}

static bool parse_pkcs8_key(struct ecc_payload *payload, struct ecc_der in)
{
	struct ecc_der fields;

	if (payload->curve->kind == EC_MONTGOMERY)
		return !ecc_der_read(&in, ECC_DER_OCTET_STRING, &payload->secret) && !in.len &&
		       payload->secret.len == ec_field_len(payload->curve);
	return !ecc_der_read(&in, ECC_DER_SEQUENCE, &fields) && !in.len &&
	       read_version(&fields) == SEC1_VERSION && !parse_sec1(payload, fields);
}

/* The fields of OneAsymmetricKey after its version. */
static int parse_pkcs8(struct ecc_payload *payload, struct ecc_der in, int version)
{
	struct ecc_der field;

	payload->curve = read_algorithm(&in);
	if (!payload->curve)
		return -EBADMSG;
	if (ecc_der_read(&in, ECC_DER_OCTET_STRING, &field) || !parse_pkcs8_key(payload, field))
		return -EINVAL;
	if (ecc_der_peek(&in, PKCS8_ATTRIBUTES) && ecc_der_read(&in, PKCS8_ATTRIBUTES, &field))
		return -EINVAL;
	if (!in.len)
		return 0;

	if (version != PKCS8_VERSION_PUBLIC || parse_point(&field, in, PKCS8_PUBLIC_KEY))
		return -EINVAL;
	if (payload->point.len && !equals(field, payload->point.data, payload->point.len))
		return -EINVAL;
	payload->point = field;
	return 0;
}

static int parse_fields(struct ecc_payload *payload, struct ecc_der in)
{
	int version;

	if (ecc_der_peek(&in, ECC_DER_SEQUENCE)) {
		payload->kind = ECC_NEON_KIND_PUBLIC;
		payload->curve = read_algorithm(&in);
		if (!payload->curve)
			return -EBADMSG;
		/* Encrypted PKCS#8 has this shape too, but it names a cipher. */
		return parse_point(&payload->point, in, ECC_DER_BIT_STRING);
	}

	payload->kind = ECC_NEON_KIND_PRIVATE;
	version = read_version(&in);
	if (version < 0)
		return version;
	if (version == SEC1_VERSION && ecc_der_peek(&in, ECC_DER_OCTET_STRING))
		return parse_sec1(payload, in);
	return parse_pkcs8(payload, in, version);
}

int ecc_key_file_parse(struct ecc_payload *payload, struct ecc_der in)
{
	size_t len = in.len;
	struct ecc_der fields;
	int err;

	payload->curve = NULL;
	payload->point.len = 0;
	if (ecc_der_read(&in, ECC_DER_SEQUENCE, &fields))
		return -EBADMSG;
	err = parse_fields(payload, fields);
	if (err)
		return err;
	return in.len || len > ECC_NEON_MAX_PAYLOAD_LEN ? -EINVAL : 0;
}

static unsigned int element_len(unsigned int contents)
{
	return ecc_der_header_len(contents) + contents;
}

static unsigned int algorithm_len(const struct ec_curve *curve)
{
	return element_len(curve->oid_len) +
	       (curve->kind == EC_MONTGOMERY ? 0 : element_len(sizeof(id_ec_public_key)));
}

/* The count of unused bits, then the point. */
static unsigned int bits_len(const struct ec_curve *curve)
{
	return 1 + (curve->kind != EC_MONTGOMERY) + ec_public_len(curve);
}

static unsigned int fields_len(const struct ec_curve *curve)
{
	return element_len(algorithm_len(curve)) + element_len(bits_len(curve));
}

unsigned int ecc_spki_len(const struct ec_curve *curve)
{
	return curve->oid_len ? element_len(fields_len(curve)) : 0;
}

static u8 *put_oid(u8 *out, const void *oid, size_t len)
{
	out += ecc_der_put_header(out, ECC_DER_OID, len);
	memcpy(out, oid, len);
	return out + len;
}

unsigned int ecc_spki_put(u8 *out, const struct ec_curve *curve, const u8 *pub)
{
	out += ecc_der_put_header(out, ECC_DER_SEQUENCE, fields_len(curve));
	out += ecc_der_put_header(out, ECC_DER_SEQUENCE, algorithm_len(curve));
	if (curve->kind != EC_MONTGOMERY)
		out = put_oid(out, id_ec_public_key, sizeof(id_ec_public_key));
	out = put_oid(out, curve->oid, curve->oid_len);

	out += ecc_der_put_header(out, ECC_DER_BIT_STRING, bits_len(curve));
	*out++ = 0;
	if (curve->kind != EC_MONTGOMERY)
		*out++ = UNCOMPRESSED;
	memcpy(out, pub, ec_public_len(curve));
	return ecc_spki_len(curve);
}

const u8 *ecc_peer_unwrap(const struct ec_curve *curve, const u8 *peer, size_t len)
{
	struct ecc_der in = { peer, len };
	struct ecc_payload spki;

	if (len == ec_public_len(curve))
		return peer;
	if (len == ecc_spki_len(curve)) {
		/* At this length, the point of an SPKI on this curve is never compressed. */
		if (ecc_key_file_parse(&spki, in) || spki.kind != ECC_NEON_KIND_PUBLIC ||
		    spki.curve != curve)
			return NULL;
		in = spki.point;
		if (curve->kind == EC_MONTGOMERY)
			return in.len == ec_public_len(curve) ? in.data : NULL;
	}
	if (curve->kind == EC_MONTGOMERY || in.len != 1 + ec_public_len(curve) ||
	    in.data[0] != UNCOMPRESSED)
		return NULL;
	return in.data + 1;
}
