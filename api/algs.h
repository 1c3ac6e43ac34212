/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The list of algorithms that the module gives to the crypto API. */
#ifndef ECC_API_ALGS_H
#define ECC_API_ALGS_H

#include <crypto/internal/akcipher.h>
#include <crypto/internal/kpp.h>

#include "api/curves.h"
#include "compat/crypto.h"

#define ECC_DRIVER_SUFFIX	"-ecc-neon"

enum ecc_alg_type {
	ECC_ALG_KPP,
	ECC_ALG_AKCIPHER,
	ECC_ALG_SIG,
};

struct ecc_alg {
	struct list_head node;
	enum ecc_alg_type type;
	const struct ec_curve *curve;
	unsigned int variant;	/* for the adaptor's own use */
	union {
		struct kpp_alg kpp;
		struct akcipher_alg akcipher;
		struct sig_alg sig;
	};
};

/*
 * Add a copy of @ops, a struct of the kind that @type names, to the list.  It is
 * called @prefix and then the curve's name.  NULL if there is no memory.
 */
struct ecc_alg *ecc_alg_add(enum ecc_alg_type type, const void *ops, const char *prefix,
			    const struct ec_curve *curve);

/* Each adds one family's algorithms, or logs why this kernel cannot have them. */
int ecc_add_key_agreement(void);
int ecc_add_ecdsa(int priority);

#ifdef ECC_WITHOUT_MQV
static inline int ecc_add_mqv(void) { return 0; }
#else
int ecc_add_mqv(void);
#endif

#ifdef ECC_WITHOUT_HPKE
static inline int ecc_add_hpke(void) { return 0; }
#else
int ecc_add_hpke(void);
#endif

/*
 * Build the list and register it.  All memory is taken first, so that a failure
 * seldom has anything to unregister.
 */
int ecc_algs_init(int priority);
void ecc_algs_exit(void);

#endif
