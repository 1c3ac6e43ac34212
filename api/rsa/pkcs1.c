// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "api/rsa/pkcs1.h"

#define VERSION_MULTI	1	/* the version that has further primes */

static bool open_sequence(struct ecc_der in, struct ecc_der *fields)
{
	return !ecc_der_read(&in, ECC_DER_SEQUENCE, fields) && !in.len;
}

static bool read_public_var(struct ecc_der *in, struct rsa_parts *parts)
{
	struct ecc_der n, e;

	if (ecc_der_read_uint_var(in, &n) || ecc_der_read_uint_var(in, &e))
		return false;
	parts->n = (struct rsa_number){ n.data, n.len };
	parts->e = (struct rsa_number){ e.data, e.len };
	return true;
}

static bool read_secret(struct ecc_der *in, struct rsa_number *number)
{
	struct ecc_der value;

	if (ecc_der_read(in, ECC_DER_INTEGER, &value) || !value.len)
		return false;
	*number = (struct rsa_number){ value.data, value.len };
	return true;
}

int ecc_pkcs1_read_public_var(struct rsa_parts *parts, struct ecc_der in)
{
	return open_sequence(in, &in) && read_public_var(&in, parts) && !in.len ? 0 : -EINVAL;
}

int ecc_pkcs1_read_private(struct rsa_parts *parts, struct ecc_der in)
{
	struct ecc_der others;
	int version;

	if (!open_sequence(in, &in))
		return -EINVAL;
	version = ecc_der_read_version(&in);
	if (version < 0 || !read_public_var(&in, parts) || !read_secret(&in, &parts->d) ||
	    !read_secret(&in, &parts->p) || !read_secret(&in, &parts->q) ||
	    !read_secret(&in, &parts->dp) || !read_secret(&in, &parts->dq) ||
	    !read_secret(&in, &parts->qinv))
		return -EINVAL;
	if (version == VERSION_MULTI)
		return open_sequence(in, &others) && others.len ? -E2BIG : -EINVAL;
	return in.len ? -EINVAL : 0;
}

/* Write an INTEGER, unless @out is NULL.  Returns its length. */
static unsigned int put_integer_var(u8 *out, struct rsa_number a)
{
	unsigned int sign;

	for (; a.len > 1 && !a.data[0]; a.len--)
		a.data++;
	sign = a.data[0] >> 7;
	if (out) {
		out += ecc_der_put_header(out, ECC_DER_INTEGER, sign + a.len);
		*out = 0;
		memcpy(out + sign, a.data, a.len);
	}
	return ecc_der_header_len(sign + a.len) + sign + a.len;
}

unsigned int ecc_pkcs1_put_public_var(u8 *out, struct rsa_number n, struct rsa_number e)
{
	unsigned int len = put_integer_var(NULL, n) + put_integer_var(NULL, e);

	if (out) {
		out += ecc_der_put_header(out, ECC_DER_SEQUENCE, len);
		out += put_integer_var(out, n);
		put_integer_var(out, e);
	}
	return ecc_der_header_len(len) + len;
}
