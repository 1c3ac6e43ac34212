/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The system calls on keys.  Those that are given the name of an operation are traced. */
#ifndef ECC_TEST_CT_KEYS_H
#define ECC_TEST_CT_KEYS_H

#include <stdbool.h>
#include <stddef.h>

#include "include/uapi/ecc_neon.h"

struct blob {
	size_t len;
	uint8_t data[2 * ECC_NEON_MAX_PAYLOAD_LEN];
};

/* Set when the trace of a new key did not count: see has_usual_matrix(). */
extern bool trace_dropped;

void put(struct blob *out, const void *data, size_t len);
void put_u32(struct blob *out, uint32_t value);
void put_header(struct blob *out, int kind, int use, const char *type);

/* A key of one of the kernel's own types. */
long add_plain(const char *kind, const char *name, const void *data, size_t len);

/* These return 0 or false for EOPNOTSUPP, and exit on any other error. */
long add(const char *op, const struct blob *payload);
bool call(const char *op, long key, int command, const char *how, struct blob *out,
	  const struct blob *in);

unsigned int key_bits(long key);

#endif
