/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The key type "ed25519".  It borrows the group of "curve25519", which must outlast it. */
#ifndef ECC_API_EC_ED25519_TYPE_H
#define ECC_API_EC_ED25519_TYPE_H

#include "compat/base.h"

#ifdef ECC_WITHOUT_ED25519
static inline int ecc_ed25519_init(void) { return 0; }
static inline void ecc_ed25519_exit(void) { }
#else
int __must_check ecc_ed25519_init(void);
void ecc_ed25519_exit(void);
#endif

#endif
