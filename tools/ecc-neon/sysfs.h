/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* What the module shows in /sys/module. */
#ifndef ECN_CLI_SYSFS_H
#define ECN_CLI_SYSFS_H

#include <stdbool.h>

#include "tools/common/curve.h"

#define SYSFS_LEN	64

/* The first line of a file, or NULL if it cannot be read. */
const char *read_line(char out[SYSFS_LEN], const char *path);
const char *module_parameter(char out[SYSFS_LEN], const char *name);

/* Only root may read these. */
const char *curve_attribute(char out[SYSFS_LEN], const struct ecn_curve *curve, const char *name);

bool module_has_curve(const struct ecn_curve *curve);
bool sockets_loaded(void);

#endif
