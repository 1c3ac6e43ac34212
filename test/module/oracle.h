/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * What the module's algorithms should give, worked out with libcrypto.  Keys and
 * results are in the module's formats.  Any failure of libcrypto ends the program.
 */
#ifndef ECC_TEST_MODULE_ORACLE_H
#define ECC_TEST_MODULE_ORACLE_H

#define OPENSSL_API_COMPAT 10101

#include <err.h>
#include <openssl/bn.h>
#include <openssl/ec.h>
#include <stdbool.h>
#include <stdint.h>

#define ARRAY_SIZE(a) (sizeof(a) / sizeof((a)[0]))
#define MUST(ok) do { if (!(ok)) errx(2, "%s:%d: %s", __FILE__, __LINE__, #ok); } while (0)

/* Room for the longest HPKE ciphertext and a little more. */
struct bytes {
	size_t len;
	uint8_t b[4352];
};

struct bytes bytes_of(const void *data, size_t len);
struct bytes bytes_filled(int byte, size_t len);
struct bytes bytes_join(struct bytes a, struct bytes b);
struct bytes bytes_part(struct bytes a, size_t from, size_t len);
bool bytes_equal(struct bytes a, struct bytes b);

/* Big endian.  to_bytes() gives an empty string if the number does not fit. */
BIGNUM *to_number(struct bytes a);
struct bytes to_bytes(const BIGNUM *number, size_t len);

/* A seeded stream; each thread has its own. */
void random_seed(const char *seed);
unsigned int random_below(unsigned int limit);
struct bytes random_bytes(size_t len);

struct curve {
	const char *name;
	int nid;
	unsigned int hpke_kem, hpke_kdf;	/* 0 if it has no suite */
	unsigned int bits;			/* on Montgomery curves only */
	/* Worked out at first use. */
	size_t len, order_len;
	EC_GROUP *group;			/* NULL on Montgomery curves */
	const BIGNUM *n;
};

/* NULL past the last, or for an unknown name. */
const struct curve *oracle_curve_at(unsigned int index);
const struct curve *oracle_curve(const char *name);

struct bytes oracle_private(const struct curve *curve);
struct bytes oracle_public(const struct curve *curve, struct bytes d);

/* A public key with the 04 that SEC 1 puts before it, where the curve has one. */
struct bytes oracle_point(const struct curve *curve, struct bytes pub);

/* Empty if the result on a Montgomery curve is zero. */
struct bytes oracle_agree(const struct curve *curve, struct bytes d, struct bytes peer);

/* p of a Montgomery curve. */
BIGNUM *oracle_prime(const struct curve *curve);

/* Signatures are in DER, and oracle_verify() is strict. */
struct bytes oracle_der(struct bytes r, struct bytes s);
struct bytes oracle_p1363(const struct curve *curve, struct bytes der);
struct bytes oracle_sign(const struct curve *curve, struct bytes d, struct bytes digest);
bool oracle_verify(const struct curve *curve, struct bytes pub, struct bytes digest,
		   struct bytes der);

/* @keys is the static and the ephemeral scalar; @peer is two public keys. */
struct bytes oracle_mqv(const struct curve *curve, struct bytes keys, struct bytes peer);

/* The static scalar which, with @ephemeral, gives an implicit signature of zero. */
struct bytes oracle_mqv_cancel(const struct curve *curve, struct bytes ephemeral);

/* Pure Ed25519.  A message may be longer than a struct bytes. */
struct bytes oracle_ed25519_public(struct bytes seed);
struct bytes oracle_ed25519_sign(struct bytes seed, const uint8_t *message, size_t len);
bool oracle_ed25519_verify(struct bytes pub, struct bytes sig, const uint8_t *message, size_t len);

/* HPKE put together from libcrypto's HMAC and GCM. */
struct bytes oracle_seal(const struct curve *curve, struct bytes pub, struct bytes message);
bool oracle_open(const struct curve *curve, struct bytes *message, struct bytes d,
		 struct bytes ciphertext);

#endif
