/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* How this kernel hands a key the signature that it is to check. */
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

/*
 * Whether @sig may have stray bytes after it.  Some stable kernels overwrite the
 * length that keyctl was given with the query's max_sig_size, and copy that much.
 * Only keyctl names no algorithm.
 */
#ifdef ECC_HAVE_PADDED_VERIFY
#define ecc_signature_is_padded(sig)	(!(sig)->pkey_algo)
#else
#define ecc_signature_is_padded(sig)	false
#endif

#endif
