// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* RSA-OAEP, in one part */
#include <errno.h>
#include <string.h>

#include "tools/pkcs11/session.h"

ck_rv_t decryption_begin(struct session *session, const struct ck_mechanism *chosen,
			 ck_object_handle_t key)
{
	const struct mechanism *mechanism;
	const struct object *object;
	ck_rv_t rv = mechanism_choose(&mechanism, chosen, CKF_DECRYPT);
	int hash;

	if (!rv && session->decryption.key != CK_INVALID_HANDLE)
		rv = CKR_OPERATION_ACTIVE;
	rv = rv ?: object_for_use(&object, key, mechanism, CKA_DECRYPT) ?:
	     rsa_choose_oaep(&hash, chosen->parameter);
	if (!rv)
		session->decryption = (struct decryption){ key, object->ref, hash };
	return rv;
}

/* The caller may try again with more room. */
static ck_rv_t put_back(const struct decryption *job, ck_session_handle_t handle)
{
	struct session *session = session_find(handle);

	if (!session)
		return CKR_SESSION_CLOSED;
	if (session->decryption.key != CK_INVALID_HANDLE)
		return CKR_OPERATION_ACTIVE;
	session->decryption = *job;
	return CKR_BUFFER_TOO_SMALL;
}

ck_rv_t decrypt(struct session *session, struct bytes in, unsigned char *out, unsigned long *out_len)
{
	ck_session_handle_t handle = session->handle;
	struct decryption job = session->decryption;
	uint8_t message[ECN_MAX_RSA_LEN];
	ck_rv_t rv = CKR_OK;
	int len;

	if (job.key == CK_INVALID_HANDLE)
		return CKR_OPERATION_NOT_INITIALIZED;
	if (!out && out_len) {
		*out_len = ecn_rsa_message_limit(job.ref.key.type, job.hash);
		return CKR_OK;
	}
	session->decryption.key = CK_INVALID_HANDLE;
	if (!out_len || (!in.data && in.len))
		return CKR_ARGUMENTS_BAD;

	do {
		len = UNLOCKED(key_ref_rsa_decrypt(&job.ref, job.hash, message, in.data, in.len));
	} while (object_follow(job.key, &job.ref, len));
	if (len < 0)
		return len == -EBADMSG ? logged(CKR_ENCRYPTED_DATA_INVALID) : operation_failed(len);
	if ((unsigned long)len > *out_len)
		rv = put_back(&job, handle);
	else
		memcpy(out, message, len);
	*out_len = len;
	OPENSSL_cleanse(message, len);
	return rv;
}
