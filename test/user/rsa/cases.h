/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
#ifndef ECC_TEST_RSA_CASES_H
#define ECC_TEST_RSA_CASES_H

#include "test/user/lib/rsa.h"

extern const struct test_case arithmetic_cases[], key_cases[], padding_cases[];

/* A key as the module holds it. */
struct loaded {
	struct rsa_public pub;
	struct rsa_private key;
};

/* Returns what rsa/ says to it. */
int load(struct loaded *loaded, const struct rsa_numbers *numbers);

/* As many random bytes as the modulus has. */
u8 *random_seed(void);

#endif
