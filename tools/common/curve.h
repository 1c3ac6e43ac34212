/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * The module's curves, their names, and the encoding of their public keys.
 *
 * Like all of tools/common, this is thread-safe and prints nothing.  A point is
 * 04, X, Y as in SEC 1, or u alone on a Montgomery curve.
 */
#ifndef ECN_COMMON_CURVE_H
#define ECN_COMMON_CURVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ECN_MAX_FIELD_LEN	72
#define ECN_MAX_POINT_LEN	(1 + 2 * ECN_MAX_FIELD_LEN)
#define ECN_MAX_SPKI_LEN	(ECN_MAX_POINT_LEN + 32)
#define ECN_MAX_SIG_LEN		(2 * ECN_MAX_FIELD_LEN + 9)

enum ecn_kind {
	ECN_PRIME,
	ECN_BINARY,
	ECN_MONTGOMERY,
};

/**
 * struct ecn_curve - one curve
 * @name: the module's name, such as "nist-p256"
 * @openssl: OpenSSL's group or key type, such as "prime256v1" or "X25519"; NULL if none
 * @aliases: further names, each followed by a space
 * @kind: its equation
 * @bits: size of the field
 * @order_bits: length of the group order
 * @oid_len: length of @oid; 0 if it has none
 * @oid: contents of its DER object identifier
 * @hpke: whether the module has an HPKE suite for it
 */
struct ecn_curve {
	const char *name;
	const char *openssl;
	const char *aliases;
	enum ecn_kind kind;
	unsigned int bits;
	unsigned int order_bits;
	size_t oid_len;
	const char *oid;
	bool hpke;
};

/* Every curve, from index 0 on; NULL past the last. */
const struct ecn_curve *ecn_curve_at(unsigned int index);

/* By any of its names, in either case, or by its OID.  NULL if there is none. */
const struct ecn_curve *ecn_curve_find(const char *name);
const struct ecn_curve *ecn_curve_by_oid(const uint8_t *oid, size_t len);

static inline size_t ecn_field_len(const struct ecn_curve *curve)
{
	return (curve->bits + 7) / 8;
}

static inline size_t ecn_order_len(const struct ecn_curve *curve)
{
	return (curve->order_bits + 7) / 8;
}

static inline size_t ecn_point_len(const struct ecn_curve *curve)
{
	return curve->kind == ECN_MONTGOMERY ? ecn_field_len(curve) : 1 + 2 * ecn_field_len(curve);
}

/* Write a DER SubjectPublicKeyInfo.  Returns its length, or 0 if the curve has no OID. */
size_t ecn_spki_encode(uint8_t spki[ECN_MAX_SPKI_LEN], const struct ecn_curve *curve,
		       const uint8_t *point);

/*
 * The curve of what ecn_spki_encode() wrote, whose last ecn_point_len() bytes are
 * the point; NULL for anything else.  The point is not validated.
 */
const struct ecn_curve *ecn_spki_curve(const uint8_t *spki, size_t len);

#endif
