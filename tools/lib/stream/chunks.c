// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <endian.h>

#include "tools/lib/base/input.h"
#include "tools/lib/stream/chunks.h"

#define LAST		0x01000000
#define WHOLE_LEN	(CHUNK_HEAD_LEN + CHUNK_LEN + HPKE_TAG_LEN)
#define GET_ANOTHER	"\nGet a fresh copy of it."

/* The head is the nonce, so the tag covers it. */
struct chunk {
	uint64_t number;
	uint32_t size;		/* CHUNK_LEN, or LAST plus any smaller length */
	uint8_t text[CHUNK_LEN + HPKE_TAG_LEN];
} __attribute__((packed));

/* Returns 1 after the last chunk, 0 after another, or -1. */
typedef int step_fn(struct output *out, const struct chunks *chunks, EVP_CIPHER_CTX *ctx, struct chunk *chunk,
		    unsigned long long number);

static int no_cipher(const struct chunks *chunks)
{
	return fail("this libcrypto cannot compute %s\nCheck its installation.", chunks->aead->name);
}

/* In place.  For decrypting, the tag follows the text already. */
static bool crypt_chunk(EVP_CIPHER_CTX *ctx, struct chunk *chunk, size_t len)
{
	bool seals = EVP_CIPHER_CTX_is_encrypting(ctx);
	uint8_t *tag = chunk->text + len;
	int done;

	return EVP_CipherInit_ex(ctx, NULL, NULL, NULL, (uint8_t *)chunk, -1) &&
	       (seals || EVP_CIPHER_CTX_ctrl(ctx, EVP_CTRL_AEAD_SET_TAG, HPKE_TAG_LEN, tag) > 0) &&
	       EVP_CipherUpdate(ctx, chunk->text, &done, chunk->text, len) &&
	       EVP_CipherFinal_ex(ctx, tag, &done) &&
	       (!seals || EVP_CIPHER_CTX_ctrl(ctx, EVP_CTRL_AEAD_GET_TAG, HPKE_TAG_LEN, tag) > 0);
}

static int seal_one(struct output *out, const struct chunks *chunks, EVP_CIPHER_CTX *ctx, struct chunk *chunk,
		    unsigned long long number)
{
	ssize_t len = input_fill(chunks->fd, chunks->path, chunk->text, CHUNK_LEN);

	if (len < 0)
		return -1;
	chunk->number = htobe64(number);
	chunk->size = htobe32(len < CHUNK_LEN ? LAST + len : len);
	if (!crypt_chunk(ctx, chunk, len))
		return no_cipher(chunks);
	return output_append(out, chunk, CHUNK_HEAD_LEN + len + HPKE_TAG_LEN) ?: len < CHUNK_LEN;
}

static int bad_chunk(const struct chunks *chunks, unsigned long long number, const char *fault)
{
	return fail("%s: chunk %llu, at byte %llu, %s" GET_ANOTHER, input_name(chunks->path), number,
		    chunks->offset + number * WHOLE_LEN, fault);
}

/* Returns the length of its text, which is not yet known to be authentic. */
static ssize_t read_chunk(const struct chunks *chunks, struct chunk *chunk, unsigned long long number)
{
	ssize_t got = input_fill(chunks->fd, chunks->path, chunk, CHUNK_HEAD_LEN), len;
	uint32_t size = be32toh(chunk->size);

	if (got < 0)
		return -1;
	if (got < CHUNK_HEAD_LEN)
		return bad_chunk(chunks, number, got ? "is cut short" : "is missing: the stream is cut short");
	if (size != CHUNK_LEN && (size < LAST || size >= LAST + CHUNK_LEN))
		return bad_chunk(chunks, number, "has been changed");

	len = size & ~LAST;
	got = input_fill(chunks->fd, chunks->path, chunk->text, len + HPKE_TAG_LEN);
	if (got < 0)
		return -1;
	return got < len + HPKE_TAG_LEN ? bad_chunk(chunks, number, "is cut short") : len;
}

static int open_one(struct output *out, const struct chunks *chunks, EVP_CIPHER_CTX *ctx, struct chunk *chunk,
		    unsigned long long number)
{
	ssize_t len = read_chunk(chunks, chunk, number), more;
	char fault[80];

	if (len < 0)
		return -1;
	if (!crypt_chunk(ctx, chunk, len))
		return bad_chunk(chunks, number, "has been changed");
	if (be64toh(chunk->number) != number) {
		snprintf(fault, sizeof(fault), "is out of order: chunk %llu is in its place",
			 (unsigned long long)be64toh(chunk->number));
		return bad_chunk(chunks, number, fault);
	}

	more = len < CHUNK_LEN ? input_fill(chunks->fd, chunks->path, &(char){ 0 }, 1) : 0;
	if (more)
		return more < 0 ? -1 : bad_chunk(chunks, number, "is the last, but more bytes follow it");
	return output_append(out, chunk->text, len) ?: len < CHUNK_LEN;
}

static int pass(struct output *out, const struct chunks *chunks, step_fn *step)
{
	struct chunk *chunk = allocate(sizeof(*chunk));
	EVP_CIPHER_CTX *ctx = EVP_CIPHER_CTX_new();
	int result = 0;

	if (!chunk || !ctx)
		result = out_of_memory();
	else if (!EVP_CipherInit_ex(ctx, chunks->aead->cipher(), NULL, chunks->key, NULL, step == seal_one))
		result = no_cipher(chunks);
	for (unsigned long long number = 0; !result; number++)
		result = step(out, chunks, ctx, chunk, number);
	EVP_CIPHER_CTX_free(ctx);
	if (chunk)
		OPENSSL_cleanse(chunk, sizeof(*chunk));
	free(chunk);
	return result < 0 ? -1 : 0;
}

int chunks_seal(struct output *out, const struct chunks *chunks)
{
	return pass(out, chunks, seal_one);
}

int chunks_open(struct output *out, const struct chunks *chunks)
{
	return pass(out, chunks, open_one);
}
