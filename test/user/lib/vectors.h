/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Published vectors, from the folder $ECC_NEON_VECTORS.  A line is a key type's name
 * and then words of the form field=hex.
 */
#ifndef ECC_TEST_VECTORS_H
#define ECC_TEST_VECTORS_H

#include "compat/base.h"

/* Take the lines of @type from the file @name.  Returns how many, or -ENOENT. */
int read_vectors(const char *type, const char *name);

/* Where a line has this field, or NULL. */
const char *vector_has(unsigned int line, const char *name);

/* The rest of a line, from the value of a field on. */
const char *vector_text(unsigned int line, const char *name);

/* That value, in a buffer() of its own. */
u8 *vector_bytes(unsigned int line, const char *name, size_t *len);

#endif
