/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Loading and unloading without another process, so that the caller makes the system call. */
#ifndef ECC_TEST_STRESS_LOADER_H
#define ECC_TEST_STRESS_LOADER_H

/* @file is in the running kernel's folder of modules, unless it has a slash.  Returns an errno. */
int module_load(const char *file, const char *parameters);

/* Waits for the users to leave, and ends the program if they do not.  It need not be loaded. */
void module_unload(const char *name);

#endif
