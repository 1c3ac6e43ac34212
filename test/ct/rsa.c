// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* All that RSA does with a secret. */
#include "test/ct/ct.h"

static struct rsa_public pub;
static struct rsa_private key;
static struct rsa_parts parts;

static struct rsa_number part(const struct rsa_numbers *numbers, enum rsa_part which, size_t len)
{
	memcpy(secrets.parts[which], big_endian(numbers->of[which], len), len);
	return (struct rsa_number){ secrets.parts[which], len };
}

void choose_rsa_secrets(const struct subject *s, unsigned int class)
{
	struct rsa_numbers numbers;
	struct rsa_parts plain;
	size_t half = s->len / 2 + 1;

	nums_begin();
	numbers = rsa_numbers(class, num(65537));
	plain = rsa_parts_of(&numbers);
	must(!rsa_public_init_var(&pub, &engine, plain.n, plain.e));
	parts = (struct rsa_parts){
		.d = part(&numbers, D, s->len), .qinv = part(&numbers, QINV, half),
		.p = part(&numbers, P, half), .q = part(&numbers, Q, half),
		.dp = part(&numbers, DP, half), .dq = part(&numbers, DQ, half),
	};
	nums_end();

	memset(secrets.input, -(class == 2), s->len);
	memset(secrets.blinding, -(class == 2), s->len);
	if (!class) {
		random_bytes(secrets.input, s->len);
		random_bytes(secrets.blinding, s->len);
	}
	secrets.input[0] = 0;
	secrets.input[s->len - 1] |= 2 + class;
}

static int import_and_use(const struct subject *s, u8 *out)
{
	return rsa_private_init(&key, &pub, &parts, secrets.blinding) ?:
	       rsa_private_op(&key, &pub, out, secrets.input, secrets.blinding);
}

static int encrypt(const struct subject *s, u8 *out)
{
	return rsa_public_op(&pub, out, secrets.input);
}

const struct operation rsa_operations[] = {
	{ "import and private operation", ANY_RSA, true, import_and_use },
	{ "public operation on a secret", ANY_RSA, false, encrypt },
	{ }
};
