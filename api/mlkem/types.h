/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The key types "ml-kem-768" and "ml-kem-1024", and their hybrids with a curve. */
#ifndef ECC_API_MLKEM_TYPES_H
#define ECC_API_MLKEM_TYPES_H

#include "api/keys/type.h"

#ifdef ECC_WITHOUT_MLKEM
static inline int ecc_mlkem_init(enum ecc_level ceiling) { return 0; }
static inline void ecc_mlkem_exit(void) { }
#else
/* The curves must outlast these types.  None will use a back end above @ceiling. */
int __must_check ecc_mlkem_init(enum ecc_level ceiling);
void ecc_mlkem_exit(void);
#endif

#endif
