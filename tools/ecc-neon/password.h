/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Where the password of a key file comes from. */
#ifndef ECN_CLI_PASSWORD_H
#define ECN_CLI_PASSWORD_H

#include "tools/ecc-neon/input.h"

/* The first line of @file or of the descriptor @fd; with neither, the terminal. */
struct password_source {
	const char *file;
	const char *fd;
};

/* @what names the file that is locked. */
int password_read(struct buffer *password, const struct password_source *source, const char *what);

#endif
