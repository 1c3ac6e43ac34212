// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/if_alg.h>
#include <linux/keyctl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "test/module/client.h"
#include "test/stress/ways.h"

#define VECTOR_BYTES	512
#define ECDH_HEADER_LEN	6

#define CALL(name, a, b, c, d, e) \
	watched_call(0, SYS_##name, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e))

const char * const way_names[NR_WAYS] = { "task", "softirq", "irqs-off", "keyctl", "socket" };
void (*around_call)(bool before);
static atomic_uint calls;

long watched_call(long spins, long number, long a, long b, long c, long d, long e)
{
	const long args[] = { spins, number, a, b, c, d, e };
	uint8_t before[VECTOR_BYTES], after[VECTOR_BYTES];
	unsigned int i, salt = calls++;
	long ret;

	/* Not every CPU has enough registers to write all of @after. */
	for (i = 0; i < VECTOR_BYTES; i++) {
		before[i] = salt + 7 * i + i / 256;
		after[i] = before[i];
	}
	if (around_call)
		around_call(true);
	ret = call_with_vectors(args, before, after);
	if (around_call)
		around_call(false);
	if (memcmp(before, after, VECTOR_BYTES))
		errx(1, "system call %ld changed the vector registers", number);
	return ret;
}

bool way_offers(enum way way, int use, uint32_t kind)
{
	if (kind == ECC_NEON_KIND_PUBLIC)
		return (use == ECC_NEON_USE_SIGN || use == ECC_NEON_USE_DECRYPT) &&
		       way_offers(way, use, ECC_NEON_KIND_PRIVATE);
	if (way == BY_KEYCTL)
		return use != USE_MQV;
	if (way == BY_SOCKET)
		return use != USE_MQV &&
		       !(use == ECC_NEON_USE_DERIVE && kind == ECC_NEON_KIND_PROVISION);
	if (use == ECC_NEON_USE_DECRYPT && way != BY_TASK)
		return false;
	return kind == ECC_NEON_KIND_PRIVATE ||
	       (kind == ECC_NEON_KIND_GENERATE && use == ECC_NEON_USE_DERIVE);
}

static bool is_montgomery(const struct handle *h)
{
	return h->curve[0] == 'c' || h->curve[0] == 'm';
}

static bool is_eddsa(const struct handle *h)
{
	return !strcmp(h->curve, "ed25519");
}

static bool is_kpp(const struct handle *h)
{
	return h->use == ECC_NEON_USE_DERIVE || h->use == USE_MQV;
}

static void name_algorithm(char *name, size_t size, const struct handle *h, const char *suffix)
{
	static const char * const prefixes[] = { "", "ecdsa-", "ecdh-", "hpke-", "ecmqv-" };
	bool bare = is_eddsa(h) || (is_kpp(h) && is_montgomery(h));

	snprintf(name, size, "%s%s%s", bare ? "" : prefixes[h->use], h->curve, suffix);
}

/* Returns the length of the container at secret->header. */
static size_t contain(const struct handle *h, struct secret *secret)
{
	struct ecc_neon_key_header header = {
		ECC_NEON_MAGIC, ECC_NEON_VERSION, secret->kind, h->use,
	};

	snprintf(header.curve, sizeof(header.curve), "%s", h->curve);
	memcpy(secret->header, &header, sizeof(header));
	return sizeof(header) + secret->len;
}

static int device_call(const struct handle *h, struct ecc_test_call *call, const void *in,
		       size_t len)
{
	call->in = (uintptr_t)in;
	call->in_len = len;
	return CALL(ioctl, h->id, ECC_TEST_CALL, call, 0, 0) ?: call->result;
}

int handle_rekey(const struct handle *h, struct secret *secret)
{
	const uint16_t header[] = { 2, ECDH_HEADER_LEN + secret->len, secret->len };
	size_t before = is_kpp(h) && !is_montgomery(h) ? ECDH_HEADER_LEN : 0;
	uint8_t *start = secret->header + sizeof(secret->header) - before;
	struct ecc_test_call call = {
		.op = is_kpp(h) ? ECC_TEST_SET_SECRET : ECC_TEST_SET_PRIV_KEY,
	};

	if (secret->kind == ECC_NEON_KIND_PUBLIC)
		call.op = ECC_TEST_SET_PUB_KEY;
	memcpy(start, header, before);
	return device_call(h, &call, start, before + secret->len);
}

static int device_open(struct handle *h, struct secret *secret)
{
	struct ecc_test_call call = { .op = ECC_TEST_OPEN_AKCIPHER };
	char name[64];
	int ret;

	if (is_eddsa(h))
		call.op = ECC_TEST_OPEN_SIG;
	else if (h->use != ECC_NEON_USE_DECRYPT)
		call.op = is_kpp(h) ? ECC_TEST_OPEN_KPP : ECC_TEST_OPEN_DER;
	h->id = open(ECC_TEST_DEVICE, O_RDWR | O_CLOEXEC);
	if (h->id < 0)
		err(2, ECC_TEST_DEVICE);
	name_algorithm(name, sizeof(name), h, "-ecc-neon");
	ret = device_call(h, &call, name, strlen(name)) ?: handle_rekey(h, secret);
	if (ret)
		close(h->id);
	return ret;
}

static int device_run(const struct handle *h, uint32_t op, const uint8_t *in, size_t len,
		      uint8_t *out)
{
	static const uint32_t ops[] = {
		ECC_TEST_DECRYPT, ECC_TEST_ENCRYPT, ECC_TEST_SIGN, ECC_TEST_VERIFY,
		ECC_TEST_PUBLIC_KEY, ECC_TEST_SHARED_SECRET,
	};
	static const uint32_t contexts[] = { ECC_TEST_TASK, ECC_TEST_SOFTIRQ, ECC_TEST_IRQS_OFF };
	struct ecc_test_call size = { .op = ECC_TEST_MAX_SIZE };
	struct ecc_test_call call = {
		.op = ops[op], .context = contexts[h->way],
		.out = (uintptr_t)out, .out_len = RESULT_ROOM,
	};
	int ret;

	memset(out, 0, RESULT_ROOM);
	if (op == ECC_NEON_OP_VERIFY) {
		call.digest_len = len - 2 - (in[0] << 8 | in[1]);
		return device_call(h, &call, in + 2, len - 2);
	}
	/* A kpp driver does not say how much it wrote. */
	if (is_kpp(h)) {
		ret = device_call(h, &size, NULL, 0);
		if (ret < 0)
			return ret;
		if (op == ECC_NEON_OP_SHARED_SECRET && !is_montgomery(h))
			ret /= h->use == USE_MQV ? 4 : 2;
		call.out_len = ret;
	}
	return device_call(h, &call, in, len) ?: (int)call.out_len;
}

static int keyctl_open(struct handle *h, struct secret *secret)
{
	size_t len = contain(h, secret);

	h->id = CALL(add_key, "asymmetric", "", secret->header, len, KEY_SPEC_PROCESS_KEYRING);
	return h->id < 0 ? h->id : 0;
}

static int keyctl_run(const struct handle *h, uint32_t op, const uint8_t *in, size_t len,
		      uint8_t *out)
{
	static const char * const options[] = {
		"enc=hpke", "enc=hpke", "enc=x962", "enc=x962", "enc=info", "enc=ecdh",
	};
	const char *option = is_eddsa(h) && op != ECC_NEON_OP_PUBLIC_KEY ? "enc=eddsa" : options[op];
	size_t skip = sizeof(struct ecc_neon_key_header) + !(is_montgomery(h) || is_eddsa(h));
	struct keyctl_pkey_params params = { .key_id = h->id, .in_len = len };
	struct keyctl_pkey_query query;
	int command = KEYCTL_PKEY_DECRYPT, ret;

	if (op == ECC_NEON_OP_VERIFY) {
		params.in2_len = in[0] << 8 | in[1];
		params.in_len -= 2 + params.in2_len;
		return CALL(keyctl, KEYCTL_PKEY_VERIFY, &params, option,
			    in + 2 + params.in2_len, in + 2);
	}

	ret = CALL(keyctl, KEYCTL_PKEY_QUERY, h->id, 0, option, &query);
	if (ret)
		return ret;
	params.out_len = query.max_dec_size < RESULT_ROOM ? query.max_dec_size : RESULT_ROOM;
	if (op == ECC_NEON_OP_ENCRYPT)
		command = KEYCTL_PKEY_ENCRYPT;
	if (op == ECC_NEON_OP_SIGN) {
		command = KEYCTL_PKEY_SIGN;
		params.out_len = query.max_sig_size;
	}
	ret = CALL(keyctl, command, &params, option, in, out);
	if (ret < 0 || op != ECC_NEON_OP_PUBLIC_KEY)
		return ret;
	memmove(out, out + skip, ret - skip);
	return ret - skip;
}

static int socket_open(struct handle *h, struct secret *secret)
{
	struct sockaddr_alg address = { .salg_family = AF_ALG };
	size_t len = is_kpp(h) ? secret->len : contain(h, secret);
	const void *key = is_kpp(h) ? secret->body : secret->header;
	int bound = socket(AF_ALG, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);

	if (bound < 0)
		err(2, "AF_ALG");
	snprintf((char *)address.salg_type, sizeof(address.salg_type),
		 is_kpp(h) ? "kpp" : "akcipher");
	name_algorithm((char *)address.salg_name, sizeof(address.salg_name), h, "");
	h->id = CALL(bind, bound, &address, sizeof(address), 0, 0) ?:
		CALL(setsockopt, bound, SOL_ALG, ALG_SET_KEY, key, len) ?:
		CALL(accept4, bound, NULL, NULL, SOCK_CLOEXEC, 0);
	close(bound);
	return h->id < 0 ? h->id : 0;
}

static int socket_run(const struct handle *h, uint32_t op, const uint8_t *in, size_t len,
		      uint8_t *out)
{
	union {
		struct cmsghdr header;
		char room[CMSG_SPACE(sizeof(op))];
	} control = { .header = { CMSG_LEN(sizeof(op)), SOL_ALG, ALG_SET_OP } };
	struct iovec data = { (void *)in, len };
	struct msghdr message = {
		.msg_iov = &data, .msg_iovlen = 1,
		.msg_control = &control, .msg_controllen = sizeof(control),
	};
	int ret;

	memcpy(CMSG_DATA(&control.header), &op, sizeof(op));
	ret = CALL(sendmsg, h->id, &message, 0, 0, 0);
	return ret < 0 ? ret : CALL(read, h->id, out, RESULT_ROOM, 0, 0);
}

int handle_open(struct handle *h, struct secret *secret)
{
	if (h->way == BY_KEYCTL)
		return keyctl_open(h, secret);
	return h->way == BY_SOCKET ? socket_open(h, secret) : device_open(h, secret);
}

int handle_run(const struct handle *h, uint32_t op, const void *in, size_t len, uint8_t *out)
{
	if (h->way == BY_KEYCTL)
		return keyctl_run(h, op, in, len, out);
	return (h->way == BY_SOCKET ? socket_run : device_run)(h, op, in, len, out);
}

void handle_close(const struct handle *h)
{
	if (h->way == BY_KEYCTL)
		syscall(SYS_keyctl, KEYCTL_UNLINK, h->id, KEY_SPEC_PROCESS_KEYRING);
	else
		close(h->id);
}
