/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * What ML-KEM's keys have in common with the hybrids'.  Their data begins with a struct
 * mlkem_key and then the seed; their public keys and encapsulations begin with ML-KEM's.
 */
#ifndef ECC_API_MLKEM_KEY_H
#define ECC_API_MLKEM_KEY_H

#include "api/keys/key.h"
#include "api/mlkem/engine.h"

static_assert(__alignof__(struct ecc_key) % __alignof__(struct mlkem_key) == 0 &&
	      offsetof(struct ecc_key, data) % __alignof__(struct mlkem_key) == 0);

static inline struct mlkem_key *ecc_mlkem_key(const struct ecc_key *key)
{
	return (struct mlkem_key *)key->data;
}

static inline u8 *ecc_mlkem_seed(const struct ecc_key *key)
{
	return (u8 *)key->data + MLKEM_KEY_SIZE(ecc_mlkem_rank(key->type));
}

/* Bytes in those two. */
static inline unsigned int ecc_mlkem_data_size(const struct ecc_type *type)
{
	return MLKEM_KEY_SIZE(ecc_mlkem_rank(type)) + type->private_len;
}

/* These two only fill in the seed of a new key.  The second waits for entropy. */
int __must_check ecc_mlkem_take_seed(struct ecc_key *key, struct ecc_der raw);
int __must_check ecc_mlkem_draw_seed(struct ecc_key *key);

/*
 * For ecc_type_ops and ecc_kem.  Of a hybrid's public key and encapsulation, the first
 * reads and the next two write only ML-KEM's part.
 */
int ecc_mlkem_import_public(struct ecc_key *key, struct ecc_der raw, enum ecc_dialect dialect);
int ecc_mlkem_export_public(const struct ecc_key *key, u8 *out, void *space);
int ecc_mlkem_encapsulate(const struct ecc_key *key, u8 *secret, u8 *enc);
unsigned int ecc_mlkem_export_private(const struct ecc_key *key, u8 *out);

/* Both halves come with the seed, so this only compares. */
int ecc_mlkem_complete(struct ecc_key *key, struct ecc_der claimed);

#endif
