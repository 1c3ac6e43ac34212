// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Each operation on P-256 and Ed25519, from a softirq. */
#include <err.h>
#include <string.h>

#include "test/module/client.h"

static uint8_t key[32] = { 1 }, pub[128], out[128];

static size_t in_softirq(int fd, enum ecc_test_op op, const void *in, size_t in_len, void *result)
{
	struct ecc_test_call call = {
		.op = op, .context = ECC_TEST_SOFTIRQ, .in_len = in_len, .out_len = sizeof(out),
		.digest_len = op == ECC_TEST_VERIFY ? sizeof(key) : 0,
	};

	if (client_call(fd, &call, in, result))
		errx(1, "operation %d: %s", op, strerror(-call.result));
	return call.out_len;
}

static int keyed(enum ecc_test_op how, const char *name, enum ecc_test_op op, const void *secret,
		 size_t len)
{
	int fd = client_open(how, name);

	if (fd < 0 || client_run(fd, op, secret, len, NULL, NULL))
		errx(1, "%s takes no key", name);
	return fd;
}

static void agree(const char *name, size_t public_len)
{
	uint8_t secret[6 + sizeof(key)];
	int fd = keyed(ECC_TEST_OPEN_KPP, name, ECC_TEST_SET_SECRET, secret,
		       client_ecdh_secret(secret, key, sizeof(key)));

	in_softirq(fd, ECC_TEST_PUBLIC_KEY, NULL, 0, pub);
	in_softirq(fd, ECC_TEST_SHARED_SECRET, pub, public_len, out);
}

static void sign(enum ecc_test_op how, const char *name)
{
	int fd = keyed(how, name, ECC_TEST_SET_PRIV_KEY, key, sizeof(key));
	size_t len = in_softirq(fd, ECC_TEST_SIGN, key, sizeof(key), out);

	memcpy(out + len, key, sizeof(key));
	in_softirq(fd, ECC_TEST_VERIFY, out, len + sizeof(key), pub);
}

int main(void)
{
	sign(ECC_TEST_OPEN_DER, "ecdsa-nist-p256-ecc-neon");
	sign(ECC_TEST_OPEN_SIG, "ed25519-ecc-neon");
	agree("ecdh-nist-p256-ecc-neon", 64);
	agree("ecmqv-nist-p256-ecc-neon", 128);
	return 0;
}
