/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * What the kernel's refusals mean.  Each function records a cause and a remedy,
 * leaves -@err in errno and returns -1.  @err is a negative errno.
 */
#ifndef ECN_LIB_ADVICE_H
#define ECN_LIB_ADVICE_H

#include "tools/lib/base/failure.h"
#include "tools/lib/key/key.h"

/* Whether @err says nothing about the key: a sandbox, a quota, no memory or no keyrings. */
bool is_system_trouble(int err);

/* For any call to the keyrings.  @format says what could not be done, after "cannot". */
PRINTF(2) int keyring_refused(int err, const char *format, ...);

#define OLD_MODULE	"the ecc_neon module is older than this program\nUpdate it, and load it again."

/* For an operation on the key @name, whose use allows it. */
int key_refused(const char *name, int err);

/* The same for ecn_key_open().  errno is EPROTONOSUPPORT for a key on an OTHER_CURVE. */
#define OTHER_CURVE	"a curve that was added to the module and not to its tools"
int open_refused(const char *name, key_serial_t serial, int err);

/* And for signing or verifying.  SIGNED_LIMIT follows "is larger than N bytes". */
#define SIGNED_LIMIT	", the most that Ed25519 signs or verifies here\n" \
			"Sign a digest of it, or use an ECDSA key, which has no limit."
int signing_refused(const char *name, int err);

/* For a type that cannot have @use, here or at all. */
int use_refused(const struct ecn_type *type, enum ecn_use use);

/* For one that cannot encapsulate, likewise. */
int kem_refused(const struct ecn_type *type);

/* For a public key, called @name, that fails the checks of its @type. */
int invalid_public(const char *name, const struct ecn_type *type);

/* For a type that cannot be provisioned. */
int provision_refused(const struct ecn_type *type);

/* For anyone who asks an RSA key for what it will not do. */
#define RSA_ORACLES	"PKCS#1 v1.5 decryption and raw private operations are not offered: both are oracles"

/* Fail unless @key, which is called @name, has @use. */
int key_require(const struct ecn_key *key, const char *name, enum ecn_use use);

/* For a key from a file, of which the module computes another public half. */
int halves_disputed(void);

#endif
