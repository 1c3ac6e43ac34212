/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* What the two fuzzers of test/fuzz/pq share. */
#ifndef ECN_FUZZ_PQ_H
#define ECN_FUZZ_PQ_H

#include <assert.h>
#include <stdio.h>
#include <unistd.h>

#include "tools/lib/base/output.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len);

/* Make the file @fd hold just @data, and go to its start. */
static inline void refill(int fd, const void *data, size_t len)
{
	assert(!ftruncate(fd, len) && pwrite(fd, data, len, 0) == (ssize_t)len && !lseek(fd, 0, SEEK_SET));
}

static inline void add_seed(const void *data, size_t len)
{
	static unsigned int count;
	char path[32];

	snprintf(path, sizeof(path), "seeds/%u", count++);
	assert(!output_write(path, OUTPUT_FORCE, data, len));
}

#endif
