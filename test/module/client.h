/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * The user-space side of protocol.h.  A transform is a file descriptor.  Calls
 * return the driver's result, and end the program if the device itself fails.
 */
#ifndef ECC_TEST_MODULE_CLIENT_H
#define ECC_TEST_MODULE_CLIENT_H

#include <stddef.h>
#include <stdint.h>

#include "protocol.h"

/* A descriptor, or the negative errno of the allocation. */
int client_open(enum ecc_test_op how, const char *name);

/* Make @call, whose other fields the caller has set.  @out has @call->out_len bytes. */
int client_call(int fd, struct ecc_test_call *call, const void *in, void *out);

/* A call in a task, on plain buffers.  @out_len is as in the call, and may be NULL. */
int client_run(int fd, enum ecc_test_op op, const void *in, size_t in_len, void *out,
	       size_t *out_len);

/* Wrap @key as crypto_ecdh_encode_key() does.  Returns the length, which is 6 more. */
size_t client_ecdh_secret(uint8_t *secret, const void *key, size_t key_len);

#endif
