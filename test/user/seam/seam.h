/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
#ifndef ECC_TEST_SEAM_H
#define ECC_TEST_SEAM_H

#include "test/user/lib/check.h"
#include "test/user/lib/ref.h"

#define CHAIN		12

extern const struct test_case field_cases[], sub_cases[], sqr_cases[], equation_cases[];
extern const struct test_case point_cases[], tooth_cases[], ladder_cases[];

/* On the back end under test. */
extern struct ec_work *w;

/* Native elements in a row, and their values. */
struct row {
	u8 native[6 * EC_ELEM_MAX] __aligned(16);
	const BIGNUM *value[6];
};

static inline bool is_binary(void)
{
	return ref.curve->kind == EC_BINARY;
}

/* Points of a Montgomery curve are (y, x) or (Y, X, Z, T) on its Edwards model. */
static inline bool is_edwards(void)
{
	return ref.curve->kind == EC_MONTGOMERY;
}

static inline void *at(struct row *r, unsigned int i)
{
	return ec_elem(w, r->native, i);
}

void set(struct row *r, unsigned int i, const BIGNUM *value);
void copy(struct row *r, unsigned int i, struct row *from, unsigned int j);
const BIGNUM *get(struct row *r, unsigned int i);

/* Learn the values of the first @count elements. */
void read_back(struct row *r, unsigned int count);

const BIGNUM *nonzero(void);

/* Coordinate @i, other than Z, of a projective point whose Z grows by the factor @z. */
const BIGNUM *scaled(const BIGNUM *a, unsigned int i, const BIGNUM *z);

#endif
