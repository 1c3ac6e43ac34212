// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * sign-many CURVE KEY: sign random digests of 20 to 64 bytes in both encodings,
 * and print them for test/keys/verify.sh.  The kernel verifies the last of each.
 */
#include <err.h>
#include <keyutils.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>

#include "../../../include/uapi/ecc_neon.h"

static void print_hex(const uint8_t *bytes, size_t len, char end)
{
	while (len--)
		printf("%02x", *bytes++);
	putchar(end);
}

static void sign(const char *curve, key_serial_t key, const char *encoding, unsigned int step)
{
	uint8_t digest[ECC_NEON_MAX_DIGEST_LEN], sig[256];
	struct keyctl_pkey_query query;
	char options[16];
	size_t len;
	long got;

	snprintf(options, sizeof(options), "enc=%s", encoding);
	if (keyctl_pkey_query(key, options, &query))
		err(1, "query");
	if (query.max_sig_size > sizeof(sig))
		errx(1, "a signature of %u bytes", query.max_sig_size);

	for (len = ECC_NEON_MIN_DIGEST_LEN; len <= sizeof(digest); len += step) {
		if (getrandom(digest, len, 0) != (ssize_t)len)
			err(1, "getrandom");
		got = keyctl_pkey_sign(key, options, digest, len, sig, query.max_sig_size);
		if (got < 0)
			err(1, "signing %zu bytes", len);
		if (len == sizeof(digest) && keyctl_pkey_verify(key, options, digest, len, sig, got))
			err(1, "verifying");
		printf("%s %s ", curve, encoding);
		print_hex(digest, len, ' ');
		print_hex(sig, got, '\n');
	}
}

int main(int argc, char **argv)
{
	if (argc != 3)
		errx(2, "usage: sign-many CURVE KEY");
	sign(argv[1], atoi(argv[2]), "x962", 4);
	sign(argv[1], atoi(argv[2]), "p1363", 44);
	return 0;
}
