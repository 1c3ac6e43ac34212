/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * A strict reader of DER, for one-byte tags.  It needs only compat/base.h, so it
 * also builds in user space.
 */
#ifndef ECC_API_LIB_DER_H
#define ECC_API_LIB_DER_H

#include "compat/base.h"

#define ECC_DER_INTEGER		0x02
#define ECC_DER_BIT_STRING	0x03
#define ECC_DER_OCTET_STRING	0x04
#define ECC_DER_NULL		0x05
#define ECC_DER_OID		0x06
#define ECC_DER_SEQUENCE	0x30
#define ECC_DER_EXPLICIT(n)	(0xa0 | (n))

/* A string of bytes; to the reader, those that are still to be read. */
struct ecc_der {
	const u8 *data;
	size_t len;
};

static inline bool ecc_der_peek(const struct ecc_der *in, u8 tag)
{
	return in->len && in->data[0] == tag;
}

/* For strings that are not secret. */
static inline bool ecc_der_starts_with(struct ecc_der in, struct ecc_der start)
{
	return in.len >= start.len && (!start.len || !memcmp(in.data, start.data, start.len));
}

static inline bool ecc_der_equal(struct ecc_der a, struct ecc_der b)
{
	return a.len == b.len && ecc_der_starts_with(a, b);
}

/*
 * Take the next element off @in, and point @contents (which may be @in) at what
 * it holds.  -EBADMSG, and no change, unless it has @tag and a length under
 * 64 KiB that is in its shortest form and fits in @in.
 */
int __must_check ecc_der_read(struct ecc_der *in, u8 tag, struct ecc_der *contents);

/*
 * The same for an INTEGER that is not secret, which must be in its shortest form
 * and not negative.  @magnitude has no leading zero byte; for zero it is empty.
 */
int __must_check ecc_der_read_uint_var(struct ecc_der *in, struct ecc_der *magnitude);

/* The same for a version, which it returns if that is 0 or 1. */
int ecc_der_read_version(struct ecc_der *in);

/* Whether all of @in is a string of one or more whole @bytes, written as bits. */
bool ecc_der_last_bits(struct ecc_der in, u8 tag, struct ecc_der *bytes);

/* Not strict: as ecc_der_read(), but for any tag and a length of up to two bytes in any form. */
int __must_check ecc_ber_read(struct ecc_der *in, struct ecc_der *contents);

/* Write the tag and length of an element of @len bytes, under 64 KiB; return their size. */
unsigned int ecc_der_put_header(u8 *out, u8 tag, size_t len);

static inline unsigned int ecc_der_header_len(size_t len)
{
	return 2 + (len > 0x7f) + (len > 0xff);
}

#endif
