// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "api/rsa/formats.h"

static_assert(RSA_EXPONENT_LEN == ECC_NEON_RSA_EXPONENT_LEN, "a raw key has room for any e");

/* Whether @in is an RSAPrivateKey.  One with more primes is refused later, by name. */
static bool read_private(struct rsa_parts *parts, struct ecc_der in)
{
	return ecc_pkcs1_read_private(parts, in) != -EINVAL;
}

bool ecc_rsa_parse_pkcs8(struct ecc_payload *payload, struct ecc_der in)
{
	payload->secret = in;
	return true;
}

int ecc_rsa_parse_pkcs1(struct ecc_payload *payload, struct ecc_der fields)
{
	unsigned int header = ecc_der_header_len(fields.len);
	const struct ecc_der file = { fields.data - header, header + fields.len };
	struct rsa_parts parts;

	if (read_private(&parts, file)) {
		payload->secret = file;
		return 0;
	}
	if (ecc_pkcs1_read_public_var(&parts, file))
		return -EBADMSG;
	payload->kind = ECC_NEON_KIND_PUBLIC;
	payload->public = file;
	return 0;
}

static int check_size(const struct ecc_payload *payload)
{
	struct rsa_parts parts;

	if (payload->kind == ECC_NEON_KIND_PUBLIC ? ecc_pkcs1_read_public_var(&parts, payload->public) :
						    !read_private(&parts, payload->secret))
		return -EINVAL;
	return parts.n.len == ecc_rsa_len(payload->type) && parts.n.data[0] >> 7 ? 0 : -EOPNOTSUPP;
}

static unsigned int put_public(u8 *out, const struct ecc_type *type, const u8 *raw)
{
	return ecc_pkcs1_put_public_var(out, ecc_rsa_raw_n(type, raw), ecc_rsa_raw_e(type, raw));
}

static const struct ecc_coding pkcs1 = {
	.check_size	= check_size,
	.put_public	= put_public,
};

void ecc_rsa_describe(struct ecc_type *type)
{
	/* 1.2.840.113549.1.1.1 */
	static const u8 rsa_encryption[] = { 0x2a, 0x86, 0x48, 0x86, 0xf7, 0x0d, 0x01, 0x01, 0x01 };

	type->private_len = ECC_PKCS1_PRIVATE_LEN(ecc_rsa_len(type));
	type->public_len = ecc_rsa_len(type) + RSA_EXPONENT_LEN;
	type->oid = (struct ecc_der){ rsa_encryption, sizeof(rsa_encryption) };
	type->parameters_tag = ECC_DER_NULL;
	type->parameters = (struct ecc_der){ (const u8 *)"", 0 };
	type->coding = &pkcs1;
	type->needs_container = true;
}
