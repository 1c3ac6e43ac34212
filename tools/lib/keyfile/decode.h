/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* One DER object to libcrypto's key, by way of its password if it has one. */
#ifndef ECN_LIB_DECODE_H
#define ECN_LIB_DECODE_H

#include <openssl/x509.h>

#include "tools/lib/keyfile/armour.h"

/**
 * struct password_source - called only if a password is needed
 * @read: gives text whose first line is the password of the file @what
 * @file: for @read
 * @fd: for @read
 */
struct password_source {
	int (*read)(struct buffer *text, const struct password_source *source, const char *what);
	const char *file;
	const char *fd;
};

/* Whether @block is, or is meant to be, a private key in some form. */
bool block_is_private(const struct block *block);

/* The caller frees *@key, whatever the result.  A bundle's certificates are added to @certs. */
int decode_private(EVP_PKEY **key, struct stack_st_X509 *certs, const struct block *block,
		   const char *what, const struct password_source *source);

/*
 * The key of a certificate, a request, a SubjectPublicKeyInfo or an RSAPublicKey; NULL
 * for anything else.  *@cert is the certificate or NULL.  The caller frees both.
 */
EVP_PKEY *decode_public(const struct block *block, X509 **cert);

#endif
