/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Post-quantum keys in files: ML-KEM's PKCS#8 and SubjectPublicKeyInfo, and bare seeds.
 * libcrypto only takes their DER apart, so every release of it gives the same result.
 * @what names the file.
 */
#ifndef ECN_LIB_PQ_FILE_H
#define ECN_LIB_PQ_FILE_H

#include <openssl/x509.h>

#include "tools/lib/base/buffer.h"
#include "tools/lib/key/key.h"

/* Of any parameter set, even one that is then refused. */
bool is_mlkem_algorithm(const struct X509_algor_st *algorithm);
bool is_mlkem_public(const X509_PUBKEY *spki);

/* The coefficients are not checked. */
int mlkem_read_public(struct ecn_key *key, const X509_PUBKEY *spki, const char *what);

/* From two fields of PKCS#8.  The caller wipes @seed, whatever the result. */
int mlkem_read_private(struct ecn_key *key, struct buffer *seed, const X509_ALGOR *algorithm,
		       const ASN1_OCTET_STRING *body, const char *what);

/* With the seed alone, or with the expanded key too.  Encrypted, unless @password is NULL. */
int mlkem_write_private(struct buffer *der, const struct ecn_type *type, const uint8_t *seed, bool both,
			const char *password);

/* A seed of @type, in binary or hex.  The caller wipes it, whatever the result. */
int seed_read(struct buffer *seed, const struct ecn_type *type, const struct buffer *file, const char *what);

#endif
