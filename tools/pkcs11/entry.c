// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The standard's functions.  Each takes the lock, finds its slot or session, and passes on. */
#include "tools/pkcs11/session.h"

#define LOCKED(work)		(token_enter() ?: token_exit(work))
#define IN_SLOT(work)		LOCKED(slot == SLOT_ID ? (work) : CKR_SLOT_ID_INVALID)
#define IN_SESSION(work) ({							\
	struct session *session;						\
										\
	LOCKED((session = session_find(handle)) ? (work) : CKR_SESSION_HANDLE_INVALID); \
})

#define TEMPLATE(at, count)	(&(struct template){ at, count })
#define BYTES(data, len)	((struct bytes){ data, len })

ck_rv_t C_Initialize(void *args)
{
	return token_initialize(args);
}

ck_rv_t C_Finalize(void *reserved)
{
	return reserved ? CKR_ARGUMENTS_BAD : token_finalize();
}

ck_rv_t C_GetInfo(struct ck_info *info)
{
	return LOCKED(library_info(info));
}

ck_rv_t C_GetSlotList(unsigned char only_present, ck_slot_id_t *slots, unsigned long *count)
{
	return LOCKED(give_list(slots, count, &(ck_slot_id_t){ SLOT_ID }, 1));
}

ck_rv_t C_GetSlotInfo(ck_slot_id_t slot, struct ck_slot_info *info)
{
	return IN_SLOT(slot_info(info));
}

ck_rv_t C_GetTokenInfo(ck_slot_id_t slot, struct ck_token_info *info)
{
	return IN_SLOT(token_info(info));
}

/* The token never comes or goes. */
ck_rv_t C_WaitForSlotEvent(ck_flags_t flags, ck_slot_id_t *slot, void *reserved)
{
	return LOCKED(flags & CKF_DONT_BLOCK ? CKR_NO_EVENT : CKR_FUNCTION_NOT_SUPPORTED);
}

ck_rv_t C_GetMechanismList(ck_slot_id_t slot, ck_mechanism_type_t *types, unsigned long *count)
{
	return IN_SLOT(mechanism_list(types, count));
}

ck_rv_t C_GetMechanismInfo(ck_slot_id_t slot, ck_mechanism_type_t type,
			   struct ck_mechanism_info *info)
{
	return IN_SLOT(mechanism_info(type, info));
}

ck_rv_t C_OpenSession(ck_slot_id_t slot, ck_flags_t flags, void *application, ck_notify_t notify,
		      ck_session_handle_t *handle)
{
	return IN_SLOT(session_open(flags, handle));
}

ck_rv_t C_CloseSession(ck_session_handle_t handle)
{
	return IN_SESSION(session_close(session));
}

ck_rv_t C_CloseAllSessions(ck_slot_id_t slot)
{
	return IN_SLOT(sessions_close());
}

ck_rv_t C_GetSessionInfo(ck_session_handle_t handle, struct ck_session_info *info)
{
	return IN_SESSION(session_info(session, info));
}

ck_rv_t C_Login(ck_session_handle_t handle, ck_user_type_t user, unsigned char *pin,
		unsigned long len)
{
	return IN_SESSION(session_login(user, BYTES(pin, len)));
}

ck_rv_t C_Logout(ck_session_handle_t handle)
{
	return IN_SESSION(CKR_OK);
}

ck_rv_t C_CreateObject(ck_session_handle_t handle, struct ck_attribute *at, unsigned long count,
		       ck_object_handle_t *object)
{
	return IN_SESSION(create_object(session, TEMPLATE(at, count), object));
}

ck_rv_t C_CopyObject(ck_session_handle_t handle, ck_object_handle_t object, struct ck_attribute *at,
		     unsigned long count, ck_object_handle_t *copy)
{
	return IN_SESSION(object_find(object) ? CKR_ACTION_PROHIBITED : CKR_OBJECT_HANDLE_INVALID);
}

ck_rv_t C_DestroyObject(ck_session_handle_t handle, ck_object_handle_t object)
{
	return IN_SESSION(destroy_object(session, object));
}

ck_rv_t C_GetObjectSize(ck_session_handle_t handle, ck_object_handle_t object, unsigned long *size)
{
	return IN_SESSION(get_size(object, size));
}

ck_rv_t C_GetAttributeValue(ck_session_handle_t handle, ck_object_handle_t object,
			    struct ck_attribute *at, unsigned long count)
{
	return IN_SESSION(get_attributes(object, TEMPLATE(at, count)));
}

ck_rv_t C_SetAttributeValue(ck_session_handle_t handle, ck_object_handle_t object,
			    struct ck_attribute *at, unsigned long count)
{
	return IN_SESSION(set_attributes(session, object, TEMPLATE(at, count)));
}

ck_rv_t C_FindObjectsInit(ck_session_handle_t handle, struct ck_attribute *at, unsigned long count)
{
	return IN_SESSION(find_begin(session, TEMPLATE(at, count)));
}

ck_rv_t C_FindObjects(ck_session_handle_t handle, ck_object_handle_t *objects, unsigned long room,
		      unsigned long *count)
{
	return IN_SESSION(find_next(session, objects, room, count));
}

ck_rv_t C_FindObjectsFinal(ck_session_handle_t handle)
{
	return IN_SESSION(find_end(session));
}

ck_rv_t C_DecryptInit(ck_session_handle_t handle, struct ck_mechanism *mechanism,
		      ck_object_handle_t key)
{
	return IN_SESSION(decryption_begin(session, mechanism, key));
}

ck_rv_t C_Decrypt(ck_session_handle_t handle, unsigned char *in, unsigned long len,
		  unsigned char *out, unsigned long *out_len)
{
	return IN_SESSION(decrypt(session, BYTES(in, len), out, out_len));
}

ck_rv_t C_SignInit(ck_session_handle_t handle, struct ck_mechanism *mechanism,
		   ck_object_handle_t key)
{
	return IN_SESSION(signing_begin(session, SIGNING, mechanism, key));
}

ck_rv_t C_Sign(ck_session_handle_t handle, unsigned char *data, unsigned long len,
	       unsigned char *sig, unsigned long *sig_len)
{
	return IN_SESSION(sign(session, &BYTES(data, len), sig, sig_len));
}

ck_rv_t C_SignUpdate(ck_session_handle_t handle, unsigned char *part, unsigned long len)
{
	return IN_SESSION(signing_add(session, SIGNING, BYTES(part, len)));
}

ck_rv_t C_SignFinal(ck_session_handle_t handle, unsigned char *sig, unsigned long *sig_len)
{
	return IN_SESSION(sign(session, NULL, sig, sig_len));
}

ck_rv_t C_VerifyInit(ck_session_handle_t handle, struct ck_mechanism *mechanism,
		     ck_object_handle_t key)
{
	return IN_SESSION(signing_begin(session, VERIFYING, mechanism, key));
}

ck_rv_t C_Verify(ck_session_handle_t handle, unsigned char *data, unsigned long len,
		 unsigned char *sig, unsigned long sig_len)
{
	return IN_SESSION(verify(session, &BYTES(data, len), BYTES(sig, sig_len)));
}

ck_rv_t C_VerifyUpdate(ck_session_handle_t handle, unsigned char *part, unsigned long len)
{
	return IN_SESSION(signing_add(session, VERIFYING, BYTES(part, len)));
}

ck_rv_t C_VerifyFinal(ck_session_handle_t handle, unsigned char *sig, unsigned long sig_len)
{
	return IN_SESSION(verify(session, NULL, BYTES(sig, sig_len)));
}

ck_rv_t C_GenerateKeyPair(ck_session_handle_t handle, struct ck_mechanism *mechanism,
			  struct ck_attribute *public_at, unsigned long public_count,
			  struct ck_attribute *private_at, unsigned long private_count,
			  ck_object_handle_t *public, ck_object_handle_t *private)
{
	return IN_SESSION(generate_pair(session, mechanism, TEMPLATE(public_at, public_count),
					TEMPLATE(private_at, private_count), public, private));
}

ck_rv_t C_DeriveKey(ck_session_handle_t handle, struct ck_mechanism *mechanism,
		    ck_object_handle_t base, struct ck_attribute *at, unsigned long count,
		    ck_object_handle_t *key)
{
	return IN_SESSION(derive(session, mechanism, base, TEMPLATE(at, count), key));
}

ck_rv_t C_SeedRandom(ck_session_handle_t handle, unsigned char *seed, unsigned long len)
{
	return IN_SESSION(CKR_RANDOM_SEED_NOT_SUPPORTED);
}

ck_rv_t C_GenerateRandom(ck_session_handle_t handle, unsigned char *out, unsigned long len)
{
	return IN_SESSION(random_bytes(out, len));
}

static ck_rv_t not_parallel(ck_session_handle_t handle)
{
	return IN_SESSION(CKR_FUNCTION_NOT_PARALLEL);
}

/* One for each prototype that has no other function. */
#define UNSUPPORTED(name, ...)					\
static ck_rv_t no_##name(unsigned long handle, __VA_ARGS__)	\
{								\
	return CKR_FUNCTION_NOT_SUPPORTED;			\
}

#define INPUT(n)	unsigned char *data##n, unsigned long len##n
#define OUTPUT		unsigned char *out, unsigned long *out_len
#define MECHANISM	struct ck_mechanism *mechanism
#define NEW_KEY		struct ck_attribute *at, unsigned long count, ck_object_handle_t *new

UNSUPPORTED(input, INPUT(1))
UNSUPPORTED(output, OUTPUT)
UNSUPPORTED(transform, INPUT(1), OUTPUT)
UNSUPPORTED(start, MECHANISM, ck_object_handle_t key)
UNSUPPORTED(init_token, INPUT(1), unsigned char *label)
UNSUPPORTED(set_pin, INPUT(1), INPUT(2))
UNSUPPORTED(set_state, INPUT(1), ck_object_handle_t key, ck_object_handle_t other)
UNSUPPORTED(digest, MECHANISM)
UNSUPPORTED(digest_key, ck_object_handle_t key)
UNSUPPORTED(secret_key, MECHANISM, NEW_KEY)
UNSUPPORTED(wrap, MECHANISM, ck_object_handle_t key, ck_object_handle_t other, OUTPUT)
UNSUPPORTED(unwrap, MECHANISM, ck_object_handle_t key, INPUT(1), NEW_KEY)

/* In the standard's order.  Not const, since some programs patch the list. */
static struct ck_function_list functions = {
	{ 2, 40 },
	C_Initialize, C_Finalize, C_GetInfo, C_GetFunctionList,
	C_GetSlotList, C_GetSlotInfo, C_GetTokenInfo, C_GetMechanismList, C_GetMechanismInfo,
	no_init_token, no_input, no_set_pin,
	C_OpenSession, C_CloseSession, C_CloseAllSessions, C_GetSessionInfo,
	no_output, no_set_state, C_Login, C_Logout,
	C_CreateObject, C_CopyObject, C_DestroyObject, C_GetObjectSize,
	C_GetAttributeValue, C_SetAttributeValue,
	C_FindObjectsInit, C_FindObjects, C_FindObjectsFinal,
	no_start, no_transform, no_transform, no_output,		/* C_Encrypt */
	C_DecryptInit, C_Decrypt, no_transform, no_output,
	no_digest, no_transform, no_input, no_digest_key, no_output,	/* C_Digest */
	C_SignInit, C_Sign, C_SignUpdate, C_SignFinal, no_start, no_transform,
	C_VerifyInit, C_Verify, C_VerifyUpdate, C_VerifyFinal, no_start, no_transform,
	no_transform, no_transform, no_transform, no_transform,		/* two at once */
	no_secret_key, C_GenerateKeyPair, no_wrap, no_unwrap, C_DeriveKey,
	C_SeedRandom, C_GenerateRandom, not_parallel, not_parallel, C_WaitForSlotEvent,
};

__attribute__((visibility("default")))
ck_rv_t C_GetFunctionList(struct ck_function_list **list)
{
	if (!list)
		return CKR_ARGUMENTS_BAD;
	*list = &functions;
	return CKR_OK;
}
