// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * PKCS#8 (RFC 5958) and SPKI (RFC 5280).  Until a key has named one of our types it
 * may be meant for another parser, so a fault is -EBADMSG; from then on it is -EINVAL.
 */
#include "api/keys/payload.h"

#define PKCS8_VERSION_PUBLIC	1	/* the version that may carry a public half */
#define PKCS8_ATTRIBUTES	ECC_DER_EXPLICIT(0)
#define PKCS8_PUBLIC_KEY	0x81

/* Take an AlgorithmIdentifier off @in, if it is that of @type. */
static bool read_algorithm(struct ecc_der *in, const struct ecc_type *type)
{
	struct ecc_der rest = *in, fields, field;

	if (!type->oid.len || ecc_der_read(&rest, ECC_DER_SEQUENCE, &fields) ||
	    ecc_der_read(&fields, ECC_DER_OID, &field) || !ecc_der_equal(field, type->oid))
		return false;
	if (type->parameters_tag && (ecc_der_read(&fields, type->parameters_tag, &field) ||
				     !ecc_der_equal(field, type->parameters)))
		return false;
	if (fields.len)
		return false;
	*in = rest;
	return true;
}

static int parse_spki(struct ecc_payload *payload, struct ecc_der in)
{
	payload->kind = ECC_NEON_KIND_PUBLIC;
	/* Encrypted PKCS#8 has this shape too, but it names a cipher. */
	if (!read_algorithm(&in, payload->type))
		return -EBADMSG;
	return ecc_der_last_bits(in, ECC_DER_BIT_STRING, &payload->public) ? 0 : -EINVAL;
}

static int parse_pkcs8(struct ecc_payload *payload, struct ecc_der in)
{
	const struct ecc_type_ops *ops = payload->type->ops;
	int version = ecc_der_read_version(&in);
	struct ecc_der field;

	if (version < 0 || !ops->parse_pkcs8 || !read_algorithm(&in, payload->type))
		return -EBADMSG;
	if (ecc_der_read(&in, ECC_DER_OCTET_STRING, &field) || !ops->parse_pkcs8(payload, field))
		return -EINVAL;
	if (ecc_der_peek(&in, PKCS8_ATTRIBUTES) && ecc_der_read(&in, PKCS8_ATTRIBUTES, &field))
		return -EINVAL;
	if (!in.len)
		return 0;

	if (version != PKCS8_VERSION_PUBLIC || !ecc_der_last_bits(in, PKCS8_PUBLIC_KEY, &field))
		return -EINVAL;
	if (payload->public.len && !ecc_der_equal(field, payload->public))
		return -EINVAL;
	payload->public = field;
	return 0;
}

/* Read a file's fields as a key of payload->type. */
static int parse_fields(struct ecc_payload *payload, struct ecc_der fields)
{
	const struct ecc_type_ops *ops = payload->type->ops;
	int err;

	if (ecc_der_peek(&fields, ECC_DER_SEQUENCE))
		return parse_spki(payload, fields);

	payload->kind = ECC_NEON_KIND_PRIVATE;
	err = parse_pkcs8(payload, fields);
	return err == -EBADMSG && ops->parse_file ? ops->parse_file(payload, fields) : err;
}

int ecc_key_file_parse(struct ecc_payload *payload, struct ecc_der in, bool contained)
{
	int err, unclaimed = -EBADMSG;
	size_t len = in.len;
	struct ecc_der fields;

	if (ecc_der_read(&in, ECC_DER_SEQUENCE, &fields))
		return -EBADMSG;
	ecc_for_each_type(payload->type, ecc_types) {
		const struct ecc_coding *coding = payload->type->coding;

		if (payload->type->needs_container && !contained)
			continue;
		err = parse_fields(payload, fields);
		if (err == -EBADMSG)
			continue;
		if (err || in.len || len > ECC_NEON_MAX_PAYLOAD_LEN)
			return -EINVAL;
		if (!coding)
			return 0;

		payload->dialect = ECC_CODED;
		unclaimed = coding->check_size(payload);
		if (unclaimed != -EOPNOTSUPP)
			break;
	}
	return unclaimed;
}

static unsigned int element_len(unsigned int contents)
{
	return ecc_der_header_len(contents) + contents;
}

static unsigned int algorithm_len(const struct ecc_type *type)
{
	return element_len(type->oid.len) +
	       (type->parameters_tag ? element_len(type->parameters.len) : 0);
}

/* The key comes after a count of unused bits. */
static unsigned int bits_len(const struct ecc_type *type, const u8 *raw)
{
	return 1 + (type->coding ? type->coding->put_public(NULL, type, raw) : type->public_len);
}

static unsigned int fields_len(const struct ecc_type *type, const u8 *raw)
{
	return element_len(algorithm_len(type)) + element_len(bits_len(type, raw));
}

unsigned int ecc_spki_len(const struct ecc_type *type, const u8 *raw)
{
	return type->oid.len ? element_len(fields_len(type, raw)) : 0;
}

static u8 *put_element(u8 *out, u8 tag, struct ecc_der contents)
{
	out += ecc_der_put_header(out, tag, contents.len);
	memcpy(out, contents.data, contents.len);
	return out + contents.len;
}

unsigned int ecc_spki_put(u8 *out, const struct ecc_type *type, const u8 *raw)
{
	out += ecc_der_put_header(out, ECC_DER_SEQUENCE, fields_len(type, raw));
	out += ecc_der_put_header(out, ECC_DER_SEQUENCE, algorithm_len(type));
	out = put_element(out, ECC_DER_OID, type->oid);
	if (type->parameters_tag)
		out = put_element(out, type->parameters_tag, type->parameters);

	out += ecc_der_put_header(out, ECC_DER_BIT_STRING, bits_len(type, raw));
	*out++ = 0;
	if (type->coding)
		type->coding->put_public(out, type, raw);
	else
		memcpy(out, raw, type->public_len);
	return ecc_spki_len(type, raw);
}

const u8 *ecc_peer_unwrap(const struct ecc_type *type, struct ecc_der peer)
{
	struct ecc_der fields;

	if (peer.len == ecc_bare_len(type))
		return peer.data;
	if (peer.len == ecc_spki_len(type, NULL) &&
	    (ecc_der_read(&peer, ECC_DER_SEQUENCE, &fields) || peer.len ||
	     !read_algorithm(&fields, type) ||
	     !ecc_der_last_bits(fields, ECC_DER_BIT_STRING, &peer)))
		return NULL;
	if (peer.len != type->public_len || !ecc_der_starts_with(peer, type->marker))
		return NULL;
	return peer.data + type->marker.len;
}
