// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <ctype.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <string.h>

#include "tools/lib/keyfile/ssh_key.h"

#define CURVE(bits, hash) {							\
	"nist-p" #bits, "nistp" #bits, "ecdsa-sha2-nistp" #bits,		\
	"ecdsa-sha2-nistp" #bits "-cert-v01@openssh.com", hash			\
}

/* Only ECDSA has a @name for its curve, and a fixed @hash. */
static const struct ssh_kind {
	const char *type, *name, *algorithm, *certificate;
	int hash;
} curves[] = {
	CURVE(256, NID_sha256),
	CURVE(384, NID_sha384),
	CURVE(521, NID_sha512),
	{ "ed25519", NULL, "ssh-ed25519", "ssh-ed25519-cert-v01@openssh.com", NID_undef },
}, rsa = { NULL, NULL, "ssh-rsa", "ssh-rsa-cert-v01@openssh.com", NID_undef };

static const struct ssh_kind *kind_of(const struct ecn_key *key)
{
	for (size_t i = 0; i < ARRAY_SIZE(curves); i++)
		if (!strcmp(curves[i].type, key->type->name))
			return &curves[i];
	return ecn_is_rsa(key->type) ? &rsa : NULL;
}

int ssh_require_curve(const struct ecn_key *key, const char *name)
{
	return kind_of(key) ? 0 : fail("'%s' is on %s, a %s that OpenSSH does not have\n"
				       "Use a key on ed25519, nist-p256, nist-p384 or nist-p521, or RSA.",
				       name, key->type->name, ecn_is_pq(key->type) ? "type" : "curve");
}

int ssh_hash(const struct ecn_key *key, uint32_t flags)
{
	if (!ecn_is_rsa(key->type))
		return kind_of(key)->hash;
	return flags & SSH_RSA_SHA2_256 ? NID_sha256 : flags & SSH_RSA_SHA2_512 ? NID_sha512 : NID_sha1;
}

/* If a key or a certificate of @kind comes next, move on to its numbers. */
static bool enter(struct ssh_reader *in, const struct ssh_kind *kind)
{
	struct ssh_reader rest = *in, algorithm = ssh_get_string(&rest);

	if (ssh_equals(algorithm, kind->certificate))
		ssh_get_string(&rest);	/* its nonce */
	else if (!ssh_equals(algorithm, kind->algorithm))
		return false;
	*in = rest;
	return true;
}

bool ssh_get_part(struct ssh_reader *in, struct rsa_parts *parts, enum rsa_part part)
{
	struct ssh_reader number = ssh_get_string(in);

	if (!number.left || *number.at & 0x80)
		return false;
	parts->at[part] = part < NR_PUBLIC_PARTS ? BN_new() : rsa_new_secret();
	return parts->at[part] && BN_bin2bn(number.at, number.left, parts->at[part]);
}

bool ssh_get_rsa(struct ssh_reader *in, struct rsa_parts *parts)
{
	*parts = (struct rsa_parts){ };
	return enter(in, &rsa) && ssh_get_part(in, parts, RSA_E) && ssh_get_part(in, parts, RSA_N);
}

static bool get_point(struct ssh_reader *in, struct ecn_key *key, const struct ssh_kind *curve)
{
	bool is_named = !curve->name || ssh_equals(ssh_get_string(in), curve->name);
	struct ssh_reader point = ssh_get_string(in);

	*key = (struct ecn_key){ .type = ecn_type_find(curve->type) };
	if (!is_named || point.left != ecn_point_len(key->type) ||
	    (ecn_is_sec1(key->type) && *point.at != POINT_CONVERSION_UNCOMPRESSED))
		return false;
	memcpy(key->point, point.at, point.left);
	return true;
}

bool ssh_get_key(struct ssh_reader *in, struct ecn_key *key)
{
	struct rsa_parts parts;
	bool ok;

	for (size_t i = 0; i < ARRAY_SIZE(curves); i++)
		if (enter(in, &curves[i]))
			return get_point(in, key, &curves[i]);
	ok = ssh_get_rsa(in, &parts) &&
	     !rsa_public_from_numbers(key, parts.at[RSA_N], parts.at[RSA_E], "the key");
	rsa_parts_wipe(&parts);
	return ok;
}

static void put_key_fields(struct ssh_writer *out, const struct ecn_key *key)
{
	size_t len = ecn_field_len(key->type);

	ssh_put_text(out, kind_of(key)->algorithm);
	if (kind_of(key)->name)
		ssh_put_text(out, kind_of(key)->name);
	if (ecn_is_rsa(key->type)) {
		ssh_put_number_var(out, key->point + len, ECN_RSA_EXPONENT_LEN);
		ssh_put_number_var(out, key->point, len);
	} else {
		ssh_put_string(out, key->point, ecn_point_len(key->type));
	}
}

void ssh_put_key(struct ssh_writer *out, const struct ecn_key *key)
{
	size_t start = ssh_begin_string(out);

	put_key_fields(out, key);
	ssh_end_string(out, start);
}

void ssh_put_signature(struct ssh_writer *out, const struct ecn_key *key, int hash,
		       const uint8_t *sig)
{
	size_t half = ecn_order_len(key->type), whole = ssh_begin_string(out), numbers;

	if (ecn_is_rsa(key->type)) {
		ssh_put_text(out, hash == NID_sha256 ? "rsa-sha2-256" : "rsa-sha2-512");
		ssh_put_string(out, sig, ecn_field_len(key->type));
	} else if (ecn_is_sec1(key->type)) {
		ssh_put_text(out, kind_of(key)->algorithm);
		numbers = ssh_begin_string(out);
		ssh_put_number_var(out, sig, half);
		ssh_put_number_var(out, sig + half, half);
		ssh_end_string(out, numbers);
	} else {
		ssh_put_text(out, kind_of(key)->algorithm);
		ssh_put_string(out, sig, 2 * half);
	}
	ssh_end_string(out, whole);
}

/* A comment ends up in authorized_keys, where a new line would be a new key. */
static void put_plain(struct ssh_writer *out, const char *text)
{
	for (; *text; text++)
		ssh_put_byte(out, iscntrl((unsigned char)*text) ? '?' : *text);
}

void ssh_put_comment(struct ssh_writer *out, const char *comment)
{
	size_t start = ssh_begin_string(out);

	put_plain(out, comment);
	ssh_end_string(out, start);
}

int ssh_key_line(struct buffer *line, const struct ecn_key *key, const char *comment)
{
	unsigned char base64[2 * ECN_MAX_POINT_LEN];
	struct ssh_writer blob = { }, out = { };

	put_key_fields(&blob, key);
	EVP_EncodeBlock(base64, blob.bytes.data, blob.bytes.len);
	buffer_wipe(&blob.bytes);

	put_plain(&out, kind_of(key)->algorithm);
	ssh_put_byte(&out, ' ');
	put_plain(&out, (char *)base64);
	ssh_put_byte(&out, ' ');
	put_plain(&out, comment);
	ssh_put_byte(&out, '\n');
	*line = out.bytes;
	return blob.err ?: out.err;
}
