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

/* Only ECDSA has a @name for its curve, and a @hash. */
static const struct ssh_curve {
	const char *type, *name, *algorithm, *certificate, *hash;
} curves[] = {
	CURVE(256, "SHA256"),
	CURVE(384, "SHA384"),
	CURVE(521, "SHA512"),
	{ "ed25519", NULL, "ssh-ed25519", "ssh-ed25519-cert-v01@openssh.com", NULL },
};

static const struct ssh_curve *curve_of(const struct ecn_key *key)
{
	for (size_t i = 0; i < ARRAY_SIZE(curves); i++)
		if (!strcmp(curves[i].type, key->type->name))
			return &curves[i];
	return NULL;
}

int ssh_require_curve(const struct ecn_key *key, const char *name)
{
	return curve_of(key) ? 0 : fail("'%s' is on %s, a curve that OpenSSH does not have\n"
					"Use a key on ed25519, nist-p256, nist-p384 or nist-p521.",
					name, key->type->name);
}

const char *ssh_hash_name(const struct ecn_key *key)
{
	return curve_of(key)->hash;
}

static bool get_point(struct ssh_reader *in, struct ecn_key *key, const struct ssh_curve *curve)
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
	struct ssh_reader algorithm = ssh_get_string(in);

	for (size_t i = 0; i < ARRAY_SIZE(curves); i++) {
		if (ssh_equals(algorithm, curves[i].certificate))
			ssh_get_string(in);	/* its nonce */
		else if (!ssh_equals(algorithm, curves[i].algorithm))
			continue;
		return get_point(in, key, &curves[i]);
	}
	return false;
}

static void put_key_fields(struct ssh_writer *out, const struct ecn_key *key)
{
	ssh_put_text(out, curve_of(key)->algorithm);
	if (curve_of(key)->name)
		ssh_put_text(out, curve_of(key)->name);
	ssh_put_string(out, key->point, ecn_point_len(key->type));
}

void ssh_put_key(struct ssh_writer *out, const struct ecn_key *key)
{
	size_t start = ssh_begin_string(out);

	put_key_fields(out, key);
	ssh_end_string(out, start);
}

void ssh_put_signature(struct ssh_writer *out, const struct ecn_key *key, const uint8_t *pair)
{
	size_t half = ecn_order_len(key->type), whole = ssh_begin_string(out), numbers;

	ssh_put_text(out, curve_of(key)->algorithm);
	if (ecn_is_sec1(key->type)) {
		numbers = ssh_begin_string(out);
		ssh_put_number_var(out, pair, half);
		ssh_put_number_var(out, pair + half, half);
		ssh_end_string(out, numbers);
	} else {
		ssh_put_string(out, pair, 2 * half);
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

	put_plain(&out, curve_of(key)->algorithm);
	ssh_put_byte(&out, ' ');
	put_plain(&out, (char *)base64);
	ssh_put_byte(&out, ' ');
	put_plain(&out, comment);
	ssh_put_byte(&out, '\n');
	*line = out.bytes;
	return blob.err ?: out.err;
}
