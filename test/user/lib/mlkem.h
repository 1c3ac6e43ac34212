/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* ML-KEM's parameter sets and back ends as subjects of the tests. */
#ifndef ECC_TEST_MLKEM_H
#define ECC_TEST_MLKEM_H

#include "mlkem/work.h"
#include "test/user/lib/check.h"
#include "test/user/lib/ref.h"

/* The parameter set and back end that are being tested. */
extern struct mlkem_engine kem;

/* Calls @fn for each, with a subject that has only a name, a size and a kind of ML-KEM. */
void on_each_mlkem(void (*fn)(struct subject *s));

/* Room for a key, as a buffer(). */
static inline struct mlkem_key *mlkem_key_buffer(void)
{
	return (void *)PTR_ALIGN(buffer(MLKEM_KEY_SIZE(kem.rank) + 8), 8);
}

#endif
