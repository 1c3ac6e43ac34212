// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * The reader of streams.  An input is read as a header and as chunks, and is then taken as a
 * list of edits to an authentic body, which must open if and only if it is still the same.
 */
#include <sys/mman.h>
#include <sys/param.h>

#include "tools/lib/stream/stream.h"

#include "test/fuzz/pq.h"

#define PLAIN_LEN	(2 * CHUNK_LEN + 100)
#define WHOLE_LEN	(CHUNK_HEAD_LEN + CHUNK_LEN + HPKE_TAG_LEN)
#define BODY_LEN	(PLAIN_LEN + 3 * (CHUNK_HEAD_LEN + HPKE_TAG_LEN))
#define MAX_EDITS	4

static uint8_t plain[PLAIN_LEN], body[BODY_LEN], edited[4 * WHOLE_LEN];
static struct chunks chunks = { .path = "stream" };
static struct output out = { .path = "output" };

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	uint8_t header[sizeof(struct stream_fields) + STREAM_CHECK_LEN] = STREAM_MAGIC "\1\0\0\0\1\0\2";
	const struct ecn_type *type;

	for (unsigned int i = 0; (type = ecn_type_at(i)); i++) {
		header[STREAM_MAGIC_LEN + 1] = type->kem >> 8;
		header[STREAM_MAGIC_LEN + 2] = type->kem;
		if (type->kem)
			add_seed(header, offsetof(struct stream_fields, enc) + ecn_enc_len(type) + STREAM_CHECK_LEN);
	}

	chunks.fd = memfd_create("in", 0);
	chunks.aead = hpke_aead_of(ECC_NEON_AEAD_AES_256_GCM);
	out.fd = memfd_create("out", 0);
	for (size_t i = 0; i < PLAIN_LEN; i++)
		plain[i] = i % 251;
	refill(chunks.fd, plain, PLAIN_LEN);
	assert(!chunks_seal(&out, &chunks) && pread(out.fd, body, BODY_LEN, 0) == BODY_LEN);
	add_seed(body + 2 * WHOLE_LEN, BODY_LEN - 2 * WHOLE_LEN);
	return 0;
}

static void read_header(const uint8_t *data, size_t len)
{
	size_t skip = MIN(len, STREAM_MAGIC_LEN);
	struct stream stream;

	if (!stream_recognise(data, skip))
		return;
	refill(chunks.fd, data + skip, len - skip);
	record_failure("%s", "");
	if (stream_read_header(&stream, chunks.fd, "stream")) {
		assert(strstr(failure(), "header"));
		return;
	}
	assert(stream.type->kem && stream.kdf && stream.chunks.aead->cipher);
	assert((size_t)lseek(chunks.fd, 0, SEEK_CUR) + skip == stream.chunks.offset);
	assert(!memcmp(&stream.fields, data, stream.chunks.offset - STREAM_CHECK_LEN));
}

static void read_body(const uint8_t *data, size_t len)
{
	static uint8_t opened[PLAIN_LEN + 1];
	bool is_same = len == BODY_LEN && !memcmp(data, body, len);
	ssize_t got;

	refill(chunks.fd, data, len);
	refill(out.fd, "", 0);
	record_failure("%s", "");
	assert(chunks_open(&out, &chunks) ? !is_same && strstr(failure(), "chunk") : is_same);
	got = pread(out.fd, opened, sizeof(opened), 0);
	assert(got >= 0 && (got == PLAIN_LEN) == is_same && !memcmp(opened, plain, got));
}

/* Its kind, a chunk, a signed distance from that chunk's start, and a value.  Returns the new length. */
static size_t apply(const uint8_t edit[4], size_t len)
{
	size_t at = (size_t)(edit[1] % 4 * WHOLE_LEN + (int8_t)edit[2]) % sizeof(edited);
	size_t from = edit[3] % 3 * WHOLE_LEN, count = MIN(MIN(WHOLE_LEN, BODY_LEN - from), sizeof(edited) - at);

	switch (edit[0] % 4) {
	case 0:
		edited[at] ^= edit[3];
		return len;
	case 1:
		return at;
	case 2:
		memcpy(edited + at, body + from, count);
		return MAX(len, at + count);
	default:
		return MIN(len + (int8_t)edit[2], sizeof(edited));
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len)
{
	size_t edited_len = BODY_LEN;

	read_header(data, len);
	read_body(data, len);
	if (len > 4 * MAX_EDITS)
		return 0;

	memset(mempcpy(edited, body, BODY_LEN), 0, sizeof(edited) - BODY_LEN);
	for (; len >= 4; data += 4, len -= 4)
		edited_len = apply(data, edited_len);
	read_body(edited, edited_len);
	return 0;
}
