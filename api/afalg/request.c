// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <crypto/if_alg.h>
#include <linux/nospec.h>
#include <linux/poll.h>
#include <net/sock.h>

#include "api/afalg/request.h"
#include "api/hpke/hpke.h"
#include "api/keys/use.h"

#define SIG_PREFIX_LEN		2
#define NO_OP			U32_MAX

/* Up to these lengths, the protocol has a bad input fail as bad, and not as too long. */
#define LEAST_DECRYPT_LIMIT	4257
#define LEAST_VERIFY_LIMIT	219
#define LEAST_PEER_LIMIT	176

/* A socket's own buffer has room to sign or verify this much; more is allocated as it comes. */
#define SHORT_MESSAGE_LEN	512

enum request_state {
	IDLE,		/* a read returns @status */
	WRITING,	/* the buffer has the first @len bytes of @op's input */
	UNREAD,		/* the buffer has a result of @len bytes */
};

/* Guarded by the socket's lock. */
struct ecc_request {
	struct ecc_key *key;
	u8 use;
	enum request_state state;
	int status;
	u32 op;
	size_t len;
	size_t size, own_size;
	u8 *buf;	/* @size bytes: @own, but during a long request */
	u8 own[];
};

/* Sockets have a type's first scheme. */
static struct ecc_signing signing_of(const struct ecc_type *type)
{
	return (struct ecc_signing){ .scheme = type->signer->schemes };
}

static enum ecc_hpke_form hpke_form(u32 op)
{
	return op == ECC_NEON_OP_SEAL || op == ECC_NEON_OP_OPEN ? ECC_HPKE_REQUEST : ECC_HPKE_PLAIN;
}

/*
 * The most input that any operation of @use takes, HPKE's requests apart.  No result is
 * longer but a public key.
 */
static unsigned int use_limit(const struct ecc_type *type, u8 use)
{
	const struct ecc_signer *signer = type->signer;

	if (use == ECC_NEON_USE_DECRYPT)
		return max_t(unsigned int, LEAST_DECRYPT_LIMIT,
			     ecc_hpke_max_len(type, ECC_HPKE_PLAIN));
	if (use == ECC_NEON_USE_SIGN)
		return max_t(unsigned int, LEAST_VERIFY_LIMIT, SIG_PREFIX_LEN +
			     signer->max_len(type, signer->schemes) + signer->schemes->max_len);
	return max_t(unsigned int, LEAST_PEER_LIMIT, ecc_use_derive_len(type));
}

/* The most input that @op takes, or -EOPNOTSUPP if the algorithm has no such operation. */
static int input_limit(const struct ecc_request *req, u32 op)
{
	static const u8 uses[] = {
		[ECC_NEON_OP_DECRYPT]		= ECC_NEON_USE_DECRYPT,
		[ECC_NEON_OP_ENCRYPT]		= ECC_NEON_USE_DECRYPT,
		[ECC_NEON_OP_SIGN]		= ECC_NEON_USE_SIGN,
		[ECC_NEON_OP_VERIFY]		= ECC_NEON_USE_SIGN,
		[ECC_NEON_OP_SHARED_SECRET]	= ECC_NEON_USE_DERIVE,
		[ECC_NEON_OP_SEAL]		= ECC_NEON_USE_DECRYPT,
		[ECC_NEON_OP_OPEN]		= ECC_NEON_USE_DECRYPT,
	};
	const struct ecc_type *type = req->key->type;

	if (op == ECC_NEON_OP_PUBLIC_KEY)
		return 0;
	if (op >= ARRAY_SIZE(uses) || uses[array_index_nospec(op, ARRAY_SIZE(uses))] != req->use)
		return -EOPNOTSUPP;
	if (hpke_form(op) == ECC_HPKE_REQUEST)
		return ecc_hpke_max_len(type, ECC_HPKE_REQUEST);
	if (op == ECC_NEON_OP_ENCRYPT)
		return ECC_NEON_MAX_MESSAGE_LEN;
	return op == ECC_NEON_OP_SIGN ? type->signer->schemes->max_len : use_limit(type, req->use);
}

static int sign(struct ecc_request *req, const struct ecc_handle *handle, struct ecc_der in)
{
	const struct ecc_signing how = signing_of(req->key->type);

	return ecc_use_sign(handle, &how, req->buf, req->size, in);
}

static int verify(const struct ecc_request *req)
{
	const struct ecc_signing how = signing_of(req->key->type);
	struct ecc_der sig = { req->buf + SIG_PREFIX_LEN }, in;

	if (req->len < SIG_PREFIX_LEN)
		return -EINVAL;
	sig.len = req->buf[0] << 8 | req->buf[1];
	if (sig.len > req->len - SIG_PREFIX_LEN)
		return -EINVAL;
	in = (struct ecc_der){ sig.data + sig.len, req->len - SIG_PREFIX_LEN - sig.len };
	return ecc_use_verify_var(req->key, &how, sig, in);
}

static int public_key(struct ecc_request *req)
{
	const struct ecc_type *type = req->key->type;
	int err;

	/*
	 * ALG_SET_KEY_BY_KEY_SERIAL can set a payload that its caller may not read,
	 * and of a public one this would give back a copy.
	 */
	if (req->key->use == ECC_NEON_USE_NONE)
		return -EPERM;
	err = type->ops->export_public(req->key, req->buf, NULL);
	if (err)
		return err;
	memmove(req->buf, req->buf + type->marker.len, ecc_bare_len(type));
	return ecc_bare_len(type);
}

/* Replace the input with the result, and return its length. */
static int run(struct ecc_request *req)
{
	const struct ecc_handle handle = { .key = req->key };
	const struct ecc_der in = { req->buf, req->len };

	switch (req->op) {
	case ECC_NEON_OP_DECRYPT:
	case ECC_NEON_OP_OPEN:
		return ecc_use_decrypt(&handle, hpke_form(req->op), req->buf, req->size, in);
	case ECC_NEON_OP_ENCRYPT:
	case ECC_NEON_OP_SEAL:
		return ecc_use_encrypt(req->key, hpke_form(req->op), req->buf, req->size, in);
	case ECC_NEON_OP_SIGN:
		return sign(req, &handle, in);
	case ECC_NEON_OP_VERIFY:
		return verify(req);
	case ECC_NEON_OP_PUBLIC_KEY:
		return public_key(req);
	default:
		return ecc_use_derive(&handle, req->buf, req->size, in);
	}
}

static void finish(struct ecc_request *req, int status)
{
	if (req->buf != req->own)
		kvfree_sensitive(req->buf, req->size);
	memzero_explicit(req->own, req->own_size);
	req->buf = req->own;
	req->size = req->own_size;
	req->len = 0;
	req->status = status;
	req->state = IDLE;
}

/* Leaves @op alone if the message names none. */
static int read_op(struct msghdr *msg, u32 *op)
{
	struct cmsghdr *cmsg;

	for_each_cmsghdr(cmsg, msg) {
		if (!CMSG_OK(msg, cmsg))
			return -EINVAL;
		if (cmsg->cmsg_level != SOL_ALG)
			continue;
		if (cmsg->cmsg_type != ALG_SET_OP || cmsg->cmsg_len < CMSG_LEN(sizeof(*op)))
			return -EINVAL;
		memcpy(op, CMSG_DATA(cmsg), sizeof(*op));
	}
	return 0;
}

/* Leave the socket's own buffer for a larger one.  No request does so twice. */
static int grow(struct ecc_request *req, size_t size)
{
	u8 *buf = kvmalloc(size, GFP_KERNEL_ACCOUNT);

	if (!buf)
		return -ENOMEM;
	req->buf = memcpy(buf, req->own, req->len);
	req->size = size;
	return 0;
}

static int append(struct ecc_request *req, struct msghdr *msg, size_t len)
{
	u32 op = req->state == WRITING ? req->op : NO_OP;
	int limit, err;

	err = read_op(msg, &op);
	if (err)
		return err;
	if (op == NO_OP || (req->state == WRITING && op != req->op))
		return -EINVAL;
	limit = input_limit(req, op);
	if (limit < 0)
		return limit;
	if (len > limit - req->len)
		return -EMSGSIZE;
	/* A short request of HPKE's may have a long result. */
	if (hpke_form(op) == ECC_HPKE_REQUEST && req->size < limit)
		err = grow(req, limit);
	else if (len > req->size - req->len)
		err = grow(req, msg->msg_flags & MSG_MORE ? limit : req->len + len);
	err = err ?: memcpy_from_msg(req->buf + req->len, msg, len);
	if (err)
		return err;

	req->op = op;
	req->len += len;
	req->state = WRITING;
	return 0;
}

/*
 * The operation runs here and not in the read, which for a verification would be
 * empty: the C library and Python answer an empty read without asking us.
 */
static int write_request(struct ecc_request *req, struct msghdr *msg, size_t len)
{
	int ret;

	if (req->state == UNREAD)
		return -EBUSY;
	ret = append(req, msg, len);
	if (!ret && msg->msg_flags & MSG_MORE)
		return 0;

	ret = ret ?: run(req);
	if (ret <= 0) {
		finish(req, ret);
		return ret;
	}
	req->len = ret;
	req->state = UNREAD;
	return 0;
}

static int read_result(struct ecc_request *req, struct msghdr *msg, size_t room, int flags)
{
	int len = req->len, err;

	if (req->state != UNREAD)
		return req->state == IDLE ? req->status : -EINVAL;
	/* Part of a secret would pass for a secret. */
	if (room < len)
		return -EOVERFLOW;
	err = memcpy_to_msg(msg, req->buf, len);
	if (err)
		return err;
	if (!(flags & MSG_PEEK))
		finish(req, 0);
	return len;
}

static int request_sendmsg(struct socket *sock, struct msghdr *msg, size_t len)
{
	struct sock *sk = sock->sk;
	int err;

	lock_sock(sk);
	err = write_request(alg_sk(sk)->private, msg, len);
	release_sock(sk);
	return err ?: len;
}

static int request_recvmsg(struct socket *sock, struct msghdr *msg, size_t room, int flags)
{
	struct sock *sk = sock->sk;
	int ret;

	if (flags & (MSG_OOB | MSG_ERRQUEUE))
		return -EOPNOTSUPP;
	lock_sock(sk);
	ret = read_result(alg_sk(sk)->private, msg, room, flags);
	release_sock(sk);
	return ret;
}

/* Nothing blocks.  Without this, a caller that polls first, to keep a timeout, would wait. */
static __poll_t request_poll(struct file *file, struct socket *sock, poll_table *wait)
{
	return EPOLLIN | EPOLLRDNORM | EPOLLOUT | EPOLLWRNORM;
}

struct proto_ops ecc_request_ops = {
	.family		= PF_ALG,
	.release	= af_alg_release,
	.sendmsg	= request_sendmsg,
	.recvmsg	= request_recvmsg,
	.poll		= request_poll,

	.accept		= sock_no_accept,
	.bind		= sock_no_bind,
	.connect	= sock_no_connect,
	.getname	= sock_no_getname,
	.ioctl		= sock_no_ioctl,
	.listen		= sock_no_listen,
	.mmap		= sock_no_mmap,
	.shutdown	= sock_no_shutdown,
	.socketpair	= sock_no_socketpair,
};

static void request_destruct(struct sock *sk)
{
	struct ecc_request *req = alg_sk(sk)->private;

	finish(req, 0);
	kfree(req);
	af_alg_release_parent(sk);
}

int ecc_request_attach(struct sock *sk, struct ecc_key *key, u8 use)
{
	unsigned int size = use_limit(key->type, use);
	struct ecc_request *req;

	if (use == ECC_NEON_USE_SIGN && key->type->signer->schemes->max_len > SHORT_MESSAGE_LEN)
		size -= key->type->signer->schemes->max_len - SHORT_MESSAGE_LEN;
	size = max(size, key->type->public_len);
	req = kzalloc(struct_size(req, own, size), GFP_KERNEL_ACCOUNT);
	if (!req)
		return -ENOMEM;
	req->key = key;
	req->use = use;
	req->buf = req->own;
	req->own_size = size;
	/* Zero would read as a verification that succeeded. */
	finish(req, -EINVAL);

	alg_sk(sk)->private = req;
	sk->sk_destruct = request_destruct;
	return 0;
}
