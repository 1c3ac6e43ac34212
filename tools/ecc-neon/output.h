/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Writing files.  One appears whole or not at all, and takes the place of another
 * only by force.  NULL and "-" are standard output.
 */
#ifndef ECN_CLI_OUTPUT_H
#define ECN_CLI_OUTPUT_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

#define OUTPUT_FORCE	1
#define OUTPUT_BINARY	2	/* not for a terminal */
#define OUTPUT_SECRET	4	/* only its owner may read it */

/* Refuse now, before any work, what output_write() would refuse. */
int output_check(const char *path, unsigned int flags);

int output_write(const char *path, unsigned int flags, const void *data, size_t len);

/* Write DER with PEM armour. */
int output_pem(const char *path, unsigned int flags, const char *label, const void *der,
	       size_t len);

/* output_write() in two steps, for when something between them may fail. */
struct draft {
	char path[PATH_MAX];
	char temporary[PATH_MAX];	/* empty if there is nothing left to do */
	bool force;
};

int draft_write(struct draft *draft, const char *path, unsigned int flags, const void *data,
		size_t len);
int draft_commit(struct draft *draft);
void draft_discard(struct draft *draft);

#endif
