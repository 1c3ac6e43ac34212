/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The trusted or encrypted key that provisioned keys come from, and its master. */
#ifndef ECN_CLI_SOURCE_H
#define ECN_CLI_SOURCE_H

#include <keyutils.h>
#include <stdbool.h>

/**
 * struct source - where a source is; each member may be NULL
 * @name: the name of a key that is already in a keyring
 * @file: or else its sealed form, as "keyctl pipe" writes it
 * @master_file: the master of an encrypted @file: its bytes, or a trusted key's sealed form
 *
 * Keys from files go no further than the process keyring.
 */
struct source {
	const char *name;
	const char *file;
	const char *master_file;
};

/* Write a new encrypted source, and its master if need be, unless the source's file exists. */
int source_create(const struct source *source);

/* Returns the serial number.  Close it before opening another. */
key_serial_t source_open(const struct source *source);
void source_close(void);

/* Take the source and its master out of every keyring, if they are in any. */
void source_remove(const struct source *source);

/* Whether there is something for source_remove() to do. */
bool source_lingers(const struct source *source);

#endif
