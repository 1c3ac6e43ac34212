/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* One interface to an Ed25519 key in any front end.  Calls return a negative errno if they fail. */
#ifndef ECC_TEST_ED25519_WAYS_H
#define ECC_TEST_ED25519_WAYS_H

#include "include/uapi/ecc_neon.h"
#include "test/guest/crypto_api/check.h"

#define KEY_LEN		32
#define SIG_LEN		64

/* The longest message that any test offers. */
#define MAX_OFFERED	(ECC_NEON_MAX_SIGNED_LEN + 300)

/* What is signed; it may be too long for a struct bytes. */
struct text {
	const uint8_t *data;
	size_t len;
};

/**
 * struct way - a front end
 * @too_long: the error for a message past the limit
 * @not_private: that for signing with a public key
 * @open: returns a key's number; @kind is ECC_NEON_KIND_PRIVATE or _PUBLIC
 * @sign: writes SIG_LEN bytes
 * @verify: returns 0 if the signature is right
 * @close: lets go of a key
 */
struct way {
	int too_long, not_private;
	int (*open)(uint8_t kind, struct bytes raw);
	int (*sign)(int key, uint8_t *sig, struct text message);
	int (*verify)(int key, struct bytes sig, struct text message);
	int (*close)(int key);
};

/* The one in use, which choose_way() sets. */
extern const struct way *way;

bool choose_way(const char *name);

#endif
