/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The standard's names, as p11-kit spells them for C in this style. */
#ifndef ECN_PKCS11_CRYPTOKI_H
#define ECN_PKCS11_CRYPTOKI_H

#define CRYPTOKI_GNU
/* By its whole path, which holds in any sysroot without pkg-config. */
#include <p11-kit-1/p11-kit/pkcs11.h>

/* The header has these only from p11-kit 0.25 on. */
#ifndef CKK_EC_MONTGOMERY
#define CKK_EC_MONTGOMERY		0x41UL
#endif
#ifndef CKM_EC_MONTGOMERY_KEY_PAIR_GEN
#define CKM_EC_MONTGOMERY_KEY_PAIR_GEN	0x1056UL
#endif
#ifndef CKF_EC_F_2M
#define CKF_EC_F_2M			(1UL << 21)
#endif

/* CK_EDDSA_PARAMS, under a name that no version of the header has. */
struct eddsa_params {
	unsigned char prehashes;
	unsigned long context_len;
	unsigned char *context;
};

#endif
