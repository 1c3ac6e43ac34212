/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The labelled HKDF of RFC 9180, section 4.  Both steps sleep. */
#ifndef ECC_API_HPKE_KDF_H
#define ECC_API_HPKE_KDF_H

#include "api/keys/type.h"
#include "api/lib/hkdf.h"
#include "include/uapi/ecc_neon.h"

struct ecc_hpke_kdf {
	enum ecc_hash hash;
	u8 suite_id[10];
	unsigned int suite_id_len;
};

static inline enum ecc_hash ecc_hpke_hash(u16 kdf_id)
{
	if (kdf_id == ECC_NEON_KDF_HKDF_SHA256)
		return ECC_SHA256;
	return kdf_id == ECC_NEON_KDF_HKDF_SHA384 ? ECC_SHA384 : ECC_SHA512;
}

/* The KDF inside the DHKEM of @type, which is its default one; and that of a suite. */
struct ecc_hpke_kdf ecc_hpke_kem_kdf(const struct ecc_type *type);
struct ecc_hpke_kdf ecc_hpke_suite_kdf(const struct ecc_type *type, u16 kdf_id, u16 aead_id);

int __must_check ecc_hpke_extract(const struct ecc_hpke_kdf *kdf, u8 *prk, struct ecc_bytes salt,
				  const char *label, struct ecc_bytes ikm);
int __must_check ecc_hpke_expand(const struct ecc_hpke_kdf *kdf, u8 *out, u16 len, const u8 *prk,
				 const char *label, struct ecc_bytes info);

#define ECC_HPKE_EMPTY	((struct ecc_bytes){ "", 0 })

#endif
