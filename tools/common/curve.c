// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <string.h>
#include <strings.h>

#include "tools/common/curve.h"

#define OID(bytes)	.oid_len = sizeof(bytes) - 1, .oid = bytes
#define X962(last)	OID("\x2a\x86\x48\xce\x3d\x03\x01" last)
#define SECG(last)	OID("\x2b\x81\x04\x00" last)

#define DER_BIT_STRING	0x03
#define DER_OID		0x06
#define DER_SEQUENCE	0x30

static const struct ecn_curve curves[] = {
	{ "nist-p192", "prime192v1", "p-192 p192 secp192r1 ecp192 ", ECN_PRIME, 192, 192,
	  X962("\x01") },
	{ "nist-p224", "secp224r1", "p-224 p224 ecp224 ", ECN_PRIME, 224, 224, SECG("\x21") },
	{ "nist-p256", "prime256v1", "p-256 p256 secp256r1 ecp256 ", ECN_PRIME, 256, 256,
	  X962("\x07"), .hpke = true },
	{ "nist-p384", "secp384r1", "p-384 p384 ecp384 ", ECN_PRIME, 384, 384,
	  SECG("\x22"), .hpke = true },
	{ "nist-p521", "secp521r1", "p-521 p521 ecp521 ", ECN_PRIME, 521, 521,
	  SECG("\x23"), .hpke = true },
	{ "nist-k163", "sect163k1", "k-163 k163 ", ECN_BINARY, 163, 163, SECG("\x01") },
	{ "nist-k233", "sect233k1", "k-233 k233 ", ECN_BINARY, 233, 232, SECG("\x1a") },
	{ "nist-k283", "sect283k1", "k-283 k283 ", ECN_BINARY, 283, 281, SECG("\x10") },
	{ "nist-k409", "sect409k1", "k-409 k409 ", ECN_BINARY, 409, 407, SECG("\x24") },
	{ "nist-k571", "sect571k1", "k-571 k571 ", ECN_BINARY, 571, 570, SECG("\x26") },
	{ "nist-b163", "sect163r2", "b-163 b163 ", ECN_BINARY, 163, 163, SECG("\x0f") },
	{ "nist-b233", "sect233r1", "b-233 b233 ", ECN_BINARY, 233, 233, SECG("\x1b") },
	{ "nist-b283", "sect283r1", "b-283 b283 ", ECN_BINARY, 283, 282, SECG("\x11") },
	{ "nist-b409", "sect409r1", "b-409 b409 ", ECN_BINARY, 409, 409, SECG("\x25") },
	{ "nist-b571", "sect571r1", "b-571 b571 ", ECN_BINARY, 571, 570, SECG("\x27") },
	{ "sect163r1", "sect163r1", "", ECN_BINARY, 163, 162, SECG("\x02") },
	{ "sect193r1", "sect193r1", "", ECN_BINARY, 193, 193, SECG("\x18") },
	{ "sect193r2", "sect193r2", "", ECN_BINARY, 193, 193, SECG("\x19") },
	{ "sect239k1", "sect239k1", "", ECN_BINARY, 239, 238, SECG("\x03") },
	{ "curve25519", "X25519", "", ECN_MONTGOMERY, 255, 253, OID("\x2b\x65\x6e"), .hpke = true },
	{ "curve448", "X448", "", ECN_MONTGOMERY, 448, 446, OID("\x2b\x65\x6f"), .hpke = true },
	{ "m221", NULL, "m-221 ", ECN_MONTGOMERY, 221, 219, OID(""), .hpke = true },
};

const struct ecn_curve *ecn_curve_at(unsigned int index)
{
	return index < sizeof(curves) / sizeof(curves[0]) ? &curves[index] : NULL;
}

static bool is_called(const struct ecn_curve *curve, const char *name)
{
	size_t len = strlen(name);
	const char *alias;

	for (alias = curve->aliases; *alias; alias = strchr(alias, ' ') + 1)
		if (strcspn(alias, " ") == len && !strncasecmp(alias, name, len))
			return true;
	return !strcasecmp(curve->name, name) ||
	       (curve->openssl && !strcasecmp(curve->openssl, name));
}

const struct ecn_curve *ecn_curve_find(const char *name)
{
	const struct ecn_curve *curve;
	unsigned int i;

	for (i = 0; (curve = ecn_curve_at(i)); i++)
		if (is_called(curve, name))
			break;
	return curve;
}

const struct ecn_curve *ecn_curve_by_oid(const uint8_t *oid, size_t len)
{
	const struct ecn_curve *curve;
	unsigned int i;

	for (i = 0; (curve = ecn_curve_at(i)); i++)
		if (len && curve->oid_len == len && !memcmp(curve->oid, oid, len))
			break;
	return curve;
}

/* No element here has more than 255 bytes. */
static size_t element_len(size_t len)
{
	return (len < 0x80 ? 2 : 3) + len;
}

static uint8_t *put_header(uint8_t *out, uint8_t tag, size_t len)
{
	*out++ = tag;
	if (len >= 0x80)
		*out++ = 0x81;
	*out++ = len;
	return out;
}

static uint8_t *put_oid(uint8_t *out, size_t len, const char *oid)
{
	out = put_header(out, DER_OID, len);
	memcpy(out, oid, len);
	return out + len;
}

size_t ecn_spki_encode(uint8_t spki[ECN_MAX_SPKI_LEN], const struct ecn_curve *curve,
		       const uint8_t *point)
{
	static const char ec_public_key[] = "\x2a\x86\x48\xce\x3d\x02\x01";
	size_t algorithm_len = element_len(curve->oid_len);
	size_t point_len = ecn_point_len(curve);
	uint8_t *out = spki;

	if (!curve->oid_len)
		return 0;
	if (curve->kind != ECN_MONTGOMERY)
		algorithm_len += element_len(sizeof(ec_public_key) - 1);

	out = put_header(out, DER_SEQUENCE,
			 element_len(algorithm_len) + element_len(1 + point_len));
	out = put_header(out, DER_SEQUENCE, algorithm_len);
	if (curve->kind != ECN_MONTGOMERY)
		out = put_oid(out, sizeof(ec_public_key) - 1, ec_public_key);
	out = put_oid(out, curve->oid_len, curve->oid);
	out = put_header(out, DER_BIT_STRING, 1 + point_len);
	*out++ = 0;
	memcpy(out, point, point_len);
	return out + point_len - spki;
}

const struct ecn_curve *ecn_spki_curve(const uint8_t *spki, size_t len)
{
	uint8_t expected[ECN_MAX_SPKI_LEN];
	const struct ecn_curve *curve;
	unsigned int i;

	/* DER has one encoding of each key, so writing it again is as good as parsing it. */
	for (i = 0; (curve = ecn_curve_at(i)); i++)
		if (len > ecn_point_len(curve) &&
		    ecn_spki_encode(expected, curve, spki + len - ecn_point_len(curve)) == len &&
		    !memcmp(expected, spki, len))
			break;
	return curve;
}
