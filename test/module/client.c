// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <err.h>
#include <fcntl.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "client.h"

#define SECRET_TYPE_ECDH	2

int client_call(int fd, struct ecc_test_call *call, const void *in, void *out)
{
	call->in = (uintptr_t)in;
	call->out = (uintptr_t)out;
	if (ioctl(fd, ECC_TEST_CALL, call))
		err(2, "%s", ECC_TEST_DEVICE);
	return call->result;
}

int client_run(int fd, enum ecc_test_op op, const void *in, size_t in_len, void *out,
	       size_t *out_len)
{
	struct ecc_test_call call = {
		.op = op,
		.in_len = in_len,
		.out_len = out_len ? *out_len : 0,
	};

	client_call(fd, &call, in, out);
	if (out_len)
		*out_len = call.out_len;
	return call.result;
}

int client_open(enum ecc_test_op how, const char *name)
{
	int fd = open(ECC_TEST_DEVICE, O_RDWR | O_CLOEXEC), result;

	if (fd < 0)
		err(2, "%s (is ecc_neon_test loaded?)", ECC_TEST_DEVICE);
	result = client_run(fd, how, name, strlen(name), NULL, NULL);
	if (!result)
		return fd;
	close(fd);
	return result;
}

size_t client_ecdh_secret(uint8_t *secret, const void *key, size_t key_len)
{
	const uint16_t header[] = { SECRET_TYPE_ECDH, 6 + key_len, key_len };

	memcpy(secret, header, sizeof(header));
	if (key_len)
		memcpy(secret + sizeof(header), key, key_len);
	return sizeof(header) + key_len;
}
