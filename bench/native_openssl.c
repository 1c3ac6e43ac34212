// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* OpenSSL at its best: EVP calls on contexts that are ready, with no check of the peer. */
#include <ctype.h>
#include <dlfcn.h>
#include <err.h>
#include <openssl/evp.h>

#include "bench/native.h"
#include "mlkem/mlkem.h"
#include "rsa/rsa.h"

struct openssl {
	struct contestant base;
	void *library;
	EVP_PKEY_CTX *ctx[NR_OPERATIONS];
	EVP_PKEY *fresh;
	EVP_MD_CTX *whole[NR_OPERATIONS];	/* only for Ed25519 */
	u8 secret[EC_MAX_LEN], digest[DIGEST_LEN], sig[RSA_MAX_LEN];
	u8 public[MLKEM_PUBLIC_LEN(MLKEM_MAX_RANK)], text[MLKEM_CIPHERTEXT_LEN(MLKEM_MAX_RANK)];
	size_t sig_len, public_len, text_len;
	typeof(EVP_PKEY_keygen) *keygen;
	typeof(EVP_PKEY_derive) *derive;
	typeof(EVP_PKEY_sign) *sign;
	typeof(EVP_PKEY_verify) *verify;
	typeof(EVP_DigestSign) *sign_whole;
	typeof(EVP_DigestVerify) *verify_whole;
	typeof(EVP_PKEY_fromdata) *import;
	typeof(EVP_PKEY_encapsulate) *encapsulate;
	typeof(EVP_PKEY_decapsulate) *decapsulate;
};

static void *find(struct openssl *o, const char *name)
{
	void *function = dlsym(o->library, name);

	if (!function)
		errx(1, "%s", dlerror());
	return function;
}

#define CALL(name)	((typeof(name) *)find(o, #name))

static bool run_eddsa(struct contestant *c, enum operation op)
{
	struct openssl *o = (struct openssl *)c;

	if (op == VERIFY)
		return o->verify_whole(o->whole[op], o->sig, o->sig_len, o->digest, DIGEST_LEN) > 0;
	o->sig_len = sizeof(o->sig);
	return o->sign_whole(o->whole[op], o->sig, &o->sig_len, o->digest, DIGEST_LEN) > 0;
}

/* A context serves one message; setting it up again is not timed. */
static bool rearm(struct contestant *c, enum operation op)
{
	struct openssl *o = (struct openssl *)c;

	return (op == SIGN ? CALL(EVP_DigestSignInit) : CALL(EVP_DigestVerifyInit))
		(o->whole[op], NULL, NULL, NULL, o->fresh) > 0;
}

static bool start_eddsa(struct openssl *o)
{
	enum operation op;

	o->base.run = run_eddsa;
	o->base.check = rearm;
	o->fresh = CALL(EVP_PKEY_Q_keygen)(NULL, NULL, "ED25519");
	for (op = SIGN; op <= VERIFY; op++) {
		CALL(EVP_MD_CTX_free)(o->whole[op]);
		o->whole[op] = CALL(EVP_MD_CTX_new)();
		if (!rearm(&o->base, op))
			errx(1, "%s cannot use Ed25519", o->base.name);
	}
	return true;
}

static bool run(struct contestant *c, enum operation op)
{
	struct openssl *o = (struct openssl *)c;
	size_t len = sizeof(o->secret);

	switch (op) {
	case KEYGEN:
		return o->keygen(o->ctx[op], &o->fresh) > 0;
	case SHARED:
		return o->derive(o->ctx[op], o->secret, &len) > 0;
	case SIGN:
		o->sig_len = sizeof(o->sig);
		return o->sign(o->ctx[op], o->sig, &o->sig_len, o->digest, DIGEST_LEN) > 0;
	case IMPORT:
		return o->import(o->ctx[op], &o->fresh, EVP_PKEY_PUBLIC_KEY, (OSSL_PARAM[]){
			OSSL_PARAM_octet_string("pub", o->public, o->public_len), OSSL_PARAM_END }) > 0;
	case ENCAPSULATE:
		o->text_len = sizeof(o->text);
		return o->encapsulate(o->ctx[op], o->text, &o->text_len, o->secret, &len) > 0;
	case DECAPSULATE:
		return o->decapsulate(o->ctx[op], o->secret, &len, o->text, o->text_len) > 0;
	default:
		return o->verify(o->ctx[op], o->sig, o->sig_len, o->digest, DIGEST_LEN) > 0;
	}
}

/* Its own word for success is taken; freeing a key is not part of making one. */
static bool check(struct contestant *c, enum operation op)
{
	struct openssl *o = (struct openssl *)c;

	CALL(EVP_PKEY_free)(o->fresh);
	o->fresh = NULL;
	return true;
}

static bool start_rsa(struct openssl *o, size_t bits)
{
	EVP_PKEY *key = CALL(EVP_PKEY_Q_keygen)(NULL, NULL, "RSA", bits);
	enum operation op;

	for (op = SIGN; op <= VERIFY; op++) {
		CALL(EVP_PKEY_CTX_free)(o->ctx[op]);
		o->ctx[op] = CALL(EVP_PKEY_CTX_new)(key, NULL);
	}
	if (CALL(EVP_PKEY_sign_init)(o->ctx[SIGN]) <= 0 || CALL(EVP_PKEY_verify_init)(o->ctx[VERIFY]) <= 0)
		errx(1, "%s cannot use RSA", o->base.name);
	CALL(EVP_PKEY_free)(key);
	return true;
}

static bool start_mlkem(struct openssl *o, const char *name)
{
	EVP_PKEY *key = CALL(EVP_PKEY_Q_keygen)(NULL, NULL, name);
	enum operation op;

	if (!key)
		return false;
	for (op = KEYGEN; op < NR_OPERATIONS; op = next_kem_operation(op)) {
		CALL(EVP_PKEY_CTX_free)(o->ctx[op]);
		o->ctx[op] = op <= IMPORT ? CALL(EVP_PKEY_CTX_new_from_name)(NULL, name, NULL) :
					    CALL(EVP_PKEY_CTX_new)(key, NULL);
	}
	o->public_len = sizeof(o->public);
	if (!CALL(EVP_PKEY_get_raw_public_key)(key, o->public, &o->public_len) ||
	    CALL(EVP_PKEY_keygen_init)(o->ctx[KEYGEN]) <= 0 || CALL(EVP_PKEY_fromdata_init)(o->ctx[IMPORT]) <= 0 ||
	    CALL(EVP_PKEY_encapsulate_init)(o->ctx[ENCAPSULATE], NULL) <= 0 ||
	    CALL(EVP_PKEY_decapsulate_init)(o->ctx[DECAPSULATE], NULL) <= 0)
		errx(1, "%s cannot use %s", o->base.name, name);
	CALL(EVP_PKEY_free)(key);
	return true;
}

static bool start(struct contestant *c, const struct ec_curve *curve)
{
	struct openssl *o = (struct openssl *)c;
	bool ec = curve->kind != EC_MONTGOMERY;
	EVP_PKEY *key = NULL, *peer = NULL;
	enum operation op;
	char name[32];

	check(c, KEYGEN);
	if (!strcmp(curve->name, "ed25519"))
		return start_eddsa(o);
	c->run = run;
	c->check = check;
	if (!strncmp(curve->name, "rsa", 3))
		return start_rsa(o, curve->bits);
	if (!strncmp(curve->name, "ml-kem-", 7))
		return start_mlkem(o, curve->name);
	if (!curve->oid_len)
		return false;

	/* nist-p256 is P-256, and curve25519 is X25519. */
	if (!strncmp(curve->name, "brainpool-", 10))
		snprintf(name, sizeof(name), "brainpoolP%ur1", curve->bits);
	else if (ec)
		snprintf(name, sizeof(name), "%c-%s", toupper(curve->name[5]), curve->name + 6);
	else
		snprintf(name, sizeof(name), "X%s", curve->name + 5);

	for (op = 0; op <= VERIFY; op++)
		CALL(EVP_PKEY_CTX_free)(o->ctx[op]);
	o->ctx[KEYGEN] = CALL(EVP_PKEY_CTX_new_from_name)(NULL, ec ? "EC" : name, NULL);
	if (CALL(EVP_PKEY_keygen_init)(o->ctx[KEYGEN]) <= 0 ||
	    (ec && CALL(EVP_PKEY_CTX_set_group_name)(o->ctx[KEYGEN], name) <= 0) ||
	    o->keygen(o->ctx[KEYGEN], &key) <= 0 || o->keygen(o->ctx[KEYGEN], &peer) <= 0)
		errx(1, "%s has no %s", c->name, name);

	for (op = SHARED; op <= VERIFY; op++)
		o->ctx[op] = CALL(EVP_PKEY_CTX_new)(key, NULL);
	if (CALL(EVP_PKEY_derive_init)(o->ctx[SHARED]) <= 0 ||
	    CALL(EVP_PKEY_derive_set_peer)(o->ctx[SHARED], peer) <= 0 ||
	    (ec && (CALL(EVP_PKEY_sign_init)(o->ctx[SIGN]) <= 0 ||
		    CALL(EVP_PKEY_verify_init)(o->ctx[VERIFY]) <= 0)))
		errx(1, "%s cannot use %s", c->name, name);
	CALL(EVP_PKEY_free)(key);
	CALL(EVP_PKEY_free)(peer);
	memset(o->digest, 0xa5, DIGEST_LEN);
	return true;
}

struct contestant *openssl_at(const char *path)
{
	struct openssl *o = calloc(1, sizeof(*o));
	char *name;

	if (!o)
		err(1, "calloc");
	o->library = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
	if (!o->library)
		errx(1, "%s", dlerror());
	if (asprintf(&name, "openssl-%u.%u", CALL(OPENSSL_version_major)(),
		     CALL(OPENSSL_version_minor)()) < 0)
		err(1, "asprintf");
	o->base = (struct contestant){ name, start };
	o->keygen = CALL(EVP_PKEY_keygen);
	o->derive = CALL(EVP_PKEY_derive);
	o->sign = CALL(EVP_PKEY_sign);
	o->verify = CALL(EVP_PKEY_verify);
	o->sign_whole = CALL(EVP_DigestSign);
	o->verify_whole = CALL(EVP_DigestVerify);
	o->import = CALL(EVP_PKEY_fromdata);
	o->encapsulate = CALL(EVP_PKEY_encapsulate);
	o->decapsulate = CALL(EVP_PKEY_decapsulate);
	return &o->base;
}
