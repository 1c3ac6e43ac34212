/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Making keys in the module, and putting its refusals into words.
 *
 * A new key is staged in the process keyring, where nobody else can reach it and
 * which goes when the command ends.  store_publish() gives it a lasting place.
 */
#ifndef ECN_CLI_KERNEL_H
#define ECN_CLI_KERNEL_H

#include <stdbool.h>

#include "tools/common/key.h"

#define MODULE_DIR	"/sys/module/ecc_neon"

bool module_loaded(void);
int module_required(void);

/* Whether the kernel has this type of key. */
bool key_type_exists(const char *type);

/*
 * @kind and @body are the container's.  ECN_USE_PUBLIC stands for the default use.
 * On failure, errno is add_key()'s.
 */
int key_stage(struct ecn_key *key, const char *name, const struct ecn_curve *curve,
	      enum ecn_use use, int kind, const void *body, size_t len);
void key_unstage(key_serial_t serial);

/* Fail unless @key, which is called @name, has @use. */
int key_require(const struct ecn_key *key, const char *name, enum ecn_use use);

/* Fail with the meaning of @err, the negative errno of an operation on the key @name. */
int key_refused(const char *name, int err);

/* HPKE into @out, which has HPKE_MAX_LEN bytes.  These return a length or a negative errno. */
#define HPKE_MAX_LEN	(4096 + ECN_MAX_POINT_LEN + 16)
int key_encrypt(const struct ecn_key *key, uint8_t *out, const uint8_t *in, size_t len);
int key_decrypt(const struct ecn_key *key, uint8_t *out, const uint8_t *in, size_t len);

/* Fail, for EOPNOTSUPP on a curve that has HPKE. */
int hpke_left_out(void);

/* Whether the kernel can make keys and signatures without waiting. */
bool entropy_ready(void);

#endif
