/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Private keys in PKCS#8 and PKCS#12.  A function that returns 0 may leave @key empty:
 * the object is damaged or the password wrong, and libcrypto's error queue says more.
 */
#ifndef ECN_LIB_PKCS8_H
#define ECN_LIB_PKCS8_H

#include <openssl/pkcs12.h>

#include "tools/lib/base/buffer.h"
#include "tools/lib/key/key.h"

/* libcrypto's key; or else one of ML-KEM, which is a seed and its public half.  All zero is empty. */
struct private_key {
	EVP_PKEY *pkey;
	struct buffer seed;
	struct ecn_key public;
};

static inline bool private_key_found(const struct private_key *key)
{
	return key->pkey || key->seed.data;
}

/* Empty it.  Each function below wants an empty one, and may fill it even as it fails. */
void private_key_wipe(struct private_key *key);

/* Either version of PKCS#8, or an algorithm's own form.  @what names the file. */
int pkcs8_read(struct private_key *key, const struct buffer *der, const char *what);

int pkcs8_unlock(struct private_key *key, const X509_SIG *locked, const char *password, const char *what);

/* Adds to @certs those that @password opens.  Fails if it opens all, and there is no key. */
int pkcs12_unlock(struct private_key *key, struct stack_st_X509 *certs, const PKCS12 *bundle,
		  const char *password, const char *what);

int halves_differ(const char *what);

#endif
