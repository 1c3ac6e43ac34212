/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* ML-KEM by itself. */
#ifndef ECC_API_MLKEM_PURE_H
#define ECC_API_MLKEM_PURE_H

#include "api/keys/type.h"

/* Give sizes and operations to @type, which is in an ecc_mlkem_type and has its bits. */
void ecc_mlkem_attach(struct ecc_type *type);

#endif
