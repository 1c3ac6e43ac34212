// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Runs in a guest: guest-rsa IMPL TYPE...
 *
 * As guest.c, but RSA is only in keyctl, so a region is a whole system call.
 * TYPE.container holds the key, and TYPE.signature what OpenSSL makes of a digest of zeros.
 */
#include <err.h>
#include <fcntl.h>
#include <linux/keyctl.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "../include/uapi/ecc_neon.h"
#include "markers.h"

#define OPTIONS	"enc=pkcs1 hash=sha256"
#define ROUNDS	3

static size_t slurp(void *out, size_t room, const char *type, const char *suffix)
{
	char path[64];
	ssize_t len;
	int fd;

	snprintf(path, sizeof(path), "%s.%s", type, suffix);
	fd = open(path, O_RDONLY);
	len = fd < 0 ? -1 : read(fd, out, room);
	if (len < 0)
		err(1, "%s", path);
	close(fd);
	return len;
}

static void region(const char *op, int command, struct keyctl_pkey_params *params, void *sig)
{
	static const char digest[32];
	long ret;

	params->in_len = sizeof(digest);
	BENCH_BEGIN();
	ret = syscall(SYS_keyctl, command, params, OPTIONS, digest, sig);
	BENCH_END();
	if (ret < 0)
		err(1, "%s", op);
}

static void measure(const char *impl, const char *type)
{
	static char payload[ECC_NEON_MAX_PAYLOAD_LEN], want[512], sig[sizeof(want)];
	size_t len = slurp(payload, sizeof(payload), type, "container");
	struct keyctl_pkey_params params = {
		.key_id = syscall(SYS_add_key, "asymmetric", type, payload, len, KEY_SPEC_PROCESS_KEYRING),
		.out_len = slurp(want, sizeof(want), type, "signature"),
	};
	int round;

	if (params.key_id < 0)
		err(1, "%s", type);
	for (round = 0; round < ROUNDS; round++) {
		printf("region %s %s sign %d\n", impl, type, round);
		region("sign", KEYCTL_PKEY_SIGN, &params, sig);
		if (memcmp(sig, want, params.out_len))
			errx(1, "%s: wrong result", type);
		printf("region %s %s verify %d\n", impl, type, round);
		region("verify", KEYCTL_PKEY_VERIFY, &params, sig);
	}
}

int main(int argc, char **argv)
{
	int i;

	for (i = 2; i < argc; i++)
		measure(argv[1], argv[i]);
	return 0;
}
