/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The constant-time checks: secrets.c, rsa.c and mlkem.c have the operations, a checker watches them. */
#ifndef ECC_TEST_CT_H
#define ECC_TEST_CT_H

#include "test/user/lib/mlkem.h"
#include "test/user/lib/rsa.h"

/* What may depend on a secret, but must not. */
#define LEAK_BRANCH	BIT(0)
#define LEAK_ADDRESS	BIT(1)
#define LEAK_DIVIDE	BIT(2)
#define LEAK_MULTIPLY	BIT(3)	/* one whose time depends on its operands */

#define EDDSA		BIT(8)
#define DECLASSIFIES	BIT(9)	/* it goes on to branch on what fp_mark_public() names */

/* A private key, a nonce or second key, and random bytes; or RSA's parts, input, seed and blocks. */
struct secrets {
	u8 d[EC_MAX_LEN];
	u8 k[EC_MAX_LEN];
	u8 seed[EC_MAX_SEED_LEN];
	u8 parts[RSA_PARTS][RSA_MAX_LEN], input[RSA_MAX_LEN], blinding[RSA_MAX_LEN];
	u8 good_block[RSA_MAX_LEN], bad_block[RSA_MAX_LEN];
};

extern struct secrets secrets;

/**
 * struct operation - something that is done with the secrets
 * @name: for the report
 * @kinds: its curves, or EDDSA
 * @multiplies: whether it runs on a back end
 * @run: returns 0 if it has written @out, which then depends on a secret
 */
struct operation {
	const char *name;
	unsigned int kinds;
	bool multiplies;
	int (*run)(const struct subject *s, u8 *out);
};

extern const struct operation operations[], rsa_operations[], mlkem_operations[];

/* Set up the public inputs of the operations; returns the kinds that @s has. */
unsigned int prepare_operations(const struct subject *s);

/* How many have run on the back end of @s. */
unsigned long operations_served(const struct subject *s);

#define SECRET_CLASSES	4

/* Random, small, near n or one bit set. */
void choose_secrets(const struct subject *s, unsigned int class);

/* For RSA, that is each kind of key, with an input and a seed that are random or extreme. */
void choose_rsa_secrets(const struct subject *s, unsigned int class);

/* For ML-KEM, a seed and a message, and how to alter the ciphertext. */
void choose_mlkem_secrets(unsigned int class);

#define MAX_OUT_LEN	RSA_MAX_LEN

/*
 * What each checker supplies
 */

/* Returns the leaks that it can see on this architecture. */
unsigned int checker_start(void);

/* The most slowness() that the short form takes on. */
extern const unsigned int checker_patience;

/* Whether it can watch an operation that DECLASSIFIES. */
extern const bool checker_hears_marks;

/* Run @op and return its leaks. */
unsigned int checker_watch(const struct subject *s, const struct operation *op);

/*
 * For the tracing checker, each architecture's variable-time instructions.  Once
 * started, they fold their operands into @operand_hash; returns the leaks covered.
 */
extern u64 operand_hash;
unsigned int operands_start(void);

static inline void fold_operand(u64 value)
{
	operand_hash = (operand_hash ^ value) * 0x9e3779b97f4a7c15;
	operand_hash ^= operand_hash >> 32;
}

#endif
