/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* What the module keeps for each curve: its group and its counts of refusals. */
#ifndef ECC_API_CURVES_H
#define ECC_API_CURVES_H

#include "ec/ec.h"

enum ecc_refusal {
	ECC_REFUSED_LENGTH,	/* an input's length, or a short output buffer */
	ECC_REFUSED_POINT,	/* a public key that is not valid */
	ECC_REFUSED_SCALAR,	/* a private key that is not valid */
	ECC_REFUSED_NO_KEY,	/* the key is missing, or was used up */
	ECC_REFUSED_ENCODING,	/* a malformed signature or key container */
	ECC_REFUSED_SIGNATURE,	/* a well-formed signature that is wrong */
	ECC_REFUSED_CIPHERTEXT,	/* a ciphertext that was changed or cut */
	ECC_NR_REFUSALS
};

#define ecc_for_each_curve(curve, i) \
	for ((i) = 0; ((curve) = ec_curve_at(i)); (i)++)

void ecc_curves_init(enum ec_backend ceiling);
void ecc_curves_exit(void);

/*
 * The group of @curve, which lasts until the module is unloaded.  This sleeps:
 * the first call builds it, and fails as ec_group_create() does.
 */
struct ec_group *ecc_group_get(const struct ec_curve *curve);

/* The group of @curve if it has been built, else NULL.  Any context. */
struct ec_group *ecc_group_peek(const struct ec_curve *curve);

/* The back end that @curve uses, or will use once its group is built. */
enum ec_backend ecc_backend_in_use(const struct ec_curve *curve);

/* Count one refusal, and return @err.  Any context. */
int ecc_refuse(const struct ec_curve *curve, enum ecc_refusal cause, int err);
unsigned long ecc_refusals(const struct ec_curve *curve, enum ecc_refusal cause);

#endif
