/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Reading files.  The path "-" is standard input. */
#ifndef ECN_CLI_INPUT_H
#define ECN_CLI_INPUT_H

#include <stddef.h>
#include <stdint.h>

#define MAX_KEY_FILE_LEN	(1024 * 1024)

/* Bytes on the heap that may be secret, followed by a NUL.  All zero is an empty one. */
struct buffer {
	uint8_t *data;
	size_t len;
	size_t size;
};

/* Room for @len bytes, all zero. */
void buffer_init(struct buffer *buffer, size_t len);
void buffer_wipe(struct buffer *buffer);

/* What to call @path in a message. */
const char *input_name(const char *path);

/* A descriptor to close. */
int input_open(const char *path);

/* Read all of a file.  @too_long follows "is larger than N bytes" if it is. */
int input_read(struct buffer *out, const char *path, size_t limit, const char *too_long);

/*
 * Turn text as an editor saved it into UTF-8 with "\n" line ends and no
 * byte-order marks, non-breaking spaces or NULs.
 */
void text_normalize(struct buffer *text);

/* Cut the white space off both ends, in place. */
char *text_trim(char *text);

/* Decode hex that may have "0x", spaces and colons.  Returns its length, or 0. */
size_t hex_decode(uint8_t *out, size_t size, const char *text);

/* @out takes 2 * @len + 1 bytes, and is returned. */
char *hex_encode(char *out, const uint8_t *data, size_t len);

#endif
