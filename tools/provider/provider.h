/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* One instance of the provider: its settings, and how it reports trouble. */
#ifndef ECN_PROVIDER_PROVIDER_H
#define ECN_PROVIDER_PROVIDER_H

#include <stdatomic.h>

#include "tools/provider/soft.h"

#define DISPATCH(number, function)	{ OSSL_FUNC_##number, (void (*)(void))(function) }
#define PRINTF_LIKE(format_at)		__attribute__((format(printf, format_at, format_at + 1)))

/*
 * Keys of this provider ask for their operations by these names, which no other has.
 * So OpenSSL never takes a handle elsewhere, whichever provider is preferred.
 */
#define OWN_NAME(name)	"ECC-NEON-" name
#define URI_SCHEME	"ecc-neon"

/* What an operation returns, besides OpenSSL's 1 and 0, to have the default provider do it. */
#define FALL_BACK	(-1)

enum fallback {
	FALLBACK_NO_MODULE,
	FALLBACK_NO_FAMILY,
	FALLBACK_SANDBOX,
	FALLBACK_NO_PRIVILEGE,
	FALLBACK_SOCKET,
	FALLBACK_CURVE,
	FALLBACK_KEY_FILE,
	FALLBACK_DIGEST,
	FALLBACK_KDF,
};

/* Reason codes in OpenSSL's error queue. */
enum reason {
	REASON_HANDLE = 1,
	REASON_KERNEL,
	REASON_FALLBACK,
	REASON_REQUEST,
};

enum log_target { LOG_TO_STDERR, LOG_TO_SYSLOG, LOG_TO_NONE };

struct provider {
	const OSSL_CORE_HANDLE *core;
	OSSL_FUNC_core_new_error_fn *new_error;
	OSSL_FUNC_core_vset_error_fn *vset_error;
	OSSL_LIB_CTX *host;		/* the program's, unless it has a libcrypto of its own */
	struct soft soft;
	bool handles_only;
	bool fallback_is_error;
	enum log_target log;
	atomic_uint fallbacks_logged;	/* a bit for each enum fallback */
	atomic_long afalg_retry_at;	/* monotonic seconds */
	atomic_long eddsa_retry_at;	/* the same for Ed25519 */
};

/* Queue an OpenSSL error.  Returns 0. */
int report_error(struct provider *prov, enum reason reason, const char *format, ...) PRINTF_LIKE(3);

/* The same, and log it: daemons seldom print OpenSSL's errors. */
int report_loudly(struct provider *prov, enum reason reason, const char *format, ...)
	PRINTF_LIKE(3);

/* The same for the library's last failure. */
int report_failure(struct provider *prov, enum reason reason);

/* Put @text on one line, without control characters.  Returns @out. */
char *one_line(char *out, size_t size, const char *text);

/*
 * The module cannot do an operation.  Logs @why the first time, with @detail.
 * Returns FALL_BACK, or 0 with an error queued if the settings forbid that.  Where
 * only handles are served this is the normal course, and nothing is said.
 */
int report_fallback(struct provider *prov, enum fallback why, const char *detail);

/* Log that the setting @name cannot be @value. */
void report_setting(struct provider *prov, const char *name, const char *value,
		    const char *choices);

extern const OSSL_ITEM report_reasons[];

extern const OSSL_DISPATCH ec_keymgmt[], x25519_keymgmt[], x448_keymgmt[], ed25519_keymgmt[];
extern const OSSL_DISPATCH rsa_keymgmt[], rsa_signature[], rsa_cipher[];
extern const OSSL_DISPATCH ec_keyexch[], x25519_keyexch[], x448_keyexch[];
extern const OSSL_DISPATCH hpke_cipher[], key_store[], handle_decoder[];
extern const OSSL_DISPATCH ec_der_encoder[], ec_pem_encoder[], ec_text_encoder[];
extern const OSSL_DISPATCH x25519_der_encoder[], x25519_pem_encoder[], x25519_text_encoder[];
extern const OSSL_DISPATCH x448_der_encoder[], x448_pem_encoder[], x448_text_encoder[];
extern const OSSL_DISPATCH ed25519_der_encoder[], ed25519_pem_encoder[], ed25519_text_encoder[];
extern const OSSL_DISPATCH rsa_der_encoder[], rsa_pem_encoder[], rsa_text_encoder[];
extern const OSSL_DISPATCH rsa_pkcs1_der_encoder[], rsa_pkcs1_pem_encoder[];
extern const OSSL_DISPATCH ed25519_signature[], ed25519ph_signature[], ed25519ctx_signature[];
extern const OSSL_DISPATCH ecdsa_signature[], ecdsa_sha1_signature[];
extern const OSSL_DISPATCH ecdsa_sha224_signature[], ecdsa_sha3_224_signature[];
extern const OSSL_DISPATCH ecdsa_sha256_signature[], ecdsa_sha3_256_signature[];
extern const OSSL_DISPATCH ecdsa_sha384_signature[], ecdsa_sha3_384_signature[];
extern const OSSL_DISPATCH ecdsa_sha512_signature[], ecdsa_sha3_512_signature[];

#endif
