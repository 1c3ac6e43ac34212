/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The mechanisms, and the curves as the standard names them.  None of this needs the lock. */
#ifndef ECN_PKCS11_MECHANISM_H
#define ECN_PKCS11_MECHANISM_H

#include <openssl/evp.h>

#include "tools/lib/key/types.h"
#include "tools/pkcs11/attributes.h"

#define MAX_MECHANISMS	32

struct mechanism {
	ck_mechanism_type_t type;
	ck_flags_t abilities;
	const EVP_MD *(*hash)(void);
	ck_key_type_t key_type;		/* a derivation has none */
	size_t parameter_len;
};

/* Find the one that a caller chose for @ability, and check its parameter's form. */
ck_rv_t mechanism_choose(const struct mechanism **mechanism, const struct ck_mechanism *chosen,
			 ck_flags_t ability);

bool mechanism_suits(const struct mechanism *mechanism, const struct ecn_type *type);

/* Those that suit @type, and have any of @abilities.  Returns how many. */
size_t mechanisms_for(ck_mechanism_type_t out[MAX_MECHANISMS], const struct ecn_type *type,
		      ck_flags_t abilities);

ck_rv_t mechanism_list(ck_mechanism_type_t *out, unsigned long *count);
ck_rv_t mechanism_info(ck_mechanism_type_t type, struct ck_mechanism_info *info);

ck_key_type_t key_type_of(const struct ecn_type *type);

/* From the CKA_EC_PARAMS of @template. */
ck_rv_t curve_from_template(const struct ecn_type **type, const struct template *template);

/* A point as in types.h or compressed, and bare or in an OCTET STRING. */
bool point_decode(uint8_t point[ECN_MAX_POINT_LEN], const struct ecn_type *type,
		  const unsigned char *data, size_t len);

#endif
