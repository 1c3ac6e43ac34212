/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The module's ML-KEM, for a post-quantum @type.  These record nothing: a failure is a negative errno. */
#ifndef ECN_LIB_MLKEM_H
#define ECN_LIB_MLKEM_H

#include "tools/lib/key/types.h"

#define ECN_MLKEM_SEED_LEN		64
#define ECN_MLKEM_SECRET_LEN		32
#define ECN_MLKEM_EXPANDED_LEN(type)	(3 * (size_t)(type)->bits + 96)

/* The two keys of FIPS 203.  Either may be NULL. */
int ecn_mlkem_expand(const struct ecn_type *type, uint8_t *public, uint8_t *expanded, const uint8_t *seed);

/* @random is ECN_MLKEM_SECRET_LEN fresh bytes.  -EINVAL if @public fails the standard's check. */
int ecn_mlkem_encapsulate(const struct ecn_type *type, uint8_t *secret, uint8_t *enc, const uint8_t *public,
			  const uint8_t *random);

#endif
