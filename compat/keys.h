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

/* It was once a byte, with which we would verify only the start of a long message. */
static_assert(sizeof(ecc_signed_digest_len((struct public_key_signature *)NULL)) >= sizeof(u16));

/*
 * The length of @sig.  Some stable kernels overwrite the one that keyctl was
 * given with the query's max_sig_size, and copy that many bytes.
 */
size_t ecc_signature_len(const struct public_key_signature *sig);

#endif
