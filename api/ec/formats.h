/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* A curve as a key type, as far as its formats go.  This also builds in user space. */
#ifndef ECC_API_EC_FORMATS_H
#define ECC_API_EC_FORMATS_H

#include "api/keys/payload.h"
#include "ec/ec.h"

#define ECC_POINT_UNCOMPRESSED	0x04

struct ecc_curve_type {
	struct ecc_type type;
	const struct ec_curve *curve;
};

static inline const struct ec_curve *ecc_type_curve(const struct ecc_type *type)
{
	return container_of(type, struct ecc_curve_type, type)->curve;
}

/* Fill in the name, the lengths and the identifiers. */
void ecc_curve_describe(struct ecc_curve_type *described, const struct ec_curve *curve);

/* ecc_type_ops::parse_pkcs8 and ecc_type_ops::parse_file */
bool ecc_curve_parse_pkcs8(struct ecc_payload *payload, struct ecc_der in);
int ecc_curve_parse_sec1(struct ecc_payload *payload, struct ecc_der fields);

/* ecc_type_ops::parse_pkcs8 for any type of RFC 8410; it need not be a curve's. */
bool ecc_parse_rfc8410_secret(struct ecc_payload *payload, struct ecc_der in);

#endif
