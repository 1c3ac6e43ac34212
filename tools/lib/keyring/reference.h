/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * A lasting hold on a private key, for a program that runs for long.  An operation is
 * one system call.  If the key has been restored, replaced by itself or moved by a
 * rotation, it is found again by its name and public half, and the call is repeated.
 */
#ifndef ECN_LIB_REFERENCE_H
#define ECN_LIB_REFERENCE_H

#include <stdatomic.h>

#include "tools/lib/key/key.h"
#include "tools/lib/keyring/keyring.h"

/* During a rotation, the key NAME has these before and after it. */
#define NEXT_SUFFIX	".next"
#define OLD_SUFFIX	".old"

/* A key may be replaced again while it is being found. */
#define KEY_REF_TRIES	8

/* Threads may share one.  It holds no resource. */
struct key_ref {
	char name[NAME_SIZE];
	atomic_int serial;		/* where it was last */
	key_serial_t signpost;		/* see shared.h; positive if there is one */
	struct ecn_key key;		/* as it was first found */
};

/* From a key that is open. */
void key_ref_init(struct key_ref *ref, const char *name, const struct ecn_key *key);

/* Note the way back to it, for a process that may lose /proc/keys and its threads. */
void key_ref_anchor(struct key_ref *ref);

/*
 * Find a private key that the caller may use, with @name and the type and point of
 * @wanted.  errno is then ENOKEY if there is none, EACCES if the caller may not use
 * it, and EKEYREJECTED if the name is another key's.
 */
int key_ref_find(struct key_ref *ref, const char *name, const struct ecn_key *wanted);

/* Find it again, with the same use. */
int key_ref_renew(struct key_ref *ref);

/* As in key.h, but a failure is recorded too, unless it is a wrong signature. */
int key_ref_sign(struct key_ref *ref, enum ecn_sig_format format, uint8_t sig[ECN_MAX_SIG_LEN],
		 const uint8_t *data, size_t len);
int key_ref_verify(struct key_ref *ref, enum ecn_sig_format format, const uint8_t *sig,
		   size_t sig_len, const uint8_t *data, size_t len);
int key_ref_derive(struct key_ref *ref, uint8_t secret[ECN_MAX_FIELD_LEN], const uint8_t *peer);
int key_ref_decrypt(struct key_ref *ref, uint8_t out[HPKE_MAX_LEN], const uint8_t *in, size_t len);
int key_ref_rsa_sign(struct key_ref *ref, enum ecn_padding padding, int hash,
		     uint8_t sig[ECN_MAX_RSA_LEN], const uint8_t *digest, size_t len);
int key_ref_rsa_verify(struct key_ref *ref, enum ecn_padding padding, int hash, const uint8_t *sig,
		       size_t sig_len, const uint8_t *digest, size_t len);
int key_ref_rsa_encrypt(struct key_ref *ref, int hash, uint8_t out[ECN_MAX_RSA_LEN],
			const uint8_t *in, size_t len);
int key_ref_rsa_decrypt(struct key_ref *ref, int hash, uint8_t out[ECN_MAX_RSA_LEN],
			const uint8_t *in, size_t len);

#endif
