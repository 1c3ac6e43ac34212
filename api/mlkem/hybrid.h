/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* ML-KEM together with a curve, as draft-irtf-cfrg-concrete-hybrid-kems has it. */
#ifndef ECC_API_MLKEM_HYBRID_H
#define ECC_API_MLKEM_HYBRID_H

#include "api/mlkem/engine.h"

/* Give @hybrid its sizes and operations.  @curve is the type that it names. */
void ecc_hybrid_attach(struct ecc_mlkem_type *hybrid, struct ecc_type *curve);

#endif
