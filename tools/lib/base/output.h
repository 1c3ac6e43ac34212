/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Writing files.  One appears whole or not at all, outlasts a power cut once it has
 * appeared, and takes the place of another only by force.  NULL and "-" are standard output.
 */
#ifndef ECN_LIB_OUTPUT_H
#define ECN_LIB_OUTPUT_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

#define OUTPUT_FORCE	1
#define OUTPUT_BINARY	2	/* not for a terminal */
#define OUTPUT_SECRET	4	/* only its owner may read it */
#define OUTPUT_LOCKED	8	/* the caller has output_lock() */

/* How the name of a file starts while it is being written. */
#define OUTPUT_DRAFT	".ecc-neon-"

/* Whether @path is standard output, a pipe or a device: written to, and not replaced. */
bool output_is_stream(const char *path);

/* Refuse now, before any work, what output_write() would refuse. */
int output_check(const char *path, unsigned int flags);

/* Sets errno, to EEXIST if the file is there. */
int output_write(const char *path, unsigned int flags, const void *data, size_t len);

/**
 * struct output - a file that is written in pieces
 * @path: what was asked for
 * @flags: OUTPUT_*
 * @fd: where the pieces go, or -1
 * @target: where the file is to appear; empty for a stream, which gets each piece at once
 * @draft: its name meanwhile.  It has none, and so goes with the process however that ends,
 *	unless the file system lacks O_TMPFILE
 */
struct output {
	const char *path;
	unsigned int flags;
	int fd;
	char target[PATH_MAX], draft[PATH_MAX];
};

/* output_end() it, whatever the result.  That leaves nothing, unless output_commit() succeeded. */
int output_begin(struct output *out, const char *path, unsigned int flags);
int output_append(struct output *out, const void *data, size_t len);
/* For several files: once each has been flushed, a full disk no longer stops one of the commits. */
int output_flush(struct output *out);
int output_commit(struct output *out);
void output_end(struct output *out);

/* Write DER with PEM armour. */
int output_pem(const char *path, unsigned int flags, const char *label, const void *der,
	       size_t len);

/* Remove a file for good.  It need not exist. */
int output_remove(const char *path);

/*
 * Wait until nobody else has locked the folder of @path, and clear away what a holder
 * that was killed left there.  Returns a descriptor for output_unlock().
 */
int output_lock(const char *path);
void output_unlock(int lock);

#endif
