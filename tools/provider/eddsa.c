// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Ed25519.  The module signs with a handle, and verifies where it can.  All else that an
 * ordinary key does is the default provider's, whose context also names the algorithm.
 */
#include <openssl/crypto.h>
#include <openssl/params.h>
#include <string.h>

#include "include/uapi/ecc_neon.h"
#include "tools/provider/afalg.h"
#include "tools/provider/key.h"

/* Since OpenSSL 3.2. */
#define PARAM_INSTANCE	"instance"
#define PARAM_CONTEXT	"context-string"

#define SIG_LEN		64

struct eddsa {
	struct provider *prov;
	const struct soft_eddsa *ops;
	void *soft;
	struct key *key;
	bool is_pure;		/* nothing has asked for a prehash or a context */
};

/* A copy of @from around the context @soft, which it takes over. */
static void *eddsa_wrap(const struct eddsa *from, void *soft)
{
	struct eddsa *ed = soft ? OPENSSL_memdup(from, sizeof(*from)) : NULL;

	if (ed) {
		ed->soft = soft;
		key_get(ed->key);
	} else if (soft) {
		from->ops->freectx(soft);
	}
	return ed;
}

static void *eddsa_new(struct provider *prov, enum eddsa_variant variant)
{
	const struct eddsa blank = { .prov = prov, .ops = &prov->soft.eddsa[variant] };

	if (!blank.ops->newctx) {
		report_error(prov, REASON_REQUEST, "this OpenSSL lacks that variant of Ed25519");
		return NULL;
	}
	return eddsa_wrap(&blank, blank.ops->newctx(prov->soft.provctx, NULL));
}

static void *eddsa_dup(const struct eddsa *ed)
{
	return eddsa_wrap(ed, ed->ops->dupctx(ed->soft));
}

static void eddsa_free(struct eddsa *ed)
{
	ed->ops->freectx(ed->soft);
	key_put(ed->key);
	OPENSSL_free(ed);
}

static const char **eddsa_key_types(void)
{
	static const char *const types[] = { "ED25519", NULL };

	return (const char **)types;
}

static int eddsa_get_params(struct eddsa *ed, OSSL_PARAM params[])
{
	return ed->ops->get_ctx_params(ed->soft, params);
}

static const OSSL_PARAM *eddsa_gettable(void *ctx, struct provider *prov)
{
	return prov->soft.eddsa[EDDSA_PURE].gettable_ctx_params(NULL, prov->soft.provctx);
}

static const OSSL_PARAM *eddsa_settable(void *ctx, void *provctx)
{
	static const OSSL_PARAM settable[] = {
		OSSL_PARAM_utf8_string(PARAM_INSTANCE, NULL, 0),
		OSSL_PARAM_octet_string(PARAM_CONTEXT, NULL, 0),
		OSSL_PARAM_END
	};

	return settable;
}

static bool stays_pure(const OSSL_PARAM params[])
{
	const OSSL_PARAM *instance = OSSL_PARAM_locate_const(params, PARAM_INSTANCE);
	const OSSL_PARAM *context = OSSL_PARAM_locate_const(params, PARAM_CONTEXT);
	char name[16], *into = name;

	if (instance && (!OSSL_PARAM_get_utf8_string(instance, &into, sizeof(name)) ||
			 OPENSSL_strcasecmp(name, "Ed25519")))
		return false;
	return !context || !context->data_size;
}

static int refuse_variant(struct eddsa *ed)
{
	return report_loudly(ed->prov, REASON_REQUEST,
			     "key '%s' is in the kernel, which has no Ed25519ph or Ed25519ctx\n"
			     "Give it the whole message and no context, as 'pkeyutl -rawin' does.",
			     ed->key->handle->name);
}

/* A refusal lasts, lest a caller who overlooks it get a signature of another kind. */
static int note_params(struct eddsa *ed, const OSSL_PARAM params[])
{
	if (!ed->key)
		return report_error(ed->prov, REASON_REQUEST, "there is no key");
	ed->is_pure &= stays_pure(params);
	return ed->is_pure || !ed->key->handle || refuse_variant(ed);
}

static int eddsa_set_params(struct eddsa *ed, const OSSL_PARAM params[])
{
	return note_params(ed, params) && ed->ops->set_ctx_params &&
	       ed->ops->set_ctx_params(ed->soft, params);
}

/* Without a @key, start again with the last one and its options. */
static int start(struct eddsa *ed, struct key *key, bool takes_message, const OSSL_PARAM params[])
{
	if (key) {
		key_get(key);
		key_put(ed->key);
		ed->key = key;
		ed->is_pure = takes_message && ed->ops == &ed->prov->soft.eddsa[EDDSA_PURE];
	}
	return note_params(ed, params);
}

static int digest_sign_init(struct eddsa *ed, const char *digest, struct key *key,
			    const OSSL_PARAM params[])
{
	return start(ed, key, true, params) &&
	       ed->ops->digest_sign_init(ed->soft, digest, key ? key->soft : NULL, params);
}

static int digest_verify_init(struct eddsa *ed, const char *digest, struct key *key,
			      const OSSL_PARAM params[])
{
	return start(ed, key, true, params) &&
	       ed->ops->digest_verify_init(ed->soft, digest, key ? key->soft : NULL, params);
}

/* For the calls that came with OpenSSL 3.4.  Before it @init is NULL, and the answer is -2. */
static int start_by(OSSL_FUNC_signature_sign_init_fn *init, struct eddsa *ed, struct key *key,
		    bool takes_message, const OSSL_PARAM params[])
{
	if (!start(ed, key, takes_message, params))
		return 0;
	if (init)
		return init(ed->soft, ed->key->soft, params);
	report_error(ed->prov, REASON_REQUEST, "Ed25519 takes the whole message, and no digest");
	return -2;
}

static int sign_init(struct eddsa *ed, struct key *key, const OSSL_PARAM params[])
{
	return start_by(ed->ops->sign_init, ed, key, false, params);
}

static int verify_init(struct eddsa *ed, struct key *key, const OSSL_PARAM params[])
{
	return start_by(ed->ops->verify_init, ed, key, false, params);
}

static int message_sign_init(struct eddsa *ed, struct key *key, const OSSL_PARAM params[])
{
	return start_by(ed->ops->sign_message_init, ed, key, true, params);
}

static int message_verify_init(struct eddsa *ed, struct key *key, const OSSL_PARAM params[])
{
	return start_by(ed->ops->verify_message_init, ed, key, true, params);
}

static bool suits_handle(struct eddsa *ed, size_t len)
{
	if (!ed->is_pure)
		return refuse_variant(ed);
	return len <= ECC_NEON_MAX_SIGNED_LEN ||
	       report_loudly(ed->prov, REASON_REQUEST,
			     "key '%s' takes a message of at most %d bytes, not %zu",
			     ed->key->handle->name, ECC_NEON_MAX_SIGNED_LEN, len);
}

/* Where the default provider has both functions, they do the same. */
static int sign(struct eddsa *ed, unsigned char *out, size_t *out_len, size_t room,
		const unsigned char *message, size_t len)
{
	uint8_t made[ECN_MAX_SIG_LEN];

	if (!out || !ed->key->handle)
		return (ed->ops->digest_sign ?: ed->ops->sign)(ed->soft, out, out_len, room, message,
							       len);
	if (room < SIG_LEN)
		return report_error(ed->prov, REASON_REQUEST, "the signature needs %d bytes", SIG_LEN);
	if (!suits_handle(ed, len) || !key_sign(ed->key, made, out_len, message, len))
		return 0;
	memcpy(out, made, SIG_LEN);
	return 1;
}

static int verify(struct eddsa *ed, const unsigned char *sig, size_t sig_len,
		  const unsigned char *message, size_t len)
{
	uint8_t point[ECN_MAX_POINT_LEN];
	const struct ecn_type *curve;
	char name[MAX_CURVE_NAME];
	int ret = FALL_BACK;

	if (ed->key->handle)
		return suits_handle(ed, len) && key_verify(ed->key, sig, sig_len, message, len);

	if (ed->is_pure && len <= ECC_NEON_MAX_SIGNED_LEN) {
		curve = key_curve(ed->key, name);
		if (!key_point(ed->key, curve, point))
			return 0;
		ret = afalg_verify(ed->prov, curve, point, sig, sig_len, message, len);
	}
	if (ret != FALL_BACK)
		return ret;
	return (ed->ops->digest_verify ?: ed->ops->verify)(ed->soft, sig, sig_len, message, len);
}

#define DEFINE_EDDSA(name, variant, ...)					\
static void *name##_new(void *provctx, const char *properties)			\
{										\
	return eddsa_new(provctx, variant);					\
}										\
										\
const OSSL_DISPATCH name##_signature[] = {					\
	DISPATCH(SIGNATURE_NEWCTX, name##_new),					\
	DISPATCH(SIGNATURE_DUPCTX, eddsa_dup),					\
	DISPATCH(SIGNATURE_FREECTX, eddsa_free),				\
	DISPATCH(SIGNATURE_QUERY_KEY_TYPES, eddsa_key_types),			\
	DISPATCH(SIGNATURE_GET_CTX_PARAMS, eddsa_get_params),			\
	DISPATCH(SIGNATURE_GETTABLE_CTX_PARAMS, eddsa_gettable),		\
	DISPATCH(SIGNATURE_SET_CTX_PARAMS, eddsa_set_params),			\
	DISPATCH(SIGNATURE_SETTABLE_CTX_PARAMS, eddsa_settable),		\
	DISPATCH(SIGNATURE_SIGN_INIT, sign_init),				\
	DISPATCH(SIGNATURE_SIGN_MESSAGE_INIT, message_sign_init),		\
	DISPATCH(SIGNATURE_SIGN, sign),						\
	DISPATCH(SIGNATURE_VERIFY_INIT, verify_init),				\
	DISPATCH(SIGNATURE_VERIFY_MESSAGE_INIT, message_verify_init),		\
	DISPATCH(SIGNATURE_VERIFY, verify),					\
	__VA_ARGS__								\
}

DEFINE_EDDSA(ed25519, EDDSA_PURE,
	     DISPATCH(SIGNATURE_DIGEST_SIGN_INIT, digest_sign_init),
	     DISPATCH(SIGNATURE_DIGEST_SIGN, sign),
	     DISPATCH(SIGNATURE_DIGEST_VERIFY_INIT, digest_verify_init),
	     DISPATCH(SIGNATURE_DIGEST_VERIFY, verify), {});
/* These are here so that a handle is refused by its name, and not as a public key. */
DEFINE_EDDSA(ed25519ph, EDDSA_PREHASH, {});
DEFINE_EDDSA(ed25519ctx, EDDSA_CONTEXT, {});
