// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* ECDH into a session secret */
#include <errno.h>
#include <openssl/core_names.h>
#include <openssl/kdf.h>

#include "tools/pkcs11/session.h"

#define MAX_SECRET_LEN	1024

struct derivation {
	const struct ck_ecdh1_derive_params *params;
	const struct template *template;
	const struct ecn_type *type;
	uint8_t peer[ECN_MAX_POINT_LEN];
	uint8_t shared[ECN_MAX_FIELD_LEN];
	size_t len;		/* of the new key */
};

/* The hash of ANSI X9.63's KDF. */
static char *kdf_hash(unsigned long kdf)
{
	switch (kdf) {
	case CKD_SHA1_KDF:
		return "SHA1";
	case CKD_SHA224_KDF:
		return "SHA224";
	case CKD_SHA256_KDF:
		return "SHA256";
	case CKD_SHA384_KDF:
		return "SHA384";
	case CKD_SHA512_KDF:
		return "SHA512";
	}
	return NULL;
}

static ck_rv_t check_params(struct derivation *job)
{
	const struct ck_ecdh1_derive_params *params = job->params;

	if (params->kdf == CKD_NULL ? params->shared_data_len :
	    !kdf_hash(params->kdf) || (!params->shared_data && params->shared_data_len))
		return refuse(CKR_MECHANISM_PARAM_INVALID,
			      "the key derivation function %#lx is unknown, or takes no such shared data",
			      params->kdf);
	if (!point_decode(job->peer, job->type, params->public_data, params->public_data_len))
		return refuse(CKR_MECHANISM_PARAM_INVALID, "the peer's key is not a point on %s",
			      job->type->name);
	return CKR_OK;
}

static ck_rv_t choose_len(struct derivation *job)
{
	unsigned long type = template_number(job->template, CKA_KEY_TYPE);
	size_t most = job->params->kdf == CKD_NULL ? ecn_field_len(job->type) : MAX_SECRET_LEN;

	if (template_flag(job->template, CKA_TOKEN, false))
		return refuse(CKR_TEMPLATE_INCONSISTENT, "a derived secret cannot be a token object");
	if (template_find(job->template, CKA_KEY_TYPE) && type != CKK_GENERIC_SECRET && type != CKK_AES)
		return refuse(CKR_TEMPLATE_INCONSISTENT, "a derived secret is generic, or for AES");

	job->len = template_find(job->template, CKA_VALUE_LEN) ?
		   template_number(job->template, CKA_VALUE_LEN) : 0;
	job->len = job->len ?: ecn_field_len(job->type);
	if (job->len > most || (type == CKK_AES && job->len != 16 && job->len != 24 && job->len != 32))
		return refuse(CKR_TEMPLATE_INCONSISTENT, "this secret cannot have %zu bytes", job->len);
	return CKR_OK;
}

static bool run_kdf(uint8_t *out, struct derivation *job)
{
	EVP_KDF *kdf = EVP_KDF_fetch(NULL, OSSL_KDF_NAME_X963KDF, NULL);
	EVP_KDF_CTX *context = EVP_KDF_CTX_new(kdf);
	OSSL_PARAM params[] = {
		OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, kdf_hash(job->params->kdf), 0),
		OSSL_PARAM_octet_string(OSSL_KDF_PARAM_KEY, job->shared, ecn_field_len(job->type)),
		OSSL_PARAM_octet_string(OSSL_KDF_PARAM_INFO, job->params->shared_data ?: job->peer,
					job->params->shared_data_len),
		OSSL_PARAM_END
	};
	bool ok = context && EVP_KDF_derive(context, out, job->len, params) > 0;

	EVP_KDF_CTX_free(context);
	EVP_KDF_free(kdf);
	return ok;
}

static ck_rv_t make_secret(struct object *secret, struct derivation *job)
{
	bool is_raw = job->params->kdf == CKD_NULL, ok;
	uint8_t derived[MAX_SECRET_LEN];

	ok = is_raw || run_kdf(derived, job);
	/* The standard shortens a raw secret at its front. */
	if (ok)
		describe_secret(secret, job->template,
				is_raw ? job->shared + ecn_field_len(job->type) - job->len : derived,
				job->len);
	OPENSSL_cleanse(derived, sizeof(derived));
	if (!ok)
		return refuse(CKR_FUNCTION_FAILED, "this libcrypto cannot run X9.63's KDF");
	return template_agrees(job->template, &secret->attributes, WISHES_AND(CKA_VALUE_LEN));
}

ck_rv_t derive(struct session *session, const struct ck_mechanism *chosen, ck_object_handle_t base,
	       const struct template *template, ck_object_handle_t *handle)
{
	const struct object *object = object_find(base);
	ck_session_handle_t owner = session->handle;
	struct derivation job = { .template = template };
	const struct mechanism *mechanism;
	struct object secret = { };
	struct key_ref ref;
	ck_rv_t rv;
	int len;

	rv = !handle ? CKR_ARGUMENTS_BAD :
	     mechanism_choose(&mechanism, chosen, CKF_DERIVE) ?: template_check(template);
	if (rv)
		return rv;
	if (!object || object->class == CKO_CERTIFICATE)
		return CKR_KEY_HANDLE_INVALID;
	if (object->class != CKO_PRIVATE_KEY || !mechanism_suits(mechanism, object->ref.key.type))
		return CKR_KEY_TYPE_INCONSISTENT;
	if (!attribute_is_true(&object->attributes, CKA_DERIVE))
		return CKR_KEY_FUNCTION_NOT_PERMITTED;
	ref = object->ref;
	job.type = ref.key.type;
	job.params = chosen->parameter;
	rv = UNLOCKED(check_params(&job) ?: choose_len(&job));
	if (rv)
		return rv;

	do {
		len = UNLOCKED(key_ref_derive(&ref, job.shared, job.peer));
	} while (object_follow(base, &ref, len));
	if (len < 0)
		return len == -EINVAL ? logged(CKR_MECHANISM_PARAM_INVALID) : operation_failed(len);
	rv = UNLOCKED(make_secret(&secret, &job)) ?: object_add(handle, &secret, owner);
	object_release(&secret);
	OPENSSL_cleanse(job.shared, sizeof(job.shared));
	return rv;
}
