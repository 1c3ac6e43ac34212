/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * HPKE (RFC 9180) on flat buffers: base mode, single shot, AES-256-GCM, no info
 * and no associated data.  The rules of key.h apply.
 *
 * Both operations sleep, return the length of their output, and let @out overlap
 * @in.  They fail with -EOPNOTSUPP unless ecc_hpke_supported(), with -EINVAL if
 * the key lacks a half that they need, with -EOVERFLOW if @out_len is too small,
 * and with -ENOPKG if a module of the kernel's cannot be loaded.
 */
#ifndef ECC_API_HPKE_H
#define ECC_API_HPKE_H

#include "api/key.h"

#define ECC_HPKE_MAX_MESSAGE	4096
#define ECC_HPKE_TAG_LEN	16

#ifndef ECC_WITHOUT_HPKE
/* Whether @curve has a suite, whatever the kernel's configuration. */
bool ecc_hpke_has_suite(const struct ec_curve *curve);

/* The options that the kernel lacks for the suite of @curve, or NULL. */
const char *ecc_hpke_missing(const struct ec_curve *curve);

/*
 * Needs the public half, and waits for entropy.  -EMSGSIZE past
 * ECC_HPKE_MAX_MESSAGE; -EINVAL for a Montgomery key of small order.
 */
int __must_check ecc_hpke_seal(const struct ecc_key *key, u8 *out, size_t out_len,
			       const u8 *in, size_t in_len);

/* Needs both halves.  -EBADMSG for anything that ecc_hpke_seal() did not make for them. */
int __must_check ecc_hpke_open(const struct ecc_key *key, u8 *out, size_t out_len,
			       const u8 *in, size_t in_len);
#else
static inline bool ecc_hpke_has_suite(const struct ec_curve *curve) { return false; }
static inline const char *ecc_hpke_missing(const struct ec_curve *curve) { return NULL; }

static inline int ecc_hpke_seal(const struct ecc_key *key, u8 *out, size_t out_len, const u8 *in,
				size_t in_len)
{
	return -EOPNOTSUPP;
}

static inline int ecc_hpke_open(const struct ecc_key *key, u8 *out, size_t out_len, const u8 *in,
				size_t in_len)
{
	return -EOPNOTSUPP;
}
#endif

static inline bool ecc_hpke_supported(const struct ec_curve *curve)
{
	return ecc_hpke_has_suite(curve) && !ecc_hpke_missing(curve);
}

/* How much longer a ciphertext is than its message. */
static inline unsigned int ecc_hpke_overhead(const struct ec_curve *curve)
{
	return ecc_point_len(curve) + ECC_HPKE_TAG_LEN;
}

#endif
