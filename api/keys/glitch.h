/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Withholding results that a fault has spoilt.  One such signature can give its key away. */
#ifndef ECC_API_KEYS_GLITCH_H
#define ECC_API_KEYS_GLITCH_H

#include "api/keys/key.h"

/* The module parameter, which may change at any time. */
extern bool ecc_verify_signatures;

/* Return @ret.  If it is -EIO, a result failed its check: count and log that.  Any context. */
int ecc_checked(struct ecc_type *type, int ret);

/*
 * ecc_signer::sign, as every front end calls it.  With ecc_verify_signatures, a signature
 * that does not verify is -EIO.
 */
int __must_check ecc_key_sign(const struct ecc_key *key, const struct ecc_signing *how, u8 *out,
			      struct ecc_der in);

#endif
