/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The body of a stream: numbered, authenticated chunks.  docs/hpke.md has the format. */
#ifndef ECN_LIB_CHUNKS_H
#define ECN_LIB_CHUNKS_H

#include "tools/lib/base/output.h"
#include "tools/lib/hpke/suite.h"

#define CHUNK_LEN	65536
#define CHUNK_HEAD_LEN	12
#define CHUNK_KEY_LEN	32

/**
 * struct chunks - one pass over a body
 * @fd: the input
 * @path: its name
 * @offset: how many bytes of the stream come before the body, for messages
 * @aead: the cipher
 * @key: its key, of which AES-128 takes the first half
 */
struct chunks {
	int fd;
	const char *path;
	size_t offset;
	const struct hpke_aead *aead;
	uint8_t key[CHUNK_KEY_LEN];
};

/* Both read to the end of the input. */
int chunks_seal(struct output *out, const struct chunks *chunks);

/* @out gets only chunks that are authentic and in their place, but may get some and then fail. */
int chunks_open(struct output *out, const struct chunks *chunks);

#endif
