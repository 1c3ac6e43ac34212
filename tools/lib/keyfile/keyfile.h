/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Keys as people hold them, read into plain numbers.  None of this needs the kernel. */
#ifndef ECN_LIB_KEYFILE_H
#define ECN_LIB_KEYFILE_H

#include "tools/lib/key/key.h"
#include "tools/lib/keyfile/decode.h"

/* A public key of a type that has no OID: the module's container, armoured. */
#define CONTAINER_LABEL	"ECC NEON PUBLIC KEY"

/**
 * struct key_material - what a key file holds; key_material_wipe() it
 * @key: its type and public half
 * @secret: the body of ECC_NEON_KIND_PRIVATE; empty if there is none
 * @cert: the certificate that a public key came from, or NULL
 * @chain: the certificates that came with a private key, if one is its own
 */
struct key_material {
	struct ecn_key key;
	struct buffer secret;
	X509 *cert;
	struct buffer chain;
};

/*
 * Both leave @material wiped when they fail.  A bare seed, in binary or hex, is read only if
 * its @type is given, which must be a post-quantum one.
 */
int keyfile_read_private(struct key_material *material, const char *path, const struct ecn_type *type,
			 const struct password_source *source);

/* A raw point, in binary or hex, is read only if its @type is given. */
int keyfile_read_public(struct key_material *material, const char *path,
			const struct ecn_type *type);

void key_material_wipe(struct key_material *material);

#endif
