/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* One DER object to a key, by way of its password if it has one. */
#ifndef ECN_LIB_DECODE_H
#define ECN_LIB_DECODE_H

#include <openssl/x509.h>

#include "tools/lib/keyfile/armour.h"
#include "tools/lib/keyfile/pkcs8.h"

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

/* The first line of @text as its author meant it.  It lies in @copy, which the caller wipes.  Or NULL. */
const char *password_line(struct buffer *copy, const struct buffer *text);

/* Whether @block is, or is meant to be, a private key in some form. */
bool block_is_private(const struct block *block);

/* The caller wipes @key, whatever the result.  A bundle's certificates are added to @certs. */
int decode_private(struct private_key *key, struct stack_st_X509 *certs, const struct block *block,
		   const char *what, const struct password_source *source);

/* libcrypto's key, or else one of ML-KEM; and the certificate that it came from, or NULL. */
struct public_key {
	EVP_PKEY *pkey;
	X509_PUBKEY *mlkem;
	X509 *cert;
};

/*
 * The key of a certificate, a request, a SubjectPublicKeyInfo or an RSAPublicKey; false
 * for anything else.  The caller frees @key, whatever the result.
 */
bool decode_public(struct public_key *key, const struct block *block);
bool public_key_same(const struct public_key *a, const struct public_key *b);
void public_key_free(struct public_key *key);

#endif
