/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Where this kernel keeps the digest that a signature is checked against. */
#ifndef ECC_COMPAT_KEYS_H
#define ECC_COMPAT_KEYS_H

#include <crypto/public_key.h>

#ifdef ECC_HAVE_SIGNED_MESSAGE
#define ecc_signed_digest(sig)		((sig)->m)
#define ecc_signed_digest_len(sig)	((sig)->m_size)
#else
#define ecc_signed_digest(sig)		((sig)->digest)
#define ecc_signed_digest_len(sig)	((sig)->digest_size)
#endif

#endif
