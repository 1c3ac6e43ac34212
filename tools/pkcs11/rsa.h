/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* RSA's parameters, inputs and public keys, from the standard's forms to the library's. */
#ifndef ECN_PKCS11_RSA_H
#define ECN_PKCS11_RSA_H

#include "tools/lib/key/key.h"
#include "tools/pkcs11/mechanism.h"

struct rsa_scheme {
	enum ecn_padding padding;
	int hash;		/* a NID; NID_undef until CKM_RSA_PKCS has its input */
};

/* These two take the @parameter that mechanism_choose() has passed. */
ck_rv_t rsa_choose_scheme(struct rsa_scheme *scheme, const struct mechanism *mechanism,
			  const void *parameter, bool is_signing);
ck_rv_t rsa_choose_oaep(int *hash, const void *parameter);

/* For a mechanism that does not hash: narrow @input to the digest.  Call it UNLOCKED(). */
ck_rv_t rsa_take_digest(struct bytes *input, struct rsa_scheme *scheme);

/* Log what such a mechanism takes, and return @rv. */
ck_rv_t rsa_refuse_input(const struct rsa_scheme *scheme, ck_rv_t rv);

/* From CKA_MODULUS and CKA_PUBLIC_EXPONENT.  Call it UNLOCKED(). */
ck_rv_t rsa_from_template(struct ecn_key *key, const struct template *template);

#endif
