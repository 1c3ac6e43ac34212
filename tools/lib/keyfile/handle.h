/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * A handle names a kernel key and stands in for its private key file. It is a
 * stored format: a PKCS#8 PrivateKeyInfo (PEM label "PRIVATE KEY") with the
 * algorithm of the public half, whose privateKey octets are
 *
 *	Handle ::= SEQUENCE {
 *		magic		UTF8String ("ecc-neon handle"),
 *		version		INTEGER (1),
 *		name		OCTET STRING,	-- the key's description
 *		point		OCTET STRING	-- SEC1, compressed or not; or as in RFC 8410
 *	}
 *
 * For RSA the algorithm is rsaEncryption, and the point is n and e as in types.h.
 *
 * Later versions keep the first two fields. An EC or RSA private key starts with
 * an INTEGER and an X25519 or Ed25519 key is no SEQUENCE, so no other reader mistakes
 * a handle for a secret. The key's use is not recorded: the kernel knows it.
 */
#ifndef ECN_LIB_HANDLE_H
#define ECN_LIB_HANDLE_H

#include <openssl/bio.h>
#include <stddef.h>

#include "tools/lib/base/buffer.h"
#include "tools/lib/keyring/reference.h"

#define HANDLE_MAX_NAME		ECN_MAX_NAME_LEN
#define HANDLE_MAX_POINT	(ECN_MAX_RSA_LEN + ECN_RSA_EXPONENT_LEN)
#define HANDLE_MAX_DER		4096	/* of any version */

struct handle {
	int curve;			/* OpenSSL's NID, or NID_rsaEncryption */
	char name[HANDLE_MAX_NAME + 1];
	/* In the certificate's form, on which strongSwan's key id depends. */
	unsigned char point[HANDLE_MAX_POINT];
	size_t point_len;
};

enum handle_status {
	HANDLE_OK,
	HANDLE_FOREIGN,		/* the input is something else */
	HANDLE_DAMAGED,
	HANDLE_TOO_NEW,
};

/* A phrase that gives the cause, and the remedy where there is one. */
const char *handle_strerror(enum handle_status status);

/* The handle of @key, which is called @name.  @chain is its certificates, or empty. */
int handle_make(struct handle *handle, const char *name, const struct ecn_key *key,
		const struct buffer *chain);

/* NULL if the module has no such type. */
const struct ecn_type *handle_type(const struct handle *handle);

/* Returns the length of *@der, for OPENSSL_free(), or 0 if @handle is not valid. */
size_t handle_encode(unsigned char **der, const struct handle *handle);
enum handle_status handle_decode(struct handle *handle, const unsigned char *der, size_t len);

/* The same in PEM. Writing returns 1 or 0; reading skips other PEM blocks. */
int handle_write_pem(BIO *out, const struct handle *handle);
enum handle_status handle_read_pem(struct handle *handle, BIO *in);

/* Find the handle's key, as key_ref_find() does. */
int handle_locate(struct key_ref *ref, const struct handle *handle);

#endif
