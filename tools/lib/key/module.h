/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* What the module and the kernel say of themselves. */
#ifndef ECN_LIB_MODULE_H
#define ECN_LIB_MODULE_H

#include <stdbool.h>

#include "tools/lib/key/types.h"

#define MODULE_DIR	"/sys/module/ecc_neon"
#define NO_MODULE	"the ecc_neon module is not loaded\nLoad it: modprobe ecc_neon"
#define FAILED_CHECKS	"has withheld results that failed their check: %lld\n" \
			"Suspect the power supply or the memory, and set verify_signatures=1."
#define SYSFS_LEN	64

bool module_loaded(void);
int module_required(void);
bool module_has_curve(const struct ecn_type *curve);
bool module_verifies(void);
bool sockets_loaded(void);

/* The module's types that have no row in types.c, from @index 0 on; NULL past the last. */
const char *module_other_type(char out[SYSFS_LEN], unsigned int index);

/* A walk over the module's types.  All zero is its start. */
struct module_walk {
	unsigned int rows, others;
	char name[SYSFS_LEN];
	struct ecn_type other;		/* has only a name */
};

/* Those that have a row, and then the others.  NULL at the end. */
const struct ecn_type *module_next_type(struct module_walk *walk);

/* The first line of a file, or NULL if it cannot be read. */
const char *read_line(char out[SYSFS_LEN], const char *path);
const char *module_parameter(char out[SYSFS_LEN], const char *name);

/* Only root may read these. */
const char *curve_attribute(char out[SYSFS_LEN], const struct ecn_type *curve, const char *name);

/* 0 if the kernel has this type of key, -ENODEV if not, or why it could not be asked. */
int key_type_probe(const char *type);

/* Whether the kernel can make keys and signatures without waiting. */
bool entropy_ready(void);

/* Leave a note if it cannot. */
void mention_entropy(void);

#endif
