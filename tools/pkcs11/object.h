/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Objects, and the table of those that have a handle. */
#ifndef ECN_PKCS11_OBJECT_H
#define ECN_PKCS11_OBJECT_H

#include <openssl/x509.h>

#include "tools/lib/keyring/about.h"
#include "tools/lib/keyring/reference.h"
#include "tools/pkcs11/mechanism.h"
#include "tools/pkcs11/token.h"

/**
 * struct object - a half of a key, a certificate or a secret
 * @handle: its handle
 * @session: the session that it ends with; CK_INVALID_HANDLE for one of the token's
 * @class: its CKA_CLASS
 * @attributes: all of them
 * @ref: the kernel's key that it is, or is attached to
 * @entry: where that was last seen, if it is the token's
 * @depth: a certificate's place in that key's chain, from 0
 * @is_absent: the last look at the kernel missed it.  Its handle is kept, should it come back
 * @is_hidden: it is a public half that was destroyed, but which the private one needs
 * @owns_key: the kernel's key goes with it
 */
struct object {
	ck_object_handle_t handle;
	ck_session_handle_t session;
	ck_object_class_t class;
	struct attributes attributes;
	struct key_ref ref;
	struct entry entry;
	unsigned int depth;
	bool is_absent, is_hidden, owns_key;
};

struct objects {
	struct object *at;
	size_t count;
};

struct handles {
	ck_object_handle_t *at;
	size_t count;
};

static inline bool is_on_token(const struct object *object)
{
	return object->session == CK_INVALID_HANDLE;
}

/* What names the kernel's key, for use when the lock is not held. */
static inline struct object object_copy(const struct object *object)
{
	return (struct object){ .ref = object->ref, .entry = object->entry, .depth = object->depth };
}

/* NULL if there is none.  It may be absent. */
struct object *object_find(ck_object_handle_t handle);

/* One that is there.  This may go UNLOCKED(), to look for it again. */
ck_rv_t object_get(struct object **object, ck_object_handle_t handle);

/* The key for an operation with @mechanism, for which its attribute @permission must be true. */
ck_rv_t object_for_use(const struct object **object, ck_object_handle_t handle,
		       const struct mechanism *mechanism, ck_attribute_type_t permission);

/* The handle of the token's object of @class for the key with this serial number. */
ck_rv_t object_of_key(ck_object_handle_t *handle, ck_object_class_t class, key_serial_t serial,
		      unsigned int depth);

/* Move @object to the table, or else release it.  @handle is set only then. */
ck_rv_t object_add(ck_object_handle_t *handle, struct object *object, ck_session_handle_t session);
void object_remove(struct object *object);

/* For one that is not in the table; this needs no lock. */
void object_release(struct object *object);

/* Those of @session, or the token's. */
void objects_remove(ck_session_handle_t session);

/* In a child, whose session keys are still its parent's. */
void objects_disown(void);

/* An object_copy() for each key of the token that the caller may change. */
ck_rv_t objects_copy_keys(struct objects *copies);

ck_rv_t objects_search(struct handles *found, const struct template *template);

/* Bring the token's objects up to date.  This goes UNLOCKED(). */
ck_rv_t objects_refresh(void);

/*
 * Call after an operation on @ref, a copy of the object's, gave @result.  Returns true if
 * the key has turned up under a new name, which @ref then has.  This may go UNLOCKED().
 */
bool object_follow(ck_object_handle_t handle, struct key_ref *ref, int result);

/* scan.c: what the kernel has for this process now.  Call it UNLOCKED(). */
ck_rv_t scan_kernel(struct objects *found);

/* describe.c: each fills in an object that is all zero, and is called UNLOCKED(). */
void describe_key(struct object *object, ck_object_class_t class, const char *name,
		  const struct ecn_key *key);
void describe_certificate(struct object *object, X509 *cert);
void describe_secret(struct object *object, const struct template *template, const uint8_t *value,
		     size_t len);

/* Add to the description of a key that it was generated in the kernel. */
void describe_as_local(struct object *object);

#endif
