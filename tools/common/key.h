/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Operations on a key that the module holds.  Failures are negative errno values;
 * a function that produces bytes returns how many.  A struct ecn_key holds no
 * secret and no resource, so it may be copied and shared between threads.
 */
#ifndef ECN_COMMON_KEY_H
#define ECN_COMMON_KEY_H

#include "tools/common/curve.h"
#include "tools/common/keyring.h"

enum ecn_use {
	ECN_USE_PUBLIC,		/* there is no private half */
	ECN_USE_SIGN,
	ECN_USE_DERIVE,
	ECN_USE_DECRYPT,
};

enum ecn_sig_format {
	ECN_SIG_DER,
	ECN_SIG_P1363,
};

struct ecn_key {
	key_serial_t serial;
	const struct ecn_curve *curve;
	enum ecn_use use;
	uint8_t point[ECN_MAX_POINT_LEN];	/* ecn_point_len() bytes */
};

/* "public", "sign", "derive" or "decrypt". */
const char *ecn_use_name(enum ecn_use use);

/*
 * Learn the curve, use and public half of the key @serial.  -EOPNOTSUPP if it is not
 * one of the module's; -EACCES, -ENOKEY, -EKEYREVOKED and -EKEYEXPIRED as usual.
 */
int ecn_key_open(struct ecn_key *key, key_serial_t serial);

/* Sign a digest of 20 to 64 bytes. */
int ecn_key_sign(const struct ecn_key *key, enum ecn_sig_format format,
		 uint8_t sig[ECN_MAX_SIG_LEN], const uint8_t *digest, size_t digest_len);

/* 0 if the signature is good, -EKEYREJECTED if it is wrong or malformed. */
int ecn_key_verify(const struct ecn_key *key, enum ecn_sig_format format, const uint8_t *sig,
		   size_t sig_len, const uint8_t *digest, size_t digest_len);

/* ECDH with the point @peer, which is on the key's curve. */
int ecn_key_derive(const struct ecn_key *key, uint8_t secret[ECN_MAX_FIELD_LEN],
		   const uint8_t *peer);

#endif
