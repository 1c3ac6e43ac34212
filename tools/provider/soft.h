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

/* Since OpenSSL 3.4.  The numbers are its ABI, so a build for 3.0 serves a later library. */
#ifndef OSSL_FUNC_SIGNATURE_QUERY_KEY_TYPES
#define OSSL_FUNC_SIGNATURE_QUERY_KEY_TYPES		26
#define OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_INIT		27
#define OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_UPDATE		28
#define OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_FINAL		29
#define OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_INIT		30
#define OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_UPDATE	31
#define OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_FINAL	32
#define OSSL_SIGNATURE_PARAM_SIGNATURE			"signature"
#endif

struct soft_keymgmt {
	OSSL_FUNC_keymgmt_new_fn *new;
	OSSL_FUNC_keymgmt_free_fn *free;
	OSSL_FUNC_keymgmt_dup_fn *dup;
	OSSL_FUNC_keymgmt_has_fn *has;
	OSSL_FUNC_keymgmt_match_fn *match;
	OSSL_FUNC_keymgmt_validate_fn *validate;
	OSSL_FUNC_keymgmt_import_fn *import;
	OSSL_FUNC_keymgmt_export_fn *export;
	OSSL_FUNC_keymgmt_get_params_fn *get_params;
	OSSL_FUNC_keymgmt_gettable_params_fn *gettable_params;
	OSSL_FUNC_keymgmt_gen_init_fn *gen_init;
	OSSL_FUNC_keymgmt_gen_set_params_fn *gen_set_params;
	OSSL_FUNC_keymgmt_gen_settable_params_fn *gen_settable_params;
	OSSL_FUNC_keymgmt_gen_fn *gen;
	OSSL_FUNC_keymgmt_gen_cleanup_fn *gen_cleanup;
	/* Not for RSA: */
	OSSL_FUNC_keymgmt_set_params_fn *set_params;
	OSSL_FUNC_keymgmt_settable_params_fn *settable_params;
	/* For EC only: */
	OSSL_FUNC_keymgmt_gen_set_template_fn *gen_set_template;
};

struct soft_keyexch {
	OSSL_FUNC_keyexch_newctx_fn *newctx;
	OSSL_FUNC_keyexch_freectx_fn *freectx;
	OSSL_FUNC_keyexch_dupctx_fn *dupctx;
	OSSL_FUNC_keyexch_init_fn *init;
	OSSL_FUNC_keyexch_set_peer_fn *set_peer;
	OSSL_FUNC_keyexch_derive_fn *derive;
	/* For EC only: */
	OSSL_FUNC_keyexch_get_ctx_params_fn *get_ctx_params;
	OSSL_FUNC_keyexch_gettable_ctx_params_fn *gettable_ctx_params;
	OSSL_FUNC_keyexch_set_ctx_params_fn *set_ctx_params;
	OSSL_FUNC_keyexch_settable_ctx_params_fn *settable_ctx_params;
};

struct soft_signature {
	OSSL_FUNC_signature_newctx_fn *newctx;
	OSSL_FUNC_signature_freectx_fn *freectx;
	OSSL_FUNC_signature_dupctx_fn *dupctx;
	OSSL_FUNC_signature_sign_init_fn *sign_init;
	OSSL_FUNC_signature_sign_fn *sign;
	OSSL_FUNC_signature_verify_init_fn *verify_init;
	OSSL_FUNC_signature_verify_fn *verify;
	OSSL_FUNC_signature_get_ctx_params_fn *get_ctx_params;
	OSSL_FUNC_signature_gettable_ctx_params_fn *gettable_ctx_params;
	OSSL_FUNC_signature_set_ctx_params_fn *set_ctx_params;
	OSSL_FUNC_signature_settable_ctx_params_fn *settable_ctx_params;
	OSSL_FUNC_signature_digest_sign_init_fn *digest_sign_init;
	OSSL_FUNC_signature_digest_sign_update_fn *digest_sign_update;
	OSSL_FUNC_signature_digest_sign_final_fn *digest_sign_final;
	OSSL_FUNC_signature_digest_verify_init_fn *digest_verify_init;
	OSSL_FUNC_signature_digest_verify_update_fn *digest_verify_update;
	OSSL_FUNC_signature_digest_verify_final_fn *digest_verify_final;
	/* For RSA only: */
	OSSL_FUNC_signature_verify_recover_init_fn *verify_recover_init;
	OSSL_FUNC_signature_verify_recover_fn *verify_recover;
};

struct soft_cipher {
	OSSL_FUNC_asym_cipher_newctx_fn *newctx;
	OSSL_FUNC_asym_cipher_freectx_fn *freectx;
	OSSL_FUNC_asym_cipher_dupctx_fn *dupctx;
	OSSL_FUNC_asym_cipher_encrypt_init_fn *encrypt_init;
	OSSL_FUNC_asym_cipher_encrypt_fn *encrypt;
	OSSL_FUNC_asym_cipher_decrypt_init_fn *decrypt_init;
	OSSL_FUNC_asym_cipher_decrypt_fn *decrypt;
	OSSL_FUNC_asym_cipher_get_ctx_params_fn *get_ctx_params;
	OSSL_FUNC_asym_cipher_gettable_ctx_params_fn *gettable_ctx_params;
	OSSL_FUNC_asym_cipher_set_ctx_params_fn *set_ctx_params;
	OSSL_FUNC_asym_cipher_settable_ctx_params_fn *settable_ctx_params;
};

struct soft_eddsa {
	OSSL_FUNC_signature_newctx_fn *newctx;
	OSSL_FUNC_signature_freectx_fn *freectx;
	OSSL_FUNC_signature_dupctx_fn *dupctx;
	OSSL_FUNC_signature_get_ctx_params_fn *get_ctx_params;
	OSSL_FUNC_signature_gettable_ctx_params_fn *gettable_ctx_params;
	/* For EDDSA_PURE only: */
	OSSL_FUNC_signature_digest_sign_init_fn *digest_sign_init;
	OSSL_FUNC_signature_digest_sign_fn *digest_sign;
	OSSL_FUNC_signature_digest_verify_init_fn *digest_verify_init;
	OSSL_FUNC_signature_digest_verify_fn *digest_verify;
	/* NULL before OpenSSL 3.2: */
	OSSL_FUNC_signature_set_ctx_params_fn *set_ctx_params;
	/* NULL before 3.4, as is all of the other variants: */
	OSSL_FUNC_signature_sign_init_fn *sign_init, *sign_message_init;
	OSSL_FUNC_signature_sign_fn *sign;
	OSSL_FUNC_signature_verify_init_fn *verify_init, *verify_message_init;
	OSSL_FUNC_signature_verify_fn *verify;
};

struct soft_encoder {
	OSSL_FUNC_encoder_newctx_fn *newctx;
	OSSL_FUNC_encoder_freectx_fn *freectx;
	OSSL_FUNC_encoder_encode_fn *encode;
	/* Not for text: */
	OSSL_FUNC_encoder_set_ctx_params_fn *set_ctx_params;
	OSSL_FUNC_encoder_settable_ctx_params_fn *settable_ctx_params;
};

enum key_type { KEY_EC, KEY_X25519, KEY_X448, KEY_ED25519, KEY_RSA, NR_KEY_TYPES };
enum eddsa_variant { EDDSA_PURE, EDDSA_PREHASH, EDDSA_CONTEXT, NR_EDDSA_VARIANTS };
enum key_format {
	FORMAT_DER, FORMAT_PEM, FORMAT_TEXT,
	NR_COMMON_FORMATS,
	FORMAT_PKCS1_DER = NR_COMMON_FORMATS, FORMAT_PKCS1_PEM,
	NR_FORMATS
};

/* The first so many types are for key exchange. */
#define NR_EXCHANGE_TYPES	KEY_ED25519

struct soft {
	OSSL_LIB_CTX *libctx;
	OSSL_PROVIDER *provider;
	void *provctx;
	struct soft_keymgmt keymgmt[NR_KEY_TYPES];
	struct soft_keyexch keyexch[NR_EXCHANGE_TYPES];
	struct soft_signature ecdsa, rsa;
	struct soft_cipher rsa_cipher;
	struct soft_eddsa eddsa[NR_EDDSA_VARIANTS];
	struct soft_encoder encoder[NR_KEY_TYPES][NR_FORMATS];
};

/* @soft starts zeroed, and needs soft_close() even after a failure. */
bool soft_open(struct soft *soft, const OSSL_CORE_HANDLE *core, const OSSL_DISPATCH *upcalls);
void soft_close(struct soft *soft);

/* "EC", "X25519", "X448", "ED25519" or "RSA". */
const char *key_type_name(enum key_type type);

#endif
