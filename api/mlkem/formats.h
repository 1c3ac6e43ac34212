/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* How ML-KEM's own two types appear in payloads.  This also builds in user space. */
#ifndef ECC_API_MLKEM_FORMATS_H
#define ECC_API_MLKEM_FORMATS_H

#include "api/keys/payload.h"
#include "mlkem/mlkem.h"

/* Fill in the sizes and formats of a type whose bits are set. */
void ecc_mlkem_describe(struct ecc_type *type);

/* That of a hybrid too. */
static inline unsigned int ecc_mlkem_rank(const struct ecc_type *type)
{
	return type->bits / MLKEM_N;
}

/* What PKCS#8's privateKey holds.  One of the two may be empty. */
struct ecc_mlkem_private {
	struct ecc_der seed, expanded;
};

/* Whether all of @in is such a privateKey, with the lengths of @type. */
bool ecc_mlkem_read_private(struct ecc_mlkem_private *parts, const struct ecc_type *type,
			    struct ecc_der in);

/* For ecc_type_ops.  The secret that it finds is ECC_CODED: all that the last one reads. */
bool ecc_mlkem_parse_pkcs8(struct ecc_payload *payload, struct ecc_der in);

#endif
