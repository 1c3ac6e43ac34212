/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * OpenSSL's default provider, in a library context of our own.
 *
 * Preferring this provider draws in every EC operation of the process, so it has
 * to behave as the default one does in all that is not a scalar multiplication.
 * It does so by wrapping that provider's objects and calling its functions.  The
 * separate context keeps those calls from coming back here.
 */
#ifndef ECN_PROVIDER_SOFT_H
#define ECN_PROVIDER_SOFT_H

#include <openssl/core_dispatch.h>
#include <stdbool.h>

/* Each list has X(operation, function, number), for the functions that we call. */
#define SOFT_KEYMGMT(X)							\
	X(keymgmt, new, KEYMGMT_NEW)					\
	X(keymgmt, free, KEYMGMT_FREE)					\
	X(keymgmt, dup, KEYMGMT_DUP)					\
	X(keymgmt, has, KEYMGMT_HAS)					\
	X(keymgmt, match, KEYMGMT_MATCH)				\
	X(keymgmt, validate, KEYMGMT_VALIDATE)				\
	X(keymgmt, import, KEYMGMT_IMPORT)				\
	X(keymgmt, export, KEYMGMT_EXPORT)				\
	X(keymgmt, get_params, KEYMGMT_GET_PARAMS)			\
	X(keymgmt, gettable_params, KEYMGMT_GETTABLE_PARAMS)		\
	X(keymgmt, set_params, KEYMGMT_SET_PARAMS)			\
	X(keymgmt, settable_params, KEYMGMT_SETTABLE_PARAMS)		\
	X(keymgmt, gen_init, KEYMGMT_GEN_INIT)				\
	X(keymgmt, gen_set_params, KEYMGMT_GEN_SET_PARAMS)		\
	X(keymgmt, gen_settable_params, KEYMGMT_GEN_SETTABLE_PARAMS)	\
	X(keymgmt, gen, KEYMGMT_GEN)					\
	X(keymgmt, gen_cleanup, KEYMGMT_GEN_CLEANUP)

#define SOFT_KEYEXCH(X)							\
	X(keyexch, newctx, KEYEXCH_NEWCTX)				\
	X(keyexch, freectx, KEYEXCH_FREECTX)				\
	X(keyexch, dupctx, KEYEXCH_DUPCTX)				\
	X(keyexch, init, KEYEXCH_INIT)					\
	X(keyexch, set_peer, KEYEXCH_SET_PEER)				\
	X(keyexch, derive, KEYEXCH_DERIVE)

/* What EC keys have and Montgomery keys have not. */
#define SOFT_EC_KEYMGMT(X)						\
	X(keymgmt, gen_set_template, KEYMGMT_GEN_SET_TEMPLATE)

#define SOFT_EC_KEYEXCH(X)						\
	X(keyexch, get_ctx_params, KEYEXCH_GET_CTX_PARAMS)		\
	X(keyexch, gettable_ctx_params, KEYEXCH_GETTABLE_CTX_PARAMS)	\
	X(keyexch, set_ctx_params, KEYEXCH_SET_CTX_PARAMS)		\
	X(keyexch, settable_ctx_params, KEYEXCH_SETTABLE_CTX_PARAMS)

#define SOFT_SIGNATURE(X)						\
	X(signature, newctx, SIGNATURE_NEWCTX)				\
	X(signature, freectx, SIGNATURE_FREECTX)			\
	X(signature, dupctx, SIGNATURE_DUPCTX)				\
	X(signature, sign_init, SIGNATURE_SIGN_INIT)			\
	X(signature, sign, SIGNATURE_SIGN)				\
	X(signature, verify_init, SIGNATURE_VERIFY_INIT)		\
	X(signature, verify, SIGNATURE_VERIFY)				\
	X(signature, get_ctx_params, SIGNATURE_GET_CTX_PARAMS)		\
	X(signature, gettable_ctx_params, SIGNATURE_GETTABLE_CTX_PARAMS) \
	X(signature, set_ctx_params, SIGNATURE_SET_CTX_PARAMS)		\
	X(signature, settable_ctx_params, SIGNATURE_SETTABLE_CTX_PARAMS)

#define SOFT_ENCODER(X)							\
	X(encoder, newctx, ENCODER_NEWCTX)				\
	X(encoder, freectx, ENCODER_FREECTX)				\
	X(encoder, set_ctx_params, ENCODER_SET_CTX_PARAMS)		\
	X(encoder, settable_ctx_params, ENCODER_SETTABLE_CTX_PARAMS)	\
	X(encoder, encode, ENCODER_ENCODE)

#define SOFT_MEMBER(operation, function, number) OSSL_FUNC_##operation##_##function##_fn *function;

struct soft_keymgmt {
	SOFT_KEYMGMT(SOFT_MEMBER)
	SOFT_EC_KEYMGMT(SOFT_MEMBER)
};

struct soft_keyexch {
	SOFT_KEYEXCH(SOFT_MEMBER)
	SOFT_EC_KEYEXCH(SOFT_MEMBER)
};

struct soft_signature {
	SOFT_SIGNATURE(SOFT_MEMBER)
};

struct soft_encoder {
	SOFT_ENCODER(SOFT_MEMBER)
};

enum key_type { KEY_EC, KEY_X25519, KEY_X448, NR_KEY_TYPES };
enum key_format { FORMAT_DER, FORMAT_PEM, NR_FORMATS };

struct soft {
	OSSL_LIB_CTX *libctx;
	OSSL_PROVIDER *provider;
	void *provctx;
	struct soft_keymgmt keymgmt[NR_KEY_TYPES];
	struct soft_keyexch keyexch[NR_KEY_TYPES];
	struct soft_signature ecdsa;
	struct soft_encoder pkcs8[NR_FORMATS];
};

/* @soft starts zeroed, and needs soft_close() even after a failure. */
bool soft_open(struct soft *soft, const OSSL_CORE_HANDLE *core, const OSSL_DISPATCH *upcalls);
void soft_close(struct soft *soft);

/* "EC", "X25519" or "X448". */
const char *key_type_name(enum key_type type);

#endif
