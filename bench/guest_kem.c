// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Runs in a guest: guest-kem IMPL TYPE...
 *
 * As guest_rsa.c, a region is a whole system call: add_key() for a new key pair and for a
 * public key, and keyctl() with enc=kem.
 */
#include <err.h>
#include <linux/keyctl.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "../include/uapi/ecc_neon.h"
#include "markers.h"

#define SECRET_LEN	32
#define ROUNDS		21	/* some keys need more of SHAKE128, and some a new slab */

static const char *impl, *type;
static int round_now;

/* With no @op it is not measured. */
static long call(const char *op, long number, long a, const void *b, const void *c, long d, long e)
{
	long ret;

	if (op) {
		printf("region %s %s %s %d\n", impl, type, op, round_now);
		BENCH_BEGIN();
	}
	ret = syscall(number, a, b, c, d, e);
	if (op)
		BENCH_END();
	if (ret < 0)
		err(1, "%s %s", type, op ?: "query");
	return ret;
}

static long add(const char *op, const void *payload, size_t len)
{
	return call(op, SYS_add_key, (long)"asymmetric", op, payload, len, KEY_SPEC_PROCESS_KEYRING);
}

static size_t use(const char *op, long key, int command, const char *how, const void *in, size_t len, void *out)
{
	struct keyctl_pkey_params params = { .key_id = key, .in_len = len };
	struct keyctl_pkey_query query;

	call(NULL, SYS_keyctl, KEYCTL_PKEY_QUERY, (void *)key, NULL, (long)how, (long)&query);
	params.out_len = query.max_enc_size;
	return call(op, SYS_keyctl, command, &params, how, (long)in, (long)out);
}

static void measure(void)
{
	struct ecc_neon_key_header header = {
		ECC_NEON_MAGIC, ECC_NEON_VERSION, ECC_NEON_KIND_GENERATE, ECC_NEON_USE_DERIVE,
	};
	static char text[ECC_NEON_MAX_PAYLOAD_LEN], secret[sizeof(text)];
	long pair, public;
	size_t len;

	snprintf(header.curve, sizeof(header.curve), "%s", type);
	pair = add("keygen", &header, sizeof(header));
	public = add("import", text, use(NULL, pair, KEYCTL_PKEY_DECRYPT, "enc=info", "", 0, text));
	len = use("encapsulate", public, KEYCTL_PKEY_ENCRYPT, "enc=kem", "", 0, text) - SECRET_LEN;
	if (use("decapsulate", pair, KEYCTL_PKEY_DECRYPT, "enc=kem", text, len, secret) != SECRET_LEN ||
	    memcmp(secret, text + len, SECRET_LEN))
		errx(1, "%s: wrong result", type);
}

int main(int argc, char **argv)
{
	impl = argv[1];
	for (argv += 2; (type = *argv); argv++)
		for (round_now = 0; round_now < ROUNDS; round_now++)
			measure();
	return 0;
}
