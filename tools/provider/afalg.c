// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <errno.h>
#include <linux/if_alg.h>
#include <openssl/crypto.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "tools/lib/key/key.h"
#include "tools/lib/key/module.h"
#include "tools/provider/afalg.h"

/* Binding to a type that is not there makes the kernel run modprobe, which is slow. */
#define RETRY_SECONDS	5

struct request {
	const char *type;
	const char *prefix;
	const struct ecn_type *curve;
	struct iovec key;
	uint32_t operation;
	struct iovec in[3];
	struct iovec out;
};

struct container {
	struct ecc_neon_key_header header;
	uint8_t body[ECN_MAX_POINT_LEN];
};

static struct iovec bytes(const void *data, size_t len)
{
	return (struct iovec){ (void *)data, len };
}

static long seconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec;
}

/* Returns a bound socket, or a negative errno. */
static int bind_socket(const char *type, const char *prefix, const char *curve)
{
	struct sockaddr_alg address = { .salg_family = AF_ALG };
	int fd, err;

	snprintf((char *)address.salg_type, sizeof(address.salg_type), "%s", type);
	snprintf((char *)address.salg_name, sizeof(address.salg_name), "%s%s", prefix, curve);

	fd = socket(AF_ALG, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
	if (fd < 0)
		return -errno;
	if (!bind(fd, (struct sockaddr *)&address, sizeof(address)))
		return fd;
	err = -errno;
	close(fd);
	return err;
}

/* A curve that was left out of the module is ENOENT too; every build has this one. */
static bool module_answers(void)
{
	int fd = bind_socket("kpp", "ecdh-", "nist-p256");

	if (fd >= 0)
		close(fd);
	return fd >= 0;
}

/* Returns a socket that is ready for the request, or a negative errno. */
static int open_socket(const struct request *request)
{
	int parent = bind_socket(request->type, request->prefix, request->curve->name), fd = -1;

	if (parent < 0)
		return parent;
	if (!setsockopt(parent, SOL_ALG, ALG_SET_KEY, request->key.iov_base, request->key.iov_len))
		fd = accept4(parent, NULL, NULL, SOCK_CLOEXEC);
	if (fd < 0)
		fd = -errno;
	close(parent);
	return fd;
}

static int exchange(int fd, struct request *request)
{
	union {
		struct cmsghdr header;
		char space[CMSG_SPACE(sizeof(request->operation))];
	} control = { .space = {} };
	struct msghdr message = {
		.msg_iov = request->in,
		.msg_iovlen = sizeof(request->in) / sizeof(request->in[0]),
		.msg_control = &control,
		.msg_controllen = sizeof(control.space),
	};
	ssize_t len;

	control.header.cmsg_level = SOL_ALG;
	control.header.cmsg_type = ALG_SET_OP;
	control.header.cmsg_len = CMSG_LEN(sizeof(request->operation));
	memcpy(CMSG_DATA(&control.header), &request->operation, sizeof(request->operation));

	if (sendmsg(fd, &message, 0) < 0)
		return -errno;
	if (!request->out.iov_len)
		return 0;
	len = read(fd, request->out.iov_base, request->out.iov_len);
	if (len < 0)
		return -errno;
	return (size_t)len == request->out.iov_len ? 0 : -EPROTO;
}

/* The module asks for a capability at bind(), so a refusal before that is not its own. */
static bool may_make_socket(void)
{
	int fd = socket(AF_ALG, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);

	if (fd >= 0)
		close(fd);
	return fd >= 0;
}

/* Fall back, for the cause of @err from open_socket(). */
static int no_socket(struct provider *prov, const struct ecn_type *curve, int err)
{
	if (err == -ENOENT && module_answers())
		return report_fallback(prov, FALLBACK_CURVE, curve->name);
	if (err == -ENOENT || err == -EAFNOSUPPORT) {
		prov->afalg_retry_at = seconds() + RETRY_SECONDS;
		return report_fallback(prov, err == -EAFNOSUPPORT && sockets_loaded() ?
				       FALLBACK_NO_FAMILY : FALLBACK_NO_MODULE, curve->name);
	}
	if (err == -EPERM && may_make_socket())
		return report_fallback(prov, FALLBACK_NO_PRIVILEGE, strerror(-err));
	return report_fallback(prov, err == -EPERM || err == -EACCES || err == -ENOSYS ?
			       FALLBACK_SANDBOX : FALLBACK_SOCKET, strerror(-err));
}

static bool is_eddsa(const struct ecn_type *curve)
{
	return curve->family == ECN_EDWARDS;
}

static int no_eddsa_socket(struct provider *prov, int err)
{
	if (err == -ENOENT || err == -EAFNOSUPPORT)
		prov->eddsa_retry_at = seconds() + RETRY_SECONDS;
	return FALL_BACK;
}

static bool is_worth_trying(struct provider *prov, const struct ecn_type *curve)
{
	if (prov->handles_only)
		return false;
	if (is_eddsa(curve))
		return seconds() >= prov->eddsa_retry_at;
	return prov->fallback_is_error || seconds() >= prov->afalg_retry_at;
}

/* Only a failure to set up falls back.  The module's verdict on the input is final. */
static int run(struct provider *prov, struct request *request)
{
	int fd, err;

	if (!is_worth_trying(prov, request->curve))
		return FALL_BACK;

	fd = open_socket(request);
	if (fd < 0)
		return is_eddsa(request->curve) ? no_eddsa_socket(prov, fd) :
						  no_socket(prov, request->curve, fd);

	err = exchange(fd, request);
	close(fd);
	if (err && err != -EKEYREJECTED && err != -EBADMSG)
		report_error(prov, REASON_KERNEL, "%s%s: %s", request->prefix, request->curve->name,
			     strerror(-err));
	return !err;
}

static struct request kpp_request(const struct ecn_type *curve, const uint8_t *scalar,
				  uint32_t operation)
{
	return (struct request){
		.type = "kpp",
		.prefix = curve->family == ECN_MONTGOMERY ? "" : "ecdh-",
		.curve = curve,
		.key = bytes(scalar, ecn_field_len(curve)),
		.operation = operation,
	};
}

/* Fills in @key, of @kind, and refers to it. */
static struct request signature_request(struct container *key, const struct ecn_type *curve,
					int kind, struct iovec body, uint32_t operation)
{
	key->header = ecn_header(kind, curve, ECN_USE_PUBLIC);
	memcpy(key->body, body.iov_base, body.iov_len);
	return (struct request){
		.type = "akcipher",
		.prefix = is_eddsa(curve) ? "" : "ecdsa-",
		.curve = curve,
		.key = bytes(key, sizeof(key->header) + body.iov_len),
		.operation = operation,
	};
}

int afalg_public_key(struct provider *prov, const struct ecn_type *curve, uint8_t *point,
		     const uint8_t *scalar)
{
	size_t len = ecn_point_len(curve);
	struct request request;
	struct container key;
	int ret;

	if (is_eddsa(curve))
		request = signature_request(&key, curve, ECC_NEON_KIND_PRIVATE,
					    bytes(scalar, ecn_field_len(curve)),
					    ECC_NEON_OP_PUBLIC_KEY);
	else
		request = kpp_request(curve, scalar, ECC_NEON_OP_PUBLIC_KEY);
	if (ecn_is_sec1(curve)) {
		*point++ = 0x04;
		len--;
	}
	request.out = bytes(point, len);
	ret = run(prov, &request);
	OPENSSL_cleanse(&key, sizeof(key));
	return ret;
}

int afalg_shared_secret(struct provider *prov, const struct ecn_type *curve, uint8_t *secret,
			const uint8_t *scalar, const uint8_t *peer)
{
	struct request request = kpp_request(curve, scalar, ECC_NEON_OP_SHARED_SECRET);

	request.in[0] = bytes(peer, ecn_point_len(curve));
	request.out = bytes(secret, ecn_field_len(curve));
	return run(prov, &request);
}

int afalg_verify(struct provider *prov, const struct ecn_type *curve, const uint8_t *point,
		 const uint8_t *sig, size_t sig_len, const uint8_t *data, size_t len)
{
	const uint8_t prefix[] = { sig_len >> 8, sig_len };
	struct request request;
	struct container key;

	if (is_eddsa(curve) ? sig_len != 2 * ecn_order_len(curve) : sig_len > ECN_MAX_SIG_LEN)
		return 0;
	request = signature_request(&key, curve, ECC_NEON_KIND_PUBLIC,
				    bytes(point, ecn_point_len(curve)), ECC_NEON_OP_VERIFY);
	request.in[0] = bytes(prefix, sizeof(prefix));
	request.in[1] = bytes(sig, sig_len);
	request.in[2] = bytes(data, len);
	return run(prov, &request);
}
