/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Making keys in the module.
 *
 * A new key is staged in the thread's keyring, where nobody else can reach it and
 * which goes when the thread ends.  store_publish() gives it a lasting place.
 */
#ifndef ECN_LIB_STAGE_H
#define ECN_LIB_STAGE_H

#include "tools/lib/key/key.h"

#define STAGE	KEY_SPEC_THREAD_KEYRING

/**
 * struct key_order - a key to make
 * @name: its name
 * @type: its type
 * @use: its use; ECN_USE_PUBLIC stands for the type's default
 * @kind: ECC_NEON_KIND_PRIVATE, _PUBLIC, _GENERATE, _PROVISION or _SEALED
 * @body: the secret (for RSA, see rsa.h), the point, nothing, the label or the sealed form
 * @len: the length of @body
 * @options: ECC_NEON_OPTION_*
 * @source: what it is provisioned from or sealed under, or 0
 * @source_name: what to call that in a message
 */
struct key_order {
	const char *name;
	const struct ecn_type *type;
	enum ecn_use use;
	int kind;
	const void *body;
	size_t len;
	unsigned int options;
	key_serial_t source;
	const char *source_name;
};

/*
 * On failure, errno is the kernel's.  The module makes no RSA key, so for ECC_NEON_KIND_GENERATE
 * libcrypto does, and the secret is in this process until it has been added.
 */
int key_stage(struct ecn_key *key, const struct key_order *order);

/* Stage the public half of @from, which may be @key itself. */
int key_stage_public(struct ecn_key *key, const char *name, const struct ecn_key *from);

void key_unstage(key_serial_t serial);

#endif
