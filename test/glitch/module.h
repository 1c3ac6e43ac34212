/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The module's key types in user space, on seeded randomness and a heap that can be seen. */
#ifndef ECC_TEST_GLITCH_MODULE_H
#define ECC_TEST_GLITCH_MODULE_H

#include "api/keys/glitch.h"

struct span {
	void *start;
	size_t len;
};

/* A signing key from the file @path, which holds a payload as add_key() takes it. */
struct ecc_key *load_key(const char *path);

/* From now on, each operation gets the same random bytes and the same memory. */
void begin_operation(void);

/* All that the operation has allocated and not freed. */
struct span heap_in_use(void);

#endif
