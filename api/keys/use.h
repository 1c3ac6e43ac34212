/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * What user space may do with a key, in a keyring or behind a socket.  This is
 * where a key's use is enforced, and where the private operations, which take a
 * handle, are recorded.  Everything may sleep, and the errors are those that
 * include/uapi/ecc_neon.h gives.  Those with an @out return its length, and let
 * it overlap their input.
 */
#ifndef ECC_API_KEYS_USE_H
#define ECC_API_KEYS_USE_H

#include "api/hpke/request.h"
#include "api/keys/usage.h"

/* For these two, @how has one of the schemes of the key's type. */
int __must_check ecc_use_sign(const struct ecc_handle *handle, const struct ecc_signing *how,
			      u8 *out, size_t out_len, struct ecc_der in);
int __must_check ecc_use_verify_var(const struct ecc_key *key, const struct ecc_signing *how,
				    struct ecc_der sig, struct ecc_der in);

/* The longest input or output of the next one. */
unsigned int ecc_use_derive_len(const struct ecc_type *type);

/* @peer is as for ecc_peer_unwrap(). */
int __must_check ecc_use_derive(const struct ecc_handle *handle, u8 *out, size_t out_len,
				struct ecc_der peer);

/* The bare KEM.  The first writes an encapsulation, and then its secret. */
int __must_check ecc_use_encapsulate(const struct ecc_key *key, u8 *out, size_t out_len);
int __must_check ecc_use_decapsulate(const struct ecc_handle *handle, u8 *out, size_t out_len,
				     struct ecc_der enc);

/* These two are HPKE. */
int __must_check ecc_use_encrypt(const struct ecc_key *key, enum ecc_hpke_form form, u8 *out,
				 size_t out_len, struct ecc_der in);
int __must_check ecc_use_decrypt(const struct ecc_handle *handle, enum ecc_hpke_form form, u8 *out,
				 size_t out_len, struct ecc_der in);

/* Decrypt with the cipher of the key's type, which has one. */
int __must_check ecc_use_decipher(const struct ecc_handle *handle, const char *hash, u8 *out,
				  size_t out_len, struct ecc_der in);

#endif
