/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* A type that is built on ML-KEM, and its engine, which is made at first use. */
#ifndef ECC_API_MLKEM_ENGINE_H
#define ECC_API_MLKEM_ENGINE_H

#include "api/mlkem/formats.h"

/**
 * struct ecc_mlkem_type - ML-KEM itself, or a hybrid
 * @type: as the registry has it
 * @curve_name: a hybrid's curve; else NULL, and the next three are unused
 * @label: the last input of its combiner
 * @candidates: how many of the curve's private keys its seed is expanded to
 * @curve: the type of that name
 * @ceiling: the best back end that it may use
 * @engine: its own, so that it has its own counts
 */
struct ecc_mlkem_type {
	struct ecc_type type;
	const char *curve_name;
	const char *label;
	unsigned int candidates;
	struct ecc_type *curve;
	enum ecc_level ceiling;
	struct mlkem_engine *engine;
};

static inline struct ecc_mlkem_type *ecc_mlkem_type_of(struct ecc_type *type)
{
	return container_of(type, struct ecc_mlkem_type, type);
}

/* NULL until the type has been prepared. */
static inline struct mlkem_engine *ecc_mlkem_engine(struct ecc_type *type)
{
	/* Pairs with the release in ecc_mlkem_prepare(). */
	return smp_load_acquire(&ecc_mlkem_type_of(type)->engine);
}

/* For ecc_type_ops.  None of them concerns a hybrid's curve. */
int ecc_mlkem_prepare(struct ecc_type *type);
void ecc_mlkem_status(struct ecc_type *type, struct ecc_status *status);
int ecc_mlkem_time(struct ecc_type *type, unsigned int index, struct ecc_timing *timing);

#endif
