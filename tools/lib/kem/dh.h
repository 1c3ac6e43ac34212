/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * A sender's Diffie-Hellman, in libcrypto, on a curve that has HPKE.  These record nothing:
 * a failure is -EINVAL for a bad key, or -EIO.
 */
#ifndef ECN_LIB_DH_H
#define ECN_LIB_DH_H

#include "tools/lib/key/types.h"

/* Make a key, and give its point and the ecn_field_len() bytes that it shares with @peer. */
int dh_ephemeral(const struct ecn_type *curve, uint8_t *shared, uint8_t *point, const uint8_t *peer);

/* The same on m221, which libcrypto does not know. */
int m221_ephemeral(uint8_t *shared, uint8_t *point, const uint8_t *peer);

/* The point of a raw private key.  Not on m221. */
int dh_public(const struct ecn_type *curve, uint8_t *point, const uint8_t *secret);

#endif
