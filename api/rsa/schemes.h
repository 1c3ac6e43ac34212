/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * What RSA keys do: RSASSA-PKCS1-v1_5, RSASSA-PSS and RSAES-OAEP.  There is no raw private
 * operation and no v1.5 decryption, since whoever may call either can sign or decrypt anything.
 */
#ifndef ECC_API_RSA_SCHEMES_H
#define ECC_API_RSA_SCHEMES_H

#include "api/keys/type.h"

extern const struct ecc_signer ecc_rsa_signer;
extern const struct ecc_cipher ecc_rsa_cipher;

#endif
