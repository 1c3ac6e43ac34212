/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The key types "rsa2048", "rsa3072" and "rsa4096". */
#ifndef ECC_API_RSA_TYPES_H
#define ECC_API_RSA_TYPES_H

#include "api/keys/type.h"

#ifdef ECC_WITHOUT_RSA
static inline int ecc_rsa_init(enum ecc_level ceiling) { return 0; }
static inline void ecc_rsa_exit(void) { }
#else
/* No type will use a back end above @ceiling. */
int __must_check ecc_rsa_init(enum ecc_level ceiling);
void ecc_rsa_exit(void);

/* NULL until the type has been prepared. */
struct rsa_engine *ecc_rsa_engine(struct ecc_type *type);
#endif

#endif
