/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * The kinds of key that the module holds.  This is the tools' one list of them.
 *
 * A point is 04, X, Y as in SEC 1, u alone on a Montgomery curve, and as in RFC 8032 on an
 * Edwards curve.  An RSA key's "point" is n and then e, both big endian and padded with zeros.
 * A post-quantum key's is its encapsulation key: ML-KEM's and then, in a hybrid, the curve's.
 */
#ifndef ECN_LIB_TYPES_H
#define ECN_LIB_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Of curves alone. */
#define ECN_MAX_FIELD_LEN	72
#define ECN_MAX_CURVE_POINT_LEN	(1 + 2 * ECN_MAX_FIELD_LEN)
#define ECN_MAX_SIG_LEN		(2 * ECN_MAX_FIELD_LEN + 9)

/* Of a modulus, and so of a signature or a ciphertext. */
#define ECN_MAX_RSA_LEN		512
#define ECN_RSA_EXPONENT_LEN	32

/* Of any type. */
#define ECN_MAX_POINT_LEN	1665
#define ECN_MAX_ENC_LEN		1665
#define ECN_MAX_KEM_SECRET_LEN	64
#define ECN_MAX_SEED_LEN	64

/* The type that every build of the module has. */
#define ECN_DEFAULT_TYPE	"nist-p256"

enum ecn_family {
	ECN_PRIME,
	ECN_BINARY,
	ECN_MONTGOMERY,
	ECN_EDWARDS,
	ECN_RSA,
	ECN_POST_QUANTUM,
};

enum ecn_use {
	ECN_USE_PUBLIC,		/* there is no private half */
	ECN_USE_SIGN,
	ECN_USE_DERIVE,
	ECN_USE_DECRYPT,
};

/**
 * struct ecn_type - one key type
 * @name: the module's name, such as "nist-p256"
 * @openssl: OpenSSL's group or key type, such as "prime256v1" or "X25519"; NULL if 3.0 has none
 * @aliases: further names, each followed by a space
 * @family: its equation
 * @bits: size of the field, or of the modulus; or the number in ML-KEM's name
 * @order_bits: length of the group order; 0 for all but curves
 * @kem: the number of its KEM in HPKE; 0 if it has none
 */
struct ecn_type {
	const char *name;
	const char *openssl;
	const char *aliases;
	enum ecn_family family;
	unsigned int bits;
	unsigned int order_bits;
	unsigned int kem;
};

/**
 * struct ecn_pq - what more there is to a post-quantum type
 * @kem: its number in HPKE
 * @seed_len: of its private key
 * @public_len: of its public key
 * @enc_len: of an encapsulation
 * @oid: ML-KEM's, in dots; NULL for a hybrid
 * @curve: the name of a hybrid's other half
 * @curve_seed_len: how many bytes the private key on that curve is drawn from
 * @label: what a hybrid hashes last
 */
struct ecn_pq {
	unsigned int kem;
	size_t seed_len, public_len, enc_len;
	const char *oid;
	const char *curve;
	size_t curve_seed_len;
	const char *label;
};

/* NULL for any other family. */
const struct ecn_pq *ecn_pq(const struct ecn_type *type);

/* Every type, from index 0 on; NULL past the last. */
const struct ecn_type *ecn_type_at(unsigned int index);

/* By any of its names, in either case.  NULL if there is none; "RSA" alone is not a type. */
const struct ecn_type *ecn_type_find(const char *name);

/* NULL for a size that the module does not have. */
const struct ecn_type *ecn_rsa_type(unsigned int bits);

bool ecn_type_can(const struct ecn_type *type, enum ecn_use use);

/* "public", "sign", "derive" or "decrypt". */
const char *ecn_use_name(enum ecn_use use);

/* ECN_USE_PUBLIC for all but the other three. */
enum ecn_use ecn_use_find(const char *name);

static inline bool ecn_is_rsa(const struct ecn_type *type)
{
	return type->family == ECN_RSA;
}

static inline bool ecn_is_pq(const struct ecn_type *type)
{
	return type->family == ECN_POST_QUANTUM;
}

/* Whether its keys have PKCS#8 and SubjectPublicKeyInfo. */
static inline bool ecn_has_oid(const struct ecn_type *type)
{
	return ecn_is_pq(type) ? ecn_pq(type)->oid : type->openssl;
}

/* For RSA this is the modulus's, which is over ECN_MAX_FIELD_LEN. */
static inline size_t ecn_field_len(const struct ecn_type *type)
{
	return (type->bits + 7) / 8;
}

static inline size_t ecn_order_len(const struct ecn_type *type)
{
	return (type->order_bits + 7) / 8;
}

/*
 * Whether its points start with 04, and libcrypto holds it as "EC" with a group.  Each other
 * curve is an algorithm of its own, whose keys are strings of bytes (RFC 8410).
 */
static inline bool ecn_is_sec1(const struct ecn_type *type)
{
	return type->family == ECN_PRIME || type->family == ECN_BINARY;
}

/* Whether it signs whole messages, and not their digests. */
static inline bool ecn_signs_messages(const struct ecn_type *type)
{
	return type->family == ECN_EDWARDS;
}

static inline size_t ecn_point_len(const struct ecn_type *type)
{
	if (ecn_is_pq(type))
		return ecn_pq(type)->public_len;
	if (ecn_is_rsa(type))
		return ecn_field_len(type) + ECN_RSA_EXPONENT_LEN;
	return ecn_is_sec1(type) ? 1 + 2 * ecn_field_len(type) : ecn_field_len(type);
}

/* Of an encapsulation, if it has a KEM. */
static inline size_t ecn_enc_len(const struct ecn_type *type)
{
	return ecn_is_pq(type) ? ecn_pq(type)->enc_len : ecn_point_len(type);
}

#endif
