// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "ways.h"

#include <keyutils.h>
#include <linux/if_alg.h>
#include <sys/socket.h>

#define IN_PIECES	1

const struct way *way;

/* The driver's context, or IN_PIECES for a socket. */
static unsigned int manner;

/* A signature's length, the signature and the message. */
static uint8_t request[2 + 2 * SIG_LEN + MAX_OFFERED];

static size_t fill_request(struct bytes sig, struct text message)
{
	request[0] = 0;
	request[1] = sig.len;
	memcpy(request + 2, sig.b, sig.len);
	memcpy(request + 2 + sig.len, message.data, message.len);
	return 2 + sig.len + message.len;
}

static int or_errno(long ret)
{
	return ret < 0 ? -errno : ret;
}

static int whole_signature(int len)
{
	return len < 0 ? len : len == SIG_LEN ? 0 : STRAY_WRITE;
}

static struct bytes container(uint8_t kind, struct bytes raw)
{
	const struct ecc_neon_key_header header = {
		ECC_NEON_MAGIC, ECC_NEON_VERSION, kind, .curve = "ed25519",
	};

	return bytes_join(bytes_of(&header, sizeof(header)), raw);
}

static int driver_open(uint8_t kind, struct bytes raw)
{
	int fd = client_open(ECC_TEST_OPEN_SIG, "ed25519"), ret;

	MUST(fd >= 0);
	ret = set_key(fd, kind == ECC_NEON_KIND_PUBLIC ? ECC_TEST_SET_PUB_KEY :
							 ECC_TEST_SET_PRIV_KEY, raw);
	if (ret)
		close(fd);
	return ret ?: fd;
}

static int driver_sign(int fd, uint8_t *sig, struct text message)
{
	struct ecc_test_call how = random_way(ECC_TEST_SIGN);

	how.context = manner;
	how.in_len = message.len;
	how.out_len = SIG_LEN;
	how.in_place = random_below(2);
	return client_call(fd, &how, message.data, sig) ?: whole_signature(how.out_len);
}

static int driver_verify(int fd, struct bytes sig, struct text message)
{
	struct ecc_test_call how = random_way(ECC_TEST_VERIFY);

	how.context = manner;
	how.in_len = fill_request(sig, message) - 2;
	how.digest_len = message.len;
	return client_call(fd, &how, request + 2, NULL);
}

static int keyring_open(uint8_t kind, struct bytes raw)
{
	static unsigned int count;
	struct bytes payload = container(kind, raw);
	char name[16];

	snprintf(name, sizeof(name), "%u", count++);
	return or_errno(add_key("asymmetric", name, payload.b, payload.len, KEY_SPEC_PROCESS_KEYRING));
}

static int keyring_sign(int key, uint8_t *sig, struct text message)
{
	return whole_signature(or_errno(keyctl_pkey_sign(key, "enc=eddsa", message.data, message.len,
							 sig, SIG_LEN)));
}

static int keyring_verify(int key, struct bytes sig, struct text message)
{
	return or_errno(keyctl_pkey_verify(key, "enc=eddsa", message.data, message.len, sig.b,
					   sig.len));
}

static int keyring_close(int key)
{
	return keyctl_unlink(key, KEY_SPEC_PROCESS_KEYRING);
}

static int socket_open(uint8_t kind, struct bytes raw)
{
	const struct sockaddr_alg name = { AF_ALG, "akcipher", .salg_name = "ed25519" };
	int parent = socket(AF_ALG, SOCK_SEQPACKET, 0), ret;
	struct bytes payload = container(kind, raw);

	MUST(!bind(parent, (const struct sockaddr *)&name, sizeof(name)));
	ret = or_errno(setsockopt(parent, SOL_ALG, ALG_SET_KEY, payload.b, payload.len)) ?:
	      or_errno(accept(parent, NULL, NULL));
	close(parent);
	return ret;
}

/* The pieces grow, so that the first few fit in a socket's own buffer. */
static int send_request(int fd, uint32_t op, const uint8_t *data, size_t len)
{
	char control[CMSG_SPACE(sizeof(op))] __attribute__((aligned(8))) = "";
	struct msghdr first = { .msg_control = control, .msg_controllen = sizeof(control) };
	size_t piece = 1 + random_below(40);

	*CMSG_FIRSTHDR(&first) = (struct cmsghdr){ CMSG_LEN(sizeof(op)), SOL_ALG, ALG_SET_OP };
	memcpy(CMSG_DATA(CMSG_FIRSTHDR(&first)), &op, sizeof(op));
	MUST(!sendmsg(fd, &first, MSG_MORE));
	for (; manner == IN_PIECES && piece <= len; data += piece, len -= piece, piece *= 3)
		if (send(fd, data, piece, MSG_MORE) < 0)
			return -errno;
	return send(fd, data, len, 0) < 0 ? -errno : 0;
}

static int socket_sign(int fd, uint8_t *sig, struct text message)
{
	return send_request(fd, ECC_NEON_OP_SIGN, message.data, message.len) ?:
	       whole_signature(or_errno(read(fd, sig, SIG_LEN)));
}

static int socket_verify(int fd, struct bytes sig, struct text message)
{
	return send_request(fd, ECC_NEON_OP_VERIFY, request, fill_request(sig, message));
}

static const struct way driver = {
	-EMSGSIZE, -EINVAL, driver_open, driver_sign, driver_verify, close,
};

/* The kernel itself refuses what is past the query's limit. */
static const struct way keyring = {
	-EINVAL, -EPERM, keyring_open, keyring_sign, keyring_verify, keyring_close,
};

static const struct way sockets = {
	-EMSGSIZE, -EPERM, socket_open, socket_sign, socket_verify, close,
};

bool choose_way(const char *name)
{
	static const struct {
		const char *name;
		const struct way *way;
		unsigned int manner;
	} choices[] = {
		{ "task", &driver, ECC_TEST_TASK },
		{ "softirq", &driver, ECC_TEST_SOFTIRQ },
		{ "irqs-off", &driver, ECC_TEST_IRQS_OFF },
		{ "keyctl", &keyring },
		{ "socket", &sockets },
		{ "socket-in-pieces", &sockets, IN_PIECES },
	};
	size_t i;

	for (i = 0; i < ARRAY_SIZE(choices); i++) {
		if (!strcmp(choices[i].name, name)) {
			way = choices[i].way;
			manner = choices[i].manner;
		}
	}
	return way;
}
