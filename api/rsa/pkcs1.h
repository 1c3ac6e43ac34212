/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * RSA's keys in DER (RFC 8017, appendix A.1).  What a reader finds points into its input,
 * and nothing but the encoding has been checked.  This also builds in user space.
 */
#ifndef ECC_API_RSA_PKCS1_H
#define ECC_API_RSA_PKCS1_H

#include "api/lib/der.h"
#include "rsa/rsa.h"

/* The longest RSAPrivateKey in DER, for a modulus of @len bytes.  An INTEGER adds 5 at most. */
#define ECC_PKCS1_PRIVATE_LEN(len)	(4 + 3 + 2 * (len) + RSA_EXPONENT_LEN + 5 * ((len) / 2) + 8 * 5)

/* -EINVAL unless all of @in is an RSAPublicKey.  This sets n and e, with no leading zero. */
int __must_check ecc_pkcs1_read_public_var(struct rsa_parts *parts, struct ecc_der in);

/*
 * Likewise for an RSAPrivateKey; -E2BIG, with @parts set, if it has more than two primes.
 * It steps over the bytes of the secret numbers, and so takes them to have no sign.
 */
int __must_check ecc_pkcs1_read_private(struct rsa_parts *parts, struct ecc_der in);

/* Write an RSAPublicKey, unless @out is NULL.  Returns its length.  Neither number is zero. */
unsigned int ecc_pkcs1_put_public_var(u8 *out, struct rsa_number n, struct rsa_number e);

#endif
