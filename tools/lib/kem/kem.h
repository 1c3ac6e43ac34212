/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * What a KEM can do without the module: the DHKEMs of RFC 9180, and ML-KEM and the hybrids
 * of draft-ietf-hpke-pq.
 */
#ifndef ECN_LIB_KEM_H
#define ECN_LIB_KEM_H

#include "tools/lib/key/key.h"

size_t kem_secret_len(const struct ecn_type *type);

/* Checks @key, which is called @name.  @enc takes ecn_enc_len() bytes. */
int kem_encapsulate(uint8_t secret[ECN_MAX_KEM_SECRET_LEN], uint8_t *enc, const struct ecn_key *key,
		    const char *name);

/* The public half of a post-quantum key. */
int kem_key_from_seed(struct ecn_key *key, const struct ecn_type *type, const uint8_t *seed);

/* For a negative errno from mlkem.h or dh.h that says nothing about a key. */
int kem_failed(const struct ecn_type *type, int err);

#endif
