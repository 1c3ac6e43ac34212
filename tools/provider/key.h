/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* A key as OpenSSL holds it: one of the default provider's, and perhaps a handle. */
#ifndef ECN_PROVIDER_KEY_H
#define ECN_PROVIDER_KEY_H

#include "tools/lib/keyfile/handle.h"
#include "tools/provider/provider.h"

#define MAX_CURVE_NAME	64

struct key {
	struct provider *prov;
	enum key_type type;
	atomic_int references;
	void *soft;			/* beside a handle, the public half only */
	struct handle *handle;		/* NULL for an ordinary key */
	struct key_ref *_Atomic ref;	/* where the handle leads; NULL until that is found */
};

static inline const struct soft_keymgmt *soft_of(const struct key *key)
{
	return &key->prov->soft.keymgmt[key->type];
}

/* Takes over @soft, even when it fails.  Passes on a NULL. */
struct key *key_wrap(struct provider *prov, enum key_type type, void *soft);

/*
 * Make the empty @key that of @handle.  Without a @ref, look for the kernel's key.  Where
 * only handles are served it may be missing: OpenSSL drops a decoder's errors and
 * nothing is logged, so the first operation has to tell.
 */
bool key_adopt(struct key *key, const struct handle *handle, const struct key_ref *ref);

/* The same for a new key; NULL if it fails. */
struct key *key_from_handle(struct provider *prov, const struct handle *handle,
			    const struct key_ref *ref);

/* @key has the public half already.  @ref may be NULL. */
bool key_copy_handle(struct key *key, const struct handle *handle, const struct key_ref *ref);

/* Give @key to a decoder's or a store's @callback, which takes a reference of its own. */
int key_pass(struct key *key, OSSL_CALLBACK *callback, void *arg);

/* Export a handle with its "private half", and import that again; see export.c. */
int key_export_handle(const struct key *key, int selection, OSSL_CALLBACK *callback, void *arg);
bool key_is_exported_handle(const OSSL_PARAM params[]);
int key_import_handle(struct key *key, const OSSL_PARAM params[]);

/* Both take NULL. */
struct key *key_get(struct key *key);
void key_put(struct key *key);

/* The module's curve, or NULL.  Either way @name gets OpenSSL's name for it. */
const struct ecn_type *key_curve(const struct key *key, char name[MAX_CURVE_NAME]);

/* The two halves, in the forms of afalg.h. */
bool key_point(const struct key *key, const struct ecn_type *curve, uint8_t *point);
bool key_scalar(const struct key *key, const struct ecn_type *curve, uint8_t *scalar);

/*
 * Operations on a handle's key.  They return 1 or 0, and never fall back.  @data is a digest
 * for ECDSA, and the message for Ed25519.
 */
int key_locate(struct key *key);
int key_sign(struct key *key, uint8_t sig[ECN_MAX_SIG_LEN], size_t *sig_len,
	     const uint8_t *data, size_t len);
int key_verify(struct key *key, const uint8_t *sig, size_t sig_len, const uint8_t *data, size_t len);
int key_derive(struct key *key, uint8_t secret[ECN_MAX_FIELD_LEN], const uint8_t *peer);
int key_decrypt(struct key *key, uint8_t out[HPKE_MAX_LEN], size_t *out_len, const uint8_t *in,
		size_t len);

/* @hash is a NID.  @sig has room for the modulus, and @out for ecn_rsa_message_limit(). */
int key_rsa_sign(struct key *key, enum ecn_padding padding, int hash, uint8_t *sig, size_t *sig_len,
		 const uint8_t *digest, size_t len);
int key_rsa_decrypt(struct key *key, int hash, uint8_t *out, size_t *out_len, const uint8_t *in,
		    size_t len);

#endif
