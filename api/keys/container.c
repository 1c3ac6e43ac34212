// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "api/keys/payload.h"

/* Nothing may hide behind the name, so that a later version can give those bytes a meaning. */
static bool is_padded(const char *name, size_t size)
{
	size_t i = strnlen(name, size);

	if (i == size)
		return false;
	while (i < size && !name[i])
		i++;
	return i == size;
}

static bool take_u32(struct ecc_der *in, u32 *value)
{
	if (in->len < sizeof(*value))
		return false;
	*value = (u32)in->data[0] << 24 | in->data[1] << 16 | in->data[2] << 8 | in->data[3];
	in->data += sizeof(*value);
	in->len -= sizeof(*value);
	return true;
}

/* Take a header off @in, into the type, the kind and the use of @payload. */
static int take_header(struct ecc_payload *payload, struct ecc_der *in)
{
	const struct ecc_neon_key_header *header = (const void *)in->data;

	/* Another version may have a header of another size. */
	if (in->len > ECC_NEON_MAGIC_LEN && in->data[ECC_NEON_MAGIC_LEN] != ECC_NEON_VERSION)
		return -EPROTONOSUPPORT;
	if (in->len < sizeof(*header) || in->len > ECC_NEON_MAX_PAYLOAD_LEN)
		return -EINVAL;
	if (header->kind < ECC_NEON_KIND_DER || header->kind > ECC_NEON_KIND_SEALED ||
	    header->use > ECC_NEON_USE_DECRYPT)
		return -EPROTONOSUPPORT;
	if (header->reserved || !is_padded(header->curve, sizeof(header->curve)))
		return -EINVAL;
	if (header->curve[0]) {
		payload->type = ecc_type_find(header->curve);
		if (!payload->type)
			return -ENOENT;
	}

	payload->kind = header->kind;
	payload->use = header->use;
	in->data += sizeof(*header);
	in->len -= sizeof(*header);
	return 0;
}

/* Take the options off @in, and the header of the container that they are for. */
static int take_options(struct ecc_payload *payload, struct ecc_der *in)
{
	int err;

	if (payload->type || payload->use || !take_u32(in, &payload->options) ||
	    !take_u32(in, &payload->seal_source))
		return -EINVAL;
	if (payload->options & ~(ECC_NEON_OPTION_SEAL | ECC_NEON_OPTION_AUDIT))
		return -EPROTONOSUPPORT;
	if ((payload->seal_source && !(payload->options & ECC_NEON_OPTION_SEAL)) ||
	    !ecc_is_container(in->data, in->len))
		return -EINVAL;

	err = take_header(payload, in);
	/* Or whoever may search a logon key could have it sealed under a source of their own. */
	if (!err && (payload->kind == ECC_NEON_KIND_INDIRECT || payload->kind == ECC_NEON_KIND_OPTIONS))
		return -EINVAL;
	return err;
}

/* No other parser is waiting for this one. */
static int parse_wrapped_file(struct ecc_payload *payload, struct ecc_der body)
{
	struct ecc_type *named = payload->type;
	int err = ecc_key_file_parse(payload, body, true);

	return err == -EBADMSG || (!err && named && named != payload->type) ? -EINVAL : err;
}

static bool parse_body(struct ecc_payload *payload, struct ecc_der body)
{
	struct ecc_type *type = payload->type;

	if (payload->kind == ECC_NEON_KIND_INDIRECT)
		return !type && !payload->use && take_u32(&body, &payload->source) && !body.len;
	if (!type)
		return false;

	switch (payload->kind) {
	case ECC_NEON_KIND_PRIVATE:
		payload->secret = body;
		return type->coding || body.len == type->private_len;
	case ECC_NEON_KIND_PUBLIC:
		payload->public = body;
		return body.len;
	case ECC_NEON_KIND_GENERATE:
		return !body.len;
	case ECC_NEON_KIND_PROVISION:
		payload->label = body;
		return take_u32(&payload->label, &payload->source) &&
		       payload->label.len <= ECC_NEON_MAX_LABEL_LEN;
	default:
		payload->sealed = body;
		return take_u32(&payload->sealed, &payload->source);
	}
}

static int parse_container(struct ecc_payload *payload, struct ecc_der in)
{
	int err = take_header(payload, &in);

	if (!err && payload->kind == ECC_NEON_KIND_OPTIONS)
		err = take_options(payload, &in);
	if (!err && payload->kind == ECC_NEON_KIND_DER)
		return parse_wrapped_file(payload, in);
	return err ?: parse_body(payload, in) ? 0 : -EINVAL;
}

bool ecc_is_container(const u8 *data, size_t len)
{
	return len >= ECC_NEON_MAGIC_LEN && !memcmp(data, ECC_NEON_MAGIC, ECC_NEON_MAGIC_LEN);
}

int ecc_payload_parse(struct ecc_payload *payload, const u8 *data, size_t len)
{
	struct ecc_der in = { data, len };

	memset(payload, 0, sizeof(*payload));
	payload->dialect = ECC_FROM_FILE;
	if (ecc_is_container(data, len))
		return parse_container(payload, in);
	return ecc_key_file_parse(payload, in, false);
}

unsigned int ecc_container_put_header(u8 *out, const struct ecc_type *type, u8 kind, u8 use)
{
	struct ecc_neon_key_header header = {
		.version = ECC_NEON_VERSION,
		.kind = kind,
		.use = use,
	};

	memcpy(header.magic, ECC_NEON_MAGIC, sizeof(header.magic));
	memcpy(header.curve, type->name, strnlen(type->name, sizeof(header.curve) - 1));
	memcpy(out, &header, sizeof(header));
	return sizeof(header);
}
