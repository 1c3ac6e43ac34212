// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <openssl/err.h>
#include <openssl/pem.h>

#include "test/guest/handles/common.h"

OSSL_LIB_CTX *ours, *plain;
const char *label;

void check(bool ok, const char *subject, const char *what)
{
	printf("%sok - %s: %s %s\n", ok ? "" : "not ", label, subject, what);
	if (!ok)
		ERR_print_errors_fp(stdout);
	ERR_clear_error();
}

EVP_PKEY *read_key(OSSL_LIB_CTX *lib, const char *folder, const char *name, const char *end)
{
	char path[256];
	EVP_PKEY *key;
	BIO *in;

	snprintf(path, sizeof(path), "%s/%s.%s", folder, name, end);
	in = BIO_new_file(path, "r");
	key = in ? PEM_read_bio_PrivateKey_ex(in, NULL, NULL, NULL, lib, NULL) : NULL;
	BIO_free(in);
	if (key)
		return key;
	check(false, path, "is read");
	exit(1);
}

EVP_PKEY *read_handle(const char *name)
{
	return read_key(ours, ".", name, "pem");
}

EVP_PKEY *read_original(const char *name)
{
	return read_key(plain, getenv("IN"), name, "key");
}
