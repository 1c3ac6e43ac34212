/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* RSA's sizes and back ends as subjects of the tests, and keys for them. */
#ifndef ECC_TEST_RSA_H
#define ECC_TEST_RSA_H

#include <openssl/evp.h>

#include "rsa/work.h"
#include "test/user/lib/check.h"
#include "test/user/lib/ref.h"

/* The size and back end that are being tested. */
extern struct rsa_engine engine;

/* Calls @fn for each, with a subject that has only a name, a size and a kind of RSA. */
void on_each_rsa(void (*fn)(struct subject *s));

#define RSA_KEY_KINDS	4

enum rsa_part { N, E, D, P, Q, DP, DQ, QINV, RSA_PARTS };

/* The numbers of a key, in the order of struct rsa_parts. */
struct rsa_numbers {
	const BIGNUM *of[RSA_PARTS];
};

/*
 * A key of the engine's size.  By @kind its primes are random, or have limbs that are all
 * at their lowest or highest, or lie at the two ends of their range, in either order.
 */
struct rsa_numbers rsa_numbers(unsigned int kind, const BIGNUM *e);

/* Each with a leading zero. */
struct rsa_parts rsa_parts_of(const struct rsa_numbers *key);

/* The caller frees it. */
EVP_PKEY *rsa_evp_key(const struct rsa_numbers *key);

u8 *big_endian(const BIGNUM *a, size_t len);

/* OAEP's block of @len bytes for a random message.  Before the masks, byte @place is XORed with @change. */
u8 *oaep_block(const EVP_MD *md, size_t len, size_t message_len, size_t place, u8 change);

/* Each centred limb of it is the lowest, or the highest. */
BIGNUM *extreme_limbs(unsigned int bits, bool high);

#endif
