// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* bench */
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/rsa.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "tools/ecc-neon/reports/answers.h"
#include "tools/ecc-neon/commands.h"
#include "tools/lib/base/text.h"
#include "tools/ecc-neon/cli/json.h"
#include "tools/ecc-neon/reports/checks.h"
#include "tools/lib/key/module.h"
#include "tools/lib/key/timing.h"

#define DIGEST_LEN	32

/*
 * One operation, made ready in the module and, if it has the curve, in libcrypto.  A key
 * that signs whole messages takes @digest for one, and libcrypto's does so through @whole.
 * RSA signs in PKCS#1 v1.5, and decrypts @sig, which is in OAEP.  An encapsulation goes to @sig.
 */
struct subject {
	struct ecn_key key;
	EVP_PKEY *pkey;
	EVP_PKEY_CTX *ctx;
	EVP_MD_CTX *whole;
	uint8_t peer[ECN_MAX_POINT_LEN];
	uint8_t digest[DIGEST_LEN];
	uint8_t sig[ECN_MAX_ENC_LEN + ECN_MAX_KEM_SECRET_LEN];
	size_t sig_len;
};

static bool module_sign(struct subject *s)
{
	int len = ecn_is_rsa(s->key.type) ?
		  ecn_rsa_sign(&s->key, ECN_PAD_PKCS1, NID_sha256, s->sig, s->digest, DIGEST_LEN) :
		  ecn_key_sign(&s->key, ECN_SIG_DER, s->sig, s->digest, DIGEST_LEN);

	s->sig_len = len;
	return len > 0;
}

static bool module_verify(struct subject *s)
{
	if (ecn_is_rsa(s->key.type))
		return !ecn_rsa_verify(&s->key, ECN_PAD_PKCS1, NID_sha256, s->sig, s->sig_len,
				       s->digest, DIGEST_LEN);
	return !ecn_key_verify(&s->key, ECN_SIG_DER, s->sig, s->sig_len, s->digest, DIGEST_LEN);
}

static bool module_derive(struct subject *s)
{
	return ecn_key_derive(&s->key, s->sig, s->peer) > 0;
}

static bool module_decrypt(struct subject *s)
{
	uint8_t message[ECN_MAX_RSA_LEN];

	return ecn_rsa_decrypt(&s->key, NID_sha256, message, s->sig, s->sig_len) > 0;
}

static bool module_encapsulate(struct subject *s)
{
	return ecn_key_encapsulate(&s->key, s->sig) > 0;
}

static bool module_decapsulate(struct subject *s)
{
	uint8_t secret[ECN_MAX_KEM_SECRET_LEN];

	return ecn_key_decapsulate(&s->key, secret, s->sig) > 0;
}

static bool openssl_sign(struct subject *s)
{
	s->sig_len = sizeof(s->sig);
	if (s->whole)
		return EVP_DigestSignInit(s->whole, NULL, NULL, NULL, s->pkey) > 0 &&
		       EVP_DigestSign(s->whole, s->sig, &s->sig_len, s->digest, DIGEST_LEN) > 0;
	return EVP_PKEY_sign(s->ctx, s->sig, &s->sig_len, s->digest, DIGEST_LEN) > 0;
}

static bool openssl_verify(struct subject *s)
{
	if (s->whole)
		return EVP_DigestVerifyInit(s->whole, NULL, NULL, NULL, s->pkey) > 0 &&
		       EVP_DigestVerify(s->whole, s->sig, s->sig_len, s->digest, DIGEST_LEN) > 0;
	return EVP_PKEY_verify(s->ctx, s->sig, s->sig_len, s->digest, DIGEST_LEN) > 0;
}

static bool openssl_derive(struct subject *s)
{
	size_t len = sizeof(s->sig);

	return EVP_PKEY_derive(s->ctx, s->sig, &len) > 0;
}

static bool openssl_decrypt(struct subject *s)
{
	uint8_t message[ECN_MAX_RSA_LEN];

	return EVP_PKEY_decrypt(s->ctx, message, &(size_t){ sizeof(message) }, s->sig, s->sig_len) > 0;
}

static bool openssl_encapsulate(struct subject *s)
{
	uint8_t secret[ECN_MAX_KEM_SECRET_LEN];

	s->sig_len = sizeof(s->sig);
	return EVP_PKEY_encapsulate(s->ctx, s->sig, &s->sig_len, secret, &(size_t){ sizeof(secret) }) > 0;
}

static bool openssl_decapsulate(struct subject *s)
{
	uint8_t secret[ECN_MAX_KEM_SECRET_LEN];

	return EVP_PKEY_decapsulate(s->ctx, secret, &(size_t){ sizeof(secret) }, s->sig, s->sig_len) > 0;
}

static const struct operation {
	const char *name;
	enum ecn_use use;
	bool (*module)(struct subject *s);
	bool (*openssl)(struct subject *s);
} operations[] = {
	{ "sign", ECN_USE_SIGN, module_sign, openssl_sign },
	{ "verify", ECN_USE_SIGN, module_verify, openssl_verify },
	{ "derive", ECN_USE_DERIVE, module_derive, openssl_derive },
	{ "decrypt", ECN_USE_DECRYPT, module_decrypt, openssl_decrypt },
	{ "encap", ECN_USE_DERIVE, module_encapsulate, openssl_encapsulate },
	{ "decap", ECN_USE_DERIVE, module_decapsulate, openssl_decapsulate },
};

/* HPKE's time is that of its shared secret. */
static bool is_timed(const struct ecn_type *type, const struct operation *operation)
{
	bool is_kem = operation->module == module_encapsulate || operation->module == module_decapsulate;

	if (is_kem || ecn_is_pq(type))
		return is_kem && ecn_is_pq(type);
	return operation->use == ECN_USE_DECRYPT ? ecn_is_rsa(type) : ecn_type_can(type, operation->use);
}

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec + time.tv_nsec * 1e-9;
}

/* Operations a second, after one to warm up; 0 if any fails. */
static double rate(bool (*run)(struct subject *s), struct subject *subject, double seconds)
{
	unsigned long count = 0;
	double start, elapsed;

	if (!run(subject))
		return 0;
	start = now();
	do {
		if (!run(subject))
			return 0;
		count++;
		elapsed = now() - start;
	} while (elapsed < seconds);
	return count / elapsed;
}

/* A new RSA key would take longer than the benchmark, so libcrypto gets the module's. */
static EVP_PKEY *openssl_key(const struct ecn_type *type)
{
	uint8_t der[ECC_NEON_MAX_PAYLOAD_LEN];

	/* From 3.5 on, it knows ML-KEM by the module's names. */
	if (ecn_is_pq(type))
		return EVP_PKEY_Q_keygen(NULL, NULL, type->name);
	if (!ecn_is_rsa(type))
		return EVP_PKEY_Q_keygen(NULL, NULL, ecn_is_sec1(type) ? "EC" : type->openssl,
					 type->openssl);
	return d2i_PrivateKey(EVP_PKEY_RSA, NULL, &(const uint8_t *){ der },
			      hex_decode(der, sizeof(der), answer_for(type)->secret));
}

static double openssl_rate(const struct operation *operation, struct subject *s, double seconds)
{
	const struct ecn_type *curve = s->key.type;
	double result = 0;
	bool ready;

	if (!ecn_has_oid(curve))
		return 0;
	s->pkey = openssl_key(curve);
	s->ctx = s->pkey ? EVP_PKEY_CTX_new_from_pkey(NULL, s->pkey, NULL) : NULL;
	s->whole = s->pkey && ecn_signs_messages(curve) ? EVP_MD_CTX_new() : NULL;
	if (s->whole)
		ready = openssl_sign(s);
	else if (ecn_is_pq(curve))
		ready = s->ctx && EVP_PKEY_encapsulate_init(s->ctx, NULL) > 0 && openssl_encapsulate(s) &&
			(operation->openssl == openssl_encapsulate ||
			 EVP_PKEY_decapsulate_init(s->ctx, NULL) > 0);
	else if (operation->use == ECN_USE_DERIVE)
		ready = s->ctx && EVP_PKEY_derive_init(s->ctx) > 0 &&
			EVP_PKEY_derive_set_peer(s->ctx, s->pkey) > 0;
	else if (operation->use == ECN_USE_DECRYPT)
		ready = s->ctx && EVP_PKEY_decrypt_init(s->ctx) > 0 &&
			EVP_PKEY_CTX_set_rsa_padding(s->ctx, RSA_PKCS1_OAEP_PADDING) > 0 &&
			EVP_PKEY_CTX_set_rsa_oaep_md(s->ctx, EVP_sha256()) > 0;
	else
		ready = s->ctx && EVP_PKEY_sign_init(s->ctx) > 0 && openssl_sign(s) &&
			(operation->openssl == openssl_sign || EVP_PKEY_verify_init(s->ctx) > 0);
	if (ready)
		result = rate(operation->openssl, s, seconds);
	EVP_MD_CTX_free(s->whole);
	EVP_PKEY_CTX_free(s->ctx);
	EVP_PKEY_free(s->pkey);
	return result;
}

static int measure(const struct ecn_type *curve, const struct operation *operation, double seconds,
		   bool json)
{
	struct subject subject = { .digest = ANSWER_MESSAGE };
	char value[SYSFS_LEN];
	double ours = 0, theirs;
	const char *backend;

	if (stage_test_key(&subject.key, curve, operation->use))
		return -1;
	if (operation->module == module_derive)
		hex_decode(subject.peer, sizeof(subject.peer), answer_for(curve)->peer);
	if (operation->use == ECN_USE_DECRYPT || ecn_is_pq(curve))
		subject.sig_len = hex_decode(subject.sig, sizeof(subject.sig),
					     answer_for(curve)->ciphertext);
	if (operation->use != ECN_USE_SIGN || module_sign(&subject))
		ours = rate(operation->module, &subject, seconds);
	if (!ours)
		return fail("the module failed to %s on %s\nRun 'ecc-neon selftest'.",
			    operation->name, curve->name);
	theirs = openssl_rate(operation, &subject, seconds);
	backend = curve_attribute(value, curve, "backend");

	if (json) {
		json_open(NULL, '{');
		json_string("curve", curve->name);
		json_string("operation", operation->name);
		json_string("backend", backend);
		json_real("per_second", ours);
		if (theirs)
			json_real("openssl_per_second", theirs);
		json_close('}');
		return 0;
	}
	printf("%-15s %-9s %-8s %10.1f %10.1f", curve->name, operation->name, backend ?: "?",
	       1e6 / ours, ours);
	if (theirs)
		printf(" %10.1f %6.2f", theirs, ours / theirs);
	putchar('\n');
	fflush(stdout);
	return 0;
}

static bool is_usual(const struct ecn_type *curve)
{
	static const char *const usual[] = {
		"nist-p256", "nist-p384", "nist-p521", "brainpool-p256", "curve25519", "ed25519",
		"rsa2048", "ml-kem-768",
	};

	for (size_t i = 0; i < ARRAY_SIZE(usual); i++)
		if (!strcmp(curve->name, usual[i]))
			return true;
	return false;
}

static bool is_wanted(const struct ecn_type *curve, const struct ecn_type *only, bool all)
{
	return only ? curve == only : module_has_curve(curve) && (all || is_usual(curve));
}

static void print_timing(const struct ecn_type *curve, const struct ecn_timing *t, bool json)
{
	if (!json) {
		printf("%-15s %-9s %-8s %10.1f%s\n", curve->name, t->name, t->level,
		       t->nanoseconds / 1e3, t->chosen ? "  in use" : "");
		return;
	}
	json_open(NULL, '{');
	json_string("curve", curve->name);
	json_string("code", t->name);
	json_string("backend", t->level);
	json_real("microseconds", t->nanoseconds / 1e3);
	json_bool("in_use", t->chosen);
	json_close('}');
}

static int compare_back_ends(const struct ecn_type *only, bool all, bool json)
{
	struct ecn_timing times[ECN_MAX_BACK_ENDS];
	const struct ecn_type *curve;
	bool headed = json;
	int count = 1, j;
	size_t i;

	for (i = 0; count > 0 && (curve = ecn_type_at(i)); i++) {
		/* The figure is that of a shared secret, of RSA's private operation, or of ML-KEM's known answer. */
		if (!is_wanted(curve, only, all) || ecn_signs_messages(curve))
			continue;
		count = ecn_time_back_ends(times, curve);
		if (count > 0 && !headed)
			printf("\n%-15s %-9s %-8s %10s\n", "CURVE", "CODE", "BACKEND", "MICROSEC");
		headed = true;
		for (j = 0; j < count; j++)
			print_timing(curve, &times[j], json);
	}
	return count < 0 ? -1 : 0;
}

static int bench(struct options *options)
{
	bool all = options->curve && !strcmp(options->curve, "all");
	const struct ecn_type *only = NULL, *curve;
	double seconds;
	size_t i, j;
	int err = 0;
	char *end;

	seconds = strtod(options->seconds ?: "1", &end);
	if (*end || !(seconds > 0 && seconds <= 3600))
		return usage_error("--seconds is a number above 0 and up to 3600, such as 0.5");
	if (!all && take_curve(&only, options, NULL))
		return BAD_USAGE;
	if (module_required())
		return -1;

	if (options->json) {
		json_open(NULL, '{');
		json_string("openssl", OpenSSL_version(OPENSSL_VERSION_STRING));
		json_open("results", '[');
	} else {
		printf("%-15s %-9s %-8s %10s %10s %10s %6s\n", "CURVE", "OPERATION", "BACKEND",
		       "MICROSEC", "PER SECOND", "OPENSSL", "RATIO");
	}
	for (i = 0; !err && (curve = ecn_type_at(i)); i++) {
		if (!is_wanted(curve, only, all))
			continue;
		for (j = 0; !err && j < ARRAY_SIZE(operations); j++)
			if (is_timed(curve, &operations[j]))
				err = measure(curve, &operations[j], seconds, options->json);
	}
	if (options->json) {
		json_close(']');
		json_open("backends", '[');
	}
	if (!err)
		err = compare_back_ends(only, all, options->json);
	if (options->json) {
		json_close(']');
		json_close('}');
	}
	return err;
}

const struct command bench_command = {
	"bench", "", 0, "Time the module on this machine, beside OpenSSL",
	"One thread calls through the keyring, so system calls are included.  A ratio\n"
	"above 1 means that the module is the faster.  For root, a second table times a\n"
	"shared secret, or RSA's private operation, on each back end that this CPU can run.\n",
	OPTIONS({ "curve CURVE", "a curve, or all (default: the eight most used)" }, OPTION_TYPE,
		{ "seconds N", "the time for each figure (default: 1)" }, OPTION_JSON),
	bench,
};
