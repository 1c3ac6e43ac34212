// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* One operation of the kernel's crypto API from a shell script, through the test module. */
#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client.h"

#define MAX_LEN		8192

static const char usage[] =
	"usage: ecc-drive COMMAND ALGORITHM ARGUMENT...\n"
	"  pubkey  KPP KEY                 print the public key\n"
	"  derive  KPP KEY PEER            print the shared secret\n"
	"  sign    ECDSA KEY DIGEST        print a DER signature\n"
	"  verify  ECDSA POINT DIGEST SIG  succeed if the DER signature is right\n"
	"  encrypt HPKE POINT MESSAGE      print the ciphertext\n"
	"  decrypt HPKE KEY CIPHERTEXT     print the message\n"
	"  driver  ALGORITHM               print the name of the driver that serves it\n"
	"Arguments and results are in hex.\n";

static uint8_t in[2 * MAX_LEN], out[MAX_LEN];

static size_t from_hex(uint8_t *bytes, const char *hex)
{
	size_t len = strlen(hex) / 2, i;

	if (hex[2 * len] || len > MAX_LEN || hex[strspn(hex, "0123456789abcdefABCDEF")])
		errx(2, "not up to %d bytes of hex: %s", MAX_LEN, hex);
	for (i = 0; i < len; i++) {
		const char digits[] = { hex[2 * i], hex[2 * i + 1], 0 };

		bytes[i] = strtoul(digits, NULL, 16);
	}
	return len;
}

static int checked(const char *what, int result)
{
	if (result < 0)
		errx(1, "%s: %s", what, strerror(-result));
	return result;
}

static bool starts_with(const char *name, const char *prefix)
{
	return !strncmp(name, prefix, strlen(prefix));
}

static int open_by_name(const char *name)
{
	enum ecc_test_op how = ECC_TEST_OPEN_KPP;

	if (starts_with(name, "ecdsa-"))
		how = ECC_TEST_OPEN_DER;
	else if (starts_with(name, "ed25519"))
		how = ECC_TEST_OPEN_SIG;
	else if (starts_with(name, "hpke-"))
		how = ECC_TEST_OPEN_AKCIPHER;
	return checked(name, client_open(how, name));
}

static void set_key(int fd, enum ecc_test_op op, const char *name, const char *hex)
{
	size_t len = from_hex(out, hex);

	if (starts_with(name, "ecdh-") || starts_with(name, "ecmqv-"))
		len = client_ecdh_secret(in, out, len);
	else
		memcpy(in, out, len);
	checked("the key", client_run(fd, op, in, len, NULL, NULL));
}

/* A kpp does not say how much it wrote. */
static size_t result_len(int fd, enum ecc_test_op op, const char *name)
{
	size_t max = checked(name, client_run(fd, ECC_TEST_MAX_SIZE, NULL, 0, NULL, NULL));

	if (op == ECC_TEST_PUBLIC_KEY)
		return max;
	if (op != ECC_TEST_SHARED_SECRET)
		return MAX_LEN;
	return max / (starts_with(name, "ecmqv-") ? 4 : starts_with(name, "ecdh-") ? 2 : 1);
}

static const struct command {
	const char *name;
	int inputs;
	enum ecc_test_op set_key, op;
} commands[] = {
	{ "pubkey",	0, ECC_TEST_SET_SECRET,		ECC_TEST_PUBLIC_KEY },
	{ "derive",	1, ECC_TEST_SET_SECRET,		ECC_TEST_SHARED_SECRET },
	{ "sign",	1, ECC_TEST_SET_PRIV_KEY,	ECC_TEST_SIGN },
	{ "verify",	2, ECC_TEST_SET_PUB_KEY,	ECC_TEST_VERIFY },
	{ "encrypt",	1, ECC_TEST_SET_PUB_KEY,	ECC_TEST_ENCRYPT },
	{ "decrypt",	1, ECC_TEST_SET_PRIV_KEY,	ECC_TEST_DECRYPT },
	{}
};

static void run(const struct command *command, const char *name, char **args)
{
	struct ecc_test_call call = { .op = command->op };
	int fd = open_by_name(name);
	size_t i;

	set_key(fd, command->set_key, name, args[0]);
	if (command->op == ECC_TEST_VERIFY) {
		call.in_len = from_hex(in, args[2]);
		call.digest_len = from_hex(in + call.in_len, args[1]);
		call.in_len += call.digest_len;
		checked(command->name, client_call(fd, &call, in, NULL));
		return;
	}

	call.in_len = command->inputs ? from_hex(in, args[1]) : 0;
	call.out_len = result_len(fd, command->op, name);
	checked(command->name, client_call(fd, &call, in, out));
	for (i = 0; i < call.out_len; i++)
		printf("%02x", out[i]);
	putchar('\n');
}

int main(int argc, char **argv)
{
	const struct command *command;
	size_t len = sizeof(out);

	if (argc == 3 && !strcmp(argv[1], "driver")) {
		checked(argv[2], client_run(open_by_name(argv[2]), ECC_TEST_DRIVER_NAME, NULL, 0,
					    out, &len));
		puts((char *)out);
		return 0;
	}
	for (command = commands; command->name; command++) {
		if (argc == 4 + command->inputs && !strcmp(argv[1], command->name)) {
			run(command, argv[2], argv + 3);
			return 0;
		}
	}
	fputs(usage, stderr);
	return 2;
}
