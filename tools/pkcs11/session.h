/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Sessions, and what is done in them.  Each function is the like-named one of the standard. */
#ifndef ECN_PKCS11_SESSION_H
#define ECN_PKCS11_SESSION_H

#include "tools/lib/key/stage.h"
#include "tools/pkcs11/object.h"
#include "tools/pkcs11/rsa.h"

enum direction { SIGNING, VERIFYING, NR_DIRECTIONS };

/**
 * struct signing - a signature that is being made or checked
 * @mechanism: NULL if there is none
 * @key: the key's handle
 * @ref: the key
 * @rsa: the padding and the hash, if the key is for RSA
 * @hash: the parts so far, if the mechanism hashes and there have been any
 * @message: or all of them, for EdDSA and RSA
 * @raw: or else their first bytes
 * @raw_len: how many those are, or one more if there were more
 * @has_parts: C_SignUpdate() or C_VerifyUpdate() was called
 */
struct signing {
	const struct mechanism *mechanism;
	ck_object_handle_t key;
	struct key_ref ref;
	struct rsa_scheme rsa;
	EVP_MD_CTX *hash;
	struct buffer message;
	uint8_t raw[ECC_NEON_MAX_DIGEST_LEN];
	size_t raw_len;
	bool has_parts;
};

struct decryption {
	ck_object_handle_t key;		/* CK_INVALID_HANDLE if there is none */
	struct key_ref ref;
	int hash;
};

struct session {
	ck_session_handle_t handle;
	ck_flags_t flags;
	struct signing signing[NR_DIRECTIONS];
	struct decryption decryption;
	bool is_searching;
	struct handles found;
	size_t nr_given;
};

/* session.c */
struct session *session_find(ck_session_handle_t handle);
ck_rv_t session_open(ck_flags_t flags, ck_session_handle_t *handle);
ck_rv_t session_close(struct session *session);
ck_rv_t sessions_close(void);
unsigned long sessions_count(ck_flags_t flag);
ck_rv_t session_info(const struct session *session, struct ck_session_info *info);
ck_rv_t session_login(ck_user_type_t user, struct bytes pin);

static inline ck_rv_t session_may_write(const struct session *session)
{
	return session->flags & CKF_RW_SESSION ? CKR_OK : CKR_SESSION_READ_ONLY;
}

/* find.c */
ck_rv_t find_begin(struct session *session, const struct template *template);
ck_rv_t find_next(struct session *session, ck_object_handle_t *out, unsigned long room,
		  unsigned long *count);
ck_rv_t find_end(struct session *session);
ck_rv_t get_attributes(ck_object_handle_t handle, const struct template *template);
ck_rv_t get_size(ck_object_handle_t handle, unsigned long *size);

/* sign.c.  @whole is NULL for the calls that follow parts. */
ck_rv_t signing_begin(struct session *session, enum direction direction,
		      const struct ck_mechanism *mechanism, ck_object_handle_t key);
ck_rv_t signing_add(struct session *session, enum direction direction, struct bytes part);
ck_rv_t sign(struct session *session, const struct bytes *whole, unsigned char *sig,
	     unsigned long *sig_len);
ck_rv_t verify(struct session *session, const struct bytes *whole, struct bytes sig);
void signing_end(struct signing *signing);

/* decrypt.c */
ck_rv_t decryption_begin(struct session *session, const struct ck_mechanism *mechanism,
			 ck_object_handle_t key);
ck_rv_t decrypt(struct session *session, struct bytes in, unsigned char *out, unsigned long *out_len);

/* derive.c */
ck_rv_t derive(struct session *session, const struct ck_mechanism *mechanism,
	       ck_object_handle_t base, const struct template *template, ck_object_handle_t *handle);

/* generate.c */
ck_rv_t generate_pair(struct session *session, const struct ck_mechanism *mechanism,
		      const struct template *public, const struct template *private,
		      ck_object_handle_t *public_handle, ck_object_handle_t *private_handle);

/* Make the key of @order, which needs no name, for this process alone.  Call it UNLOCKED(). */
ck_rv_t make_session_key(struct object *object, ck_object_class_t class,
			 const struct key_order *order);

/* create.c */
ck_rv_t create_object(struct session *session, const struct template *template,
		      ck_object_handle_t *handle);

/* change.c */
ck_rv_t set_attributes(struct session *session, ck_object_handle_t handle,
		       const struct template *template);
ck_rv_t destroy_object(struct session *session, ck_object_handle_t handle);

#endif
