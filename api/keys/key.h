/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Keys of any type.  Once it is made a key never changes, but for its counts, so
 * it may have any number of users and needs no lock.
 */
#ifndef ECC_API_KEYS_KEY_H
#define ECC_API_KEYS_KEY_H

#include <linux/refcount.h>

#include "api/keys/payload.h"

/**
 * struct ecc_key - a key; it is wiped when its last reference goes
 * @references: how many
 * @type: its type
 * @use: an ECC_NEON_USE_*; there is a private half unless it is ECC_NEON_USE_NONE
 * @options: the ECC_NEON_OPTION_* with which it was made
 * @tag: with ECC_NEON_OPTION_AUDIT, its ecc_public_tag()
 * @sealed: with ECC_NEON_OPTION_SEAL, its sealed form
 * @sealed_len: the length of that
 * @uses: private operations for user space that succeeded
 * @refusals: those that failed
 * @data: the type's own
 */
struct ecc_key {
	refcount_t references;
	struct ecc_type *type;
	u8 use;
	u32 options;
	u8 tag[ECC_TAG_LEN];
	u8 *sealed;
	unsigned int sealed_len;
	atomic64_t uses, refusals;
	u8 data[] __aligned(8);
};

/* "sign", "derive", "decrypt", or "public" for none.  Provisioned keys depend on these. */
const char *ecc_use_name(u8 use);

static inline bool ecc_type_has_use(const struct ecc_type *type, u8 use)
{
	bool has_hpke = type->kem && !__is_defined(ECC_WITHOUT_HPKE);

	return (use == ECC_NEON_USE_SIGN && type->signer) ||
	       (use == ECC_NEON_USE_DERIVE && (type->agreement || type->kem)) ||
	       (use == ECC_NEON_USE_DECRYPT && (has_hpke || type->cipher));
}

/* One type may keep another's key in this many zeros.  It sets only ecc_key::type. */
static inline size_t ecc_key_size(const struct ecc_type *type)
{
	return sizeof(struct ecc_key) + type->data_size;
}

static inline int ecc_type_prepare(struct ecc_type *type)
{
	return type->ops->prepare ? type->ops->prepare(type) : 0;
}

/*
 * Make the key that @payload describes, or return an ERR_PTR() with one of the
 * errors that include/uapi/ecc_neon.h gives.  This sleeps.
 */
struct ecc_key *ecc_key_make(const struct ecc_payload *payload);

/* The same from an unparsed payload, which must be of any @type given; @use is its default. */
struct ecc_key *ecc_key_load(struct ecc_type *type, u8 use, const u8 *data, size_t len);

/* A random key to agree with @peer, whose type can generate one.  Its public half is deferred. */
struct ecc_key *ecc_key_ephemeral(const struct ecc_key *peer);

/* Any context.  The second takes NULL. */
static inline struct ecc_key *ecc_key_get(struct ecc_key *key)
{
	refcount_inc(&key->references);
	return key;
}

void ecc_key_put(struct ecc_key *key);

/* ecc_agreement::agree, with its refusal counted. */
static inline int ecc_key_agree(const struct ecc_key *key, u8 *secret, const u8 *peer, void *space)
{
	int err = key->type->agreement->agree(key, secret, peer, space);

	return err == -EINVAL ? ecc_refuse(key->type, ECC_REFUSED_POINT, err) : err;
}

#endif
