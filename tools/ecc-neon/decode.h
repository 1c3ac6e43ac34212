/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* One DER object to libcrypto's key, by way of its password if it has one. */
#ifndef ECN_CLI_DECODE_H
#define ECN_CLI_DECODE_H

#include <openssl/x509.h>
#include <stdbool.h>

#include "tools/ecc-neon/armour.h"
#include "tools/ecc-neon/password.h"

/* Whether @block is, or is meant to be, a private key in some form. */
bool block_is_private(const struct block *block);

/* @what names the file. */
int decode_private(EVP_PKEY **key, const struct block *block, const char *what,
		   const struct password_source *source);

/*
 * The key of a certificate, a request or a SubjectPublicKeyInfo; NULL for anything
 * else.  *@cert is the certificate or NULL.  The caller frees both.
 */
EVP_PKEY *decode_public(const struct block *block, X509 **cert);

#endif
