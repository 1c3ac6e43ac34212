/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Keys as people hold them, read into plain numbers.  None of this needs the kernel. */
#ifndef ECN_CLI_KEYFILE_H
#define ECN_CLI_KEYFILE_H

#include <openssl/x509.h>

#include "tools/common/curve.h"
#include "tools/ecc-neon/password.h"

/* A public key on a curve that has no OID: the module's container, armoured. */
#define CONTAINER_LABEL	"ECC NEON PUBLIC KEY"

/**
 * struct key_material - what a key file holds; key_material_wipe() it
 * @curve: its curve
 * @secret: the raw private key; all zero if there is none
 * @point: the public half, never compressed
 * @cert: the certificate that it came from, or NULL
 */
struct key_material {
	const struct ecn_curve *curve;
	uint8_t secret[ECN_MAX_FIELD_LEN];
	uint8_t point[ECN_MAX_POINT_LEN];
	X509 *cert;
};

/* Both leave @key wiped when they fail. */
int keyfile_read_private(struct key_material *key, const char *path,
			 const struct password_source *source);

/* A raw point, in binary or hex, is read only if its @curve is given. */
int keyfile_read_public(struct key_material *key, const char *path, const struct ecn_curve *curve);

void key_material_wipe(struct key_material *key);

#endif
