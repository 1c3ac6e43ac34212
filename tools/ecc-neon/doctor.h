/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The checks of "ecc-neon doctor".  Each reports through verdict(). */
#ifndef ECN_CLI_DOCTOR_H
#define ECN_CLI_DOCTOR_H

#include "tools/ecc-neon/options.h"

/* The module, the kernel's options and entropy. */
void check_system(void);

/* Permissions, and the recipes that the operands name. */
void check_keys(const struct options *options);

/* The provider, a handle and a certificate. */
void check_openssl(const struct options *options);

/*
 * Run @probe as a daemon would: as @user, in a session keyring of its own.  Returns
 * its result, which is from 0 to 99, or -1.
 */
int run_as(const char *user, int (*probe)(const void *argument), const void *argument);

#endif
