// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <endian.h>
#include <errno.h>
#include <openssl/sha.h>

#include "tools/lib/base/input.h"
#include "tools/lib/base/text.h"
#include "tools/lib/hpke/kdf.h"
#include "tools/lib/hpke/request.h"
#include "tools/lib/kem/kem.h"
#include "tools/lib/key/advice.h"
#include "tools/lib/key/public.h"
#include "tools/lib/stream/stream.h"

#define VERSION		1
#define FIXED_LEN	offsetof(struct stream_fields, enc)
#define CONTEXT_LEN	(2 * SHA256_DIGEST_LENGTH)
#define EXPORT_LEN	(CHUNK_KEY_LEN + STREAM_CHECK_LEN)

static size_t fields_len(const struct stream *stream)
{
	return FIXED_LEN + ecn_enc_len(stream->type);
}

/* What both sides export.  *@export borrows @context and the info of @options. */
static int plan_export(struct hpke_options *export, uint8_t context[CONTEXT_LEN], const struct stream *stream,
		       const struct hpke_options *options)
{
	*export = (struct hpke_options){
		.kdf = stream->kdf, .aead = hpke_aead_of(ECC_NEON_AEAD_EXPORT_ONLY), .info = options->info,
		.context = { .data = context, .len = CONTEXT_LEN }, .export_len = EXPORT_LEN,
		.no_message = true,
	};
	if (!SHA256((const uint8_t *)&stream->fields, fields_len(stream), context) ||
	    !SHA256(options->aad.data, options->aad.len, context + SHA256_DIGEST_LENGTH))
		return fail("this libcrypto cannot compute SHA-256");
	return 0;
}

static int encapsulate(struct stream *stream, const struct ecn_key *key, const char *name,
		       const struct hpke_options *options)
{
	uint8_t shared[ECN_MAX_KEM_SECRET_LEN], context[CONTEXT_LEN], secret[EXPORT_LEN];
	struct hpke_options export;
	int err;

	err = kem_encapsulate(shared, stream->fields.enc, key, name) ?:
	      plan_export(&export, context, stream, options);
	if (!err && !hpke_export(secret, key->type, &export, shared, kem_secret_len(key->type)))
		err = kem_failed(key->type, -EIO);
	if (!err) {
		memcpy(stream->chunks.key, secret, CHUNK_KEY_LEN);
		memcpy(stream->check, secret + CHUNK_KEY_LEN, STREAM_CHECK_LEN);
	}
	OPENSSL_cleanse(shared, sizeof(shared));
	OPENSSL_cleanse(secret, sizeof(secret));
	return err;
}

int stream_encrypt(struct output *out, int fd, const char *path, const struct ecn_key *key, const char *name,
		   const struct hpke_options *options)
{
	const struct hpke_aead *aead = options->aead ?: hpke_aead_of(ECC_NEON_AEAD_AES_256_GCM);
	const struct hpke_kdf *kdf = options->kdf ?: hpke_default_kdf(key->type);
	struct stream stream = {
		.fields = {
			.version = VERSION, .kem = htobe16(key->type->kem), .kdf = htobe16(kdf->id),
			.aead = htobe16(aead->id),
		},
		.type = key->type, .kdf = kdf, .chunks = { .fd = fd, .path = path, .aead = aead },
	};
	uint8_t fingerprint[FINGERPRINT_LEN];
	int err;

	if (public_fingerprint(fingerprint, key))
		return -1;
	memcpy(stream.fields.magic, STREAM_MAGIC, STREAM_MAGIC_LEN);
	memcpy(stream.fields.recipient, fingerprint, STREAM_ID_LEN);
	err = encapsulate(&stream, key, name, options) ?:
	      output_append(out, &stream.fields, fields_len(&stream)) ?:
	      output_append(out, stream.check, STREAM_CHECK_LEN) ?: chunks_seal(out, &stream.chunks);
	OPENSSL_cleanse(stream.chunks.key, CHUNK_KEY_LEN);
	return err;
}

/* No other ciphertext is as short as the magic, and a sender has no way to make one start with it. */
bool stream_recognise(const uint8_t *start, size_t len)
{
	return len && !memcmp(start, STREAM_MAGIC, len < STREAM_MAGIC_LEN ? len : STREAM_MAGIC_LEN);
}

static int read_exactly(const struct stream *stream, void *out, size_t len)
{
	ssize_t got = input_fill(stream->chunks.fd, stream->chunks.path, out, len);

	if (got < 0)
		return -1;
	return (size_t)got == len ? 0 : fail("%s is cut short in its header\nGet a fresh copy of it.",
					     input_name(stream->chunks.path));
}

static int bad_field(const struct stream *stream, const char *field, unsigned int value)
{
	return fail("%s is a stream with the unknown %s %u\n"
		    "Its header has been changed, or it needs a later ecc-neon.",
		    input_name(stream->chunks.path), field, value);
}

int stream_read_header(struct stream *stream, int fd, const char *path)
{
	struct stream_fields *fields = &stream->fields;

	*stream = (struct stream){ .chunks = { .fd = fd, .path = path } };
	memcpy(fields->magic, STREAM_MAGIC, STREAM_MAGIC_LEN);
	if (read_exactly(stream, (char *)fields + STREAM_MAGIC_LEN, FIXED_LEN - STREAM_MAGIC_LEN))
		return -1;
	if (fields->version != VERSION)
		return bad_field(stream, "version", fields->version);

	stream->type = hpke_kem_of(be16toh(fields->kem));
	stream->kdf = hpke_kdf_of(be16toh(fields->kdf));
	stream->chunks.aead = hpke_aead_of(be16toh(fields->aead));
	if (!stream->type)
		return bad_field(stream, "KEM", be16toh(fields->kem));
	if (!stream->kdf)
		return bad_field(stream, "KDF", be16toh(fields->kdf));
	if (!stream->chunks.aead || !stream->chunks.aead->cipher)
		return bad_field(stream, "AEAD", be16toh(fields->aead));

	stream->chunks.offset = fields_len(stream) + STREAM_CHECK_LEN;
	return read_exactly(stream, fields->enc, ecn_enc_len(stream->type)) ?:
	       read_exactly(stream, stream->check, STREAM_CHECK_LEN);
}

static int check_choices(const struct stream *stream, const struct ecn_key *key, const char *name,
			 const struct hpke_options *options)
{
	const char *what = input_name(stream->chunks.path);
	uint8_t fingerprint[FINGERPRINT_LEN];
	char id[2 * STREAM_ID_LEN + 1];

	if (public_fingerprint(fingerprint, key))
		return -1;
	if (stream->type != key->type || memcmp(stream->fields.recipient, fingerprint, STREAM_ID_LEN))
		return fail("%s is for the key %s on %s, and '%s' is %.16s on %s\n"
			    "Look for that fingerprint in 'ecc-neon list'.", what,
			    hex_encode(id, stream->fields.recipient, STREAM_ID_LEN), stream->type->name, name,
			    FINGERPRINT(key), key->type->name);
	if ((options->kdf && options->kdf != stream->kdf) ||
	    (options->aead && options->aead != stream->chunks.aead))
		return fail("%s has %s and %s\nLeave out --kdf and --aead: a stream names its own.", what,
			    stream->kdf->name, stream->chunks.aead->name);
	return 0;
}

static int decapsulate(struct stream *stream, const struct ecn_key *key, const char *name,
		       const struct hpke_options *options)
{
	uint8_t context[CONTEXT_LEN], secret[HPKE_MAX_RESULT_LEN];
	struct hpke_options export;
	int err;

	if (plan_export(&export, context, stream, options))
		return -1;
	err = hpke_open(key, &export, secret, stream->fields.enc, ecn_enc_len(key->type));
	if (err && err != -EBADMSG)
		err = key_refused(name, err);
	else if (err || CRYPTO_memcmp(secret + CHUNK_KEY_LEN, stream->check, STREAM_CHECK_LEN))
		err = fail("the header of %s does not open with '%s'\n"
			   "It has been changed, or the sender gave another --info or --aad.",
			   input_name(stream->chunks.path), name);
	else
		memcpy(stream->chunks.key, secret, CHUNK_KEY_LEN);
	OPENSSL_cleanse(secret, EXPORT_LEN);
	return err;
}

int stream_decrypt(struct output *out, struct stream *stream, const struct ecn_key *key, const char *name,
		   const struct hpke_options *options)
{
	int err;

	err = check_choices(stream, key, name, options) ?: decapsulate(stream, key, name, options) ?:
	      chunks_open(out, &stream->chunks);
	OPENSSL_cleanse(stream->chunks.key, CHUNK_KEY_LEN);
	return err;
}
