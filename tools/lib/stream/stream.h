/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * A file of any size, encrypted to a key.  It is a stored format, which docs/hpke.md
 * specifies: a header with one HPKE encapsulation, and then chunks.
 */
#ifndef ECN_LIB_STREAM_H
#define ECN_LIB_STREAM_H

#include "tools/lib/stream/chunks.h"

#define STREAM_MAGIC		"ecc-neon stream\n"
#define STREAM_MAGIC_LEN	16
#define STREAM_ID_LEN		8
#define STREAM_CHECK_LEN	32

/* As it is stored, up to the end of @enc, whose length is the KEM's.  Numbers are big endian. */
struct stream_fields {
	char magic[STREAM_MAGIC_LEN];
	uint8_t version;
	uint16_t kem, kdf, aead;
	uint8_t recipient[STREAM_ID_LEN];
	uint8_t enc[ECN_MAX_ENC_LEN];
} __attribute__((packed));

struct stream {
	struct stream_fields fields;
	uint8_t check[STREAM_CHECK_LEN];
	const struct ecn_type *type;
	const struct hpke_kdf *kdf;
	struct chunks chunks;
};

/* Encrypt all of @fd, which is @path's, to @key, which is called @name.  This needs no module. */
int stream_encrypt(struct output *out, int fd, const char *path, const struct ecn_key *key, const char *name,
		   const struct hpke_options *options);

/* Whether a file is a stream, or a piece of one.  @start is STREAM_MAGIC_LEN bytes, or else all of it. */
bool stream_recognise(const uint8_t *start, size_t len);

/* Read the rest of the header, which is not yet known to be authentic. */
int stream_read_header(struct stream *stream, int fd, const char *path);

/* Ask the module for the chunks' key, and read them.  Commit @out only if this succeeds. */
int stream_decrypt(struct output *out, struct stream *stream, const struct ecn_key *key, const char *name,
		   const struct hpke_options *options);

#endif
