// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * A libFuzzer target for all that reads a user's bytes before they reach the
 * arithmetic: DER, key files, PKCS#1, the container, peers' keys, signatures and
 * HPKE's requests.  Besides memory errors, it looks for a second encoding of anything
 * that must have one.
 */
#include <endian.h>

#include "api/ec/formats.h"
#include "api/ec/signature.h"
#include "api/hpke/request.h"
#include "api/mlkem/formats.h"
#include "api/rsa/formats.h"

#define MAX_SPKI_LEN	(MLKEM_PUBLIC_LEN(MLKEM_MAX_RANK) + 64)

struct ecc_type *ecc_types;

static struct ecc_der input;

static const struct ecc_type_ops mlkem_reader = { .parse_pkcs8 = ecc_mlkem_parse_pkcs8 };

/* The key types, as far as they read. */
int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	static const struct ecc_type_ops readers = {
		.parse_pkcs8	= ecc_curve_parse_pkcs8,
		.parse_file	= ecc_curve_parse_sec1,
	};
	static const struct ecc_type_ops seed_reader = { .parse_pkcs8 = ecc_parse_rfc8410_secret };
	static struct ecc_type ed25519 = {
		.name = "ed25519", .ops = &seed_reader, .bits = 255, .private_len = 32,
		.public_len = 32, .oid = { (const u8 *)"\x2b\x65\x70", 3 },
	};
	static const struct ecc_type_ops rsa_readers = {
		.parse_pkcs8	= ecc_rsa_parse_pkcs8,
		.parse_file	= ecc_rsa_parse_pkcs1,
	};
	static struct ecc_type rsa[] = {
		{ .name = "rsa2048", .ops = &rsa_readers, .bits = 2048, .next = &rsa[1] },
		{ .name = "rsa3072", .ops = &rsa_readers, .bits = 3072, .next = &rsa[2] },
		{ .name = "rsa4096", .ops = &rsa_readers, .bits = 4096 },
	};
	static struct ecc_type mlkem[] = {
		{ .name = "ml-kem-768", .ops = &mlkem_reader, .bits = 768, .next = &mlkem[1] },
		{ .name = "ml-kem-1024", .ops = &mlkem_reader, .bits = 1024, .next = rsa },
	};
	struct ecc_type **link = &ecc_types;
	unsigned int i;

	for (i = 0; ec_curve_at(i); i++) {
		struct ecc_curve_type *described = calloc(1, sizeof(*described));

		assert(described);
		ecc_curve_describe(described, ec_curve_at(i));
		described->type.ops = &readers;
		*link = &described->type;
		link = &described->type.next;
	}
	*link = &ed25519;
	ed25519.next = mlkem;
	for (i = 0; i < ARRAY_SIZE(mlkem); i++)
		ecc_mlkem_describe(&mlkem[i]);
	for (i = 0; i < ARRAY_SIZE(rsa); i++)
		ecc_rsa_describe(&rsa[i]);
	return 0;
}

static void check_inside(struct ecc_der part)
{
	assert(!part.len || (part.data >= input.data && part.len <= input.len &&
			     part.data + part.len <= input.data + input.len));
}

static void check_is_input(const u8 *bytes, size_t len)
{
	assert(len == input.len && !memcmp(bytes, input.data, len));
}

static void walk_der(struct ecc_der in, unsigned int depth)
{
	struct ecc_der before, contents, loose;
	u8 header[4];

	while (in.len && depth) {
		before = in;
		if (!ecc_der_read_uint_var(&in, &contents)) {
			check_inside(contents);
			assert(!contents.len || contents.data[0]);
			continue;
		}
		if (ecc_der_read(&in, in.data[0], &contents)) {
			assert(in.data == before.data && in.len == before.len);
			if (!ecc_ber_read(&in, &loose))
				check_inside(loose);
			return;
		}
		check_inside(contents);
		assert(before.data + ecc_der_put_header(header, before.data[0], contents.len) ==
		       contents.data);
		assert(!memcmp(header, before.data, contents.data - before.data));
		walk_der(contents, depth - 1);
	}
}

static void check_number(struct rsa_number number)
{
	check_inside((struct ecc_der){ number.data, number.len });
}

/* Returns whether @der is a key, of any number of primes; then its n and e are in @parts. */
static bool check_pkcs1(struct rsa_parts *parts, struct ecc_der der)
{
	int err = ecc_pkcs1_read_private(parts, der);
	u8 *again;

	if (err != -EINVAL) {
		const struct rsa_number all[] = {
			parts->n, parts->e, parts->d, parts->p, parts->q, parts->dp, parts->dq, parts->qinv,
		};
		unsigned int i;

		assert(!err || err == -E2BIG);
		for (i = 0; i < ARRAY_SIZE(all); i++)
			check_number(all[i]);
		assert(ecc_pkcs1_read_public_var(&(struct rsa_parts){ }, der) == -EINVAL);
		return true;
	}
	if (ecc_pkcs1_read_public_var(parts, der))
		return false;
	check_number(parts->n);
	check_number(parts->e);
	if (parts->n.len && parts->e.len) {
		again = malloc(der.len);
		assert(again && ecc_pkcs1_put_public_var(NULL, parts->n, parts->e) == der.len);
		ecc_pkcs1_put_public_var(again, parts->n, parts->e);
		assert(!memcmp(again, der.data, der.len));
		free(again);
	}
	return true;
}

/* A key file gets the type of its size, and an SPKI is the one that its raw key gives. */
static void check_rsa(const struct ecc_payload *payload)
{
	bool public = payload->kind == ECC_NEON_KIND_PUBLIC;
	const struct ecc_type *type = payload->type;
	u8 raw[RSA_MAX_LEN + RSA_EXPONENT_LEN] = { }, spki[MAX_SPKI_LEN];
	struct rsa_parts parts;
	bool is_key = check_pkcs1(&parts, public ? payload->public : payload->secret);
	size_t len;

	if (payload->dialect != ECC_CODED)
		return;
	assert(is_key && 8 * parts.n.len == type->bits && parts.n.data[0] >> 7);
	if (!public || !parts.e.len || parts.e.len > RSA_EXPONENT_LEN)
		return;

	memcpy(raw, parts.n.data, parts.n.len);
	memcpy(raw + type->public_len - parts.e.len, parts.e.data, parts.e.len);
	len = ecc_spki_put(spki, type, raw);
	/* Unless it is bare PKCS#1, which follows a header directly. */
	if (memcmp(payload->public.data - sizeof(struct ecc_neon_key_header), ECC_NEON_MAGIC, 4))
		assert(len < input.len && !memcmp(spki, input.data + input.len - len, len));
}

static u8 *put_part(u8 *out, u8 tag, struct ecc_der part)
{
	check_inside(part);
	if (!part.len)
		return out;
	out += ecc_der_put_header(out, tag, part.len);
	return mempcpy(out, part.data, part.len);
}

/* Returns whether @der is a privateKey of ML-KEM; then it is the one that its parts give. */
static bool check_mlkem(const struct ecc_type *type, struct ecc_der der)
{
	u8 again[MLKEM_SEED_LEN + MLKEM_EXPANDED_LEN(MLKEM_MAX_RANK) + 16], *end = again;
	struct ecc_mlkem_private parts;

	if (!ecc_mlkem_read_private(&parts, type, der))
		return false;
	assert(parts.seed.len || parts.expanded.len);
	assert(!parts.seed.len || parts.seed.len == MLKEM_SEED_LEN);
	assert(!parts.expanded.len || parts.expanded.len == MLKEM_EXPANDED_LEN(ecc_mlkem_rank(type)));
	if (parts.seed.len && parts.expanded.len)
		end += ecc_der_put_header(end, ECC_DER_SEQUENCE, 2 + parts.seed.len + 4 + parts.expanded.len);
	end = put_part(end, parts.expanded.len ? ECC_DER_OCTET_STRING : 0x80, parts.seed);
	end = put_part(end, ECC_DER_OCTET_STRING, parts.expanded);
	assert(ecc_der_equal(der, (struct ecc_der){ again, end - again }));
	return true;
}

static void check_payload(void)
{
	bool container = input.len >= 4 && !memcmp(input.data, ECC_NEON_MAGIC, 4);
	u8 out[MAX_SPKI_LEN];
	struct ecc_payload payload;
	int err;

	err = ecc_payload_parse(&payload, input.data, input.len);
	if (err) {
		assert(err == -EINVAL || (!container && err == -EBADMSG) ||
		       (container && (err == -ENOENT || err == -EPROTONOSUPPORT || err == -EOPNOTSUPP)));
		return;
	}

	if (payload.kind == ECC_NEON_KIND_INDIRECT) {
		assert(!payload.type && !payload.use && !payload.options);
		return;
	}
	assert(payload.type && payload.use <= ECC_NEON_USE_DECRYPT);
	assert(payload.kind > ECC_NEON_KIND_DER && payload.kind <= ECC_NEON_KIND_SEALED &&
	       payload.kind != ECC_NEON_KIND_OPTIONS);
	assert(payload.options <= (ECC_NEON_OPTION_SEAL | ECC_NEON_OPTION_AUDIT));
	assert(!payload.seal_source || payload.options & ECC_NEON_OPTION_SEAL);
	assert(payload.label.len <= ECC_NEON_MAX_LABEL_LEN);
	assert(payload.kind == ECC_NEON_KIND_PRIVATE || !payload.secret.len);
	check_inside(payload.label);
	check_inside(payload.sealed);
	check_inside(payload.secret);
	check_inside(payload.public);
	assert(container || !payload.type->needs_container);
	if (payload.type->coding)
		check_rsa(&payload);
	else if (payload.dialect == ECC_CODED)
		assert(payload.type->ops == &mlkem_reader && check_mlkem(payload.type, payload.secret));
	else if (payload.kind == ECC_NEON_KIND_PRIVATE && !payload.type->marker.len)
		assert(payload.secret.len == payload.type->private_len);

	if (container && input.data[5] != ECC_NEON_KIND_DER &&
	    input.data[5] != ECC_NEON_KIND_OPTIONS) {
		size_t len = ecc_container_put_header(out, payload.type, payload.kind, payload.use);

		assert(!memcmp(out, input.data, len));
	}
	if (payload.kind != ECC_NEON_KIND_PUBLIC)
		return;
	assert(payload.public.len);
	if (!container && payload.public.len == payload.type->public_len)
		check_is_input(out, ecc_spki_put(out, payload.type, payload.public.data));
}

static void check_peer(const struct ecc_type *type)
{
	const u8 *bare = ecc_peer_unwrap(type, input);
	u8 spki[MAX_SPKI_LEN];

	if (!bare)
		return;
	check_inside((struct ecc_der){ bare, ecc_bare_len(type) });
	if (input.len > ecc_bare_len(type) && type->marker.len)
		assert(!memcmp(bare - type->marker.len, type->marker.data, type->marker.len));
	if (input.len > type->public_len)
		check_is_input(spki, ecc_spki_put(spki, type, bare - type->marker.len));
}

/* In [1, 2^order_bits), which is enough for ecc_sig_encode_var(). */
static bool is_encodable(const struct ec_curve *curve, const u8 *number)
{
	unsigned int len = ec_field_len(curve), i;

	for (i = 0; i < len; i++)
		if (number[i])
			return 8 * (len - 1 - i) + fls(number[i]) <= curve->order_bits;
	return false;
}

static void check_signature(const struct ec_curve *curve, enum ecc_sig_format format)
{
	u8 out[ECC_MAX_SIG_LEN];
	struct ecc_sig sig;

	if (ecc_sig_decode_var(curve, format, &sig, input.data, input.len))
		return;
	if ((format == ECC_SIG_DER || format == ECC_SIG_P1363) && is_encodable(curve, sig.r) &&
	    is_encodable(curve, sig.s))
		check_is_input(out, ecc_sig_encode_var(curve, format, out, &sig));
}

/* The strings of a request fill it, in their order, and its header says what was read. */
static void check_request(void)
{
	struct ecc_neon_hpke_header header;
	struct ecc_hpke_request req;
	const struct ecc_der *strings[] = { &req.info, &req.aad, &req.context };
	const u8 *at;
	unsigned int i;
	int err;

	assert(!ecc_hpke_request_parse(&req, ECC_HPKE_PLAIN, input) && ecc_der_equal(req.text, input));
	err = ecc_hpke_request_parse(&req, ECC_HPKE_REQUEST, input);
	if (err) {
		assert(err == -EINVAL || err == -EPROTONOSUPPORT || err == -EMSGSIZE);
		return;
	}

	at = input.data + sizeof(header);
	for (i = 0; i < ARRAY_SIZE(strings); at += strings[i++]->len)
		assert(strings[i]->data == at && strings[i]->len <= ECC_NEON_MAX_MESSAGE_LEN);
	assert(req.text.data == at && at + req.text.len == input.data + input.len);
	check_inside(req.text);

	memcpy(&header, input.data, sizeof(header));
	assert(header.version == ECC_NEON_HPKE_VERSION && header.flags == !req.has_message);
	assert(req.kdf_id == be16toh(header.kdf) && req.kdf_id <= ECC_NEON_KDF_HKDF_SHA512);
	assert(req.aead_id == (be16toh(header.aead) ?: ECC_NEON_AEAD_AES_256_GCM));
	assert(req.aead_id <= ECC_NEON_AEAD_CHACHA20_POLY1305 ||
	       (req.aead_id == ECC_NEON_AEAD_EXPORT_ONLY && !req.has_message));
	assert(req.info.len == be16toh(header.info_len) && req.aad.len == be16toh(header.aad_len) &&
	       req.context.len == be16toh(header.context_len));
	assert(req.export_len == be16toh(header.export_len) && req.export_len <= ECC_NEON_MAX_MESSAGE_LEN);
	assert(req.has_message || (req.export_len && !req.aad.len));
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t len)
{
	const struct ec_curve *curve;
	enum ecc_sig_format format;
	struct rsa_parts parts;
	struct ecc_type *type;
	unsigned int i;

	input = (struct ecc_der){ data, len };
	walk_der(input, 8);
	check_payload();
	check_pkcs1(&parts, input);
	check_request();
	ecc_for_each_type(type, ecc_types) {
		if (type->ops == &mlkem_reader)
			check_mlkem(type, input);
		else if (!type->coding)
			check_peer(type);
	}
	for (i = 0; (curve = ec_curve_at(i)); i++) {
		if (curve->kind != EC_MONTGOMERY)
			for (format = ECC_SIG_DER; format <= ECC_SIG_LIMBS; format++)
				check_signature(curve, format);
	}
	return 0;
}
