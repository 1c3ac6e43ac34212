/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Reading files.  The path "-" is standard input. */
#ifndef ECN_LIB_INPUT_H
#define ECN_LIB_INPUT_H

#include <sys/types.h>

#include "tools/lib/base/buffer.h"

#define MAX_KEY_FILE_LEN	(1024 * 1024)

/* What to call @path in a message. */
const char *input_name(const char *path);

/* A descriptor to close. */
int input_open(const char *path);

/* Read @len bytes from @fd, which is @path's.  Returns how many: fewer only at its end. */
ssize_t input_fill(int fd, const char *path, void *out, size_t len);

/* Read all of a file.  @too_long follows "is larger than N bytes" if it is. */
int input_read(struct buffer *out, const char *path, size_t limit, const char *too_long);

/* Whether @path leads to a regular file, which can be read without waiting. */
bool is_regular(const char *path);

#endif
