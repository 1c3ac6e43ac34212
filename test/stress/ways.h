/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * One interface to a key, whichever way leads to it: the crypto API
 * (through ecc_neon_test), keyctl or a socket.  It needs only libc.  Calls return
 * a length or zero, or a negative errno.
 */
#ifndef ECC_TEST_STRESS_WAYS_H
#define ECC_TEST_STRESS_WAYS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "include/uapi/ecc_neon.h"

enum way { BY_TASK, BY_SOFTIRQ, BY_IRQS_OFF, BY_KEYCTL, BY_SOCKET, NR_WAYS };

/* After ECC_NEON_USE_*.  The secret is a static and an ephemeral scalar. */
#define USE_MQV		4

#define RESULT_ROOM	1792

/* A container, whose header is filled in place so that the body is never copied. */
struct secret {
	uint32_t kind;	/* ECC_NEON_KIND_PRIVATE, _PUBLIC, _GENERATE or _PROVISION */
	uint32_t len;
	uint8_t header[sizeof(struct ecc_neon_key_header)];
	uint8_t body[148];
};

struct handle {
	enum way way;
	int use;
	const char *curve;
	int id;		/* a descriptor, or a key's serial number */
};

extern const char * const way_names[NR_WAYS];

/* If set, this is called with true before each system call on a handle, and with false after. */
extern void (*around_call)(bool before);

bool way_offers(enum way way, int use, uint32_t kind);

/* The caller sets all of @h but its id.  After a failure there is nothing to close. */
int handle_open(struct handle *h, struct secret *secret);

/* For the crypto API alone. */
int handle_rekey(const struct handle *h, struct secret *secret);

/* @op and its input are those of a socket.  @out has RESULT_ROOM bytes. */
int handle_run(const struct handle *h, uint32_t op, const void *in, size_t len, uint8_t *out);

void handle_close(const struct handle *h);

/* A system call, after @spins idle loops.  It ends the program if a vector register changes. */
long watched_call(long spins, long number, long a, long b, long c, long d, long e);

/* Its inner part, in vectors.S. */
long call_with_vectors(const long *args, const void *before, void *after);

#endif
