/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* What the parts of handle-test share. */
#ifndef ECC_TEST_HANDLES_COMMON_H
#define ECC_TEST_HANDLES_COMMON_H

#include <openssl/evp.h>
#include <stdbool.h>

#define COUNT(array)	(sizeof(array) / sizeof((array)[0]))

struct bytes {
	unsigned char data[256];
	size_t len;
};

/* OpenSSL with the provider, and without. */
extern OSSL_LIB_CTX *ours, *plain;
extern const char *label;

/* Print a result, and empty the queue of errors. */
void check(bool ok, const char *subject, const char *what);

/* These end the program if they fail. */
EVP_PKEY *read_key(OSSL_LIB_CTX *lib, const char *folder, const char *name, const char *end);
EVP_PKEY *read_handle(const char *name);
EVP_PKEY *read_original(const char *name);

/* @properties is what finds the provider's algorithms by name. */
void test_ed25519(const char *properties);

#endif
