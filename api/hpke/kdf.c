// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "api/hpke/kdf.h"

static const char version_label[] = "HPKE-v1";

struct ecc_hpke_kdf ecc_hpke_kem_kdf(const struct ecc_type *type)
{
	return (struct ecc_hpke_kdf){
		.hash = ecc_hpke_hash(type->kdf_id),
		.suite_id = { 'K', 'E', 'M', type->kem_id >> 8, type->kem_id & 0xff },
		.suite_id_len = 5,
	};
}

struct ecc_hpke_kdf ecc_hpke_suite_kdf(const struct ecc_type *type, u16 kdf_id, u16 aead_id)
{
	return (struct ecc_hpke_kdf){
		.hash = ecc_hpke_hash(kdf_id),
		.suite_id = { 'H', 'P', 'K', 'E', type->kem_id >> 8, type->kem_id & 0xff,
			      kdf_id >> 8, kdf_id & 0xff, aead_id >> 8, aead_id & 0xff },
		.suite_id_len = 10,
	};
}

int ecc_hpke_extract(const struct ecc_hpke_kdf *kdf, u8 *prk, struct ecc_bytes salt,
		     const char *label, struct ecc_bytes ikm)
{
	const struct ecc_bytes parts[] = {
		{ version_label, strlen(version_label) },
		{ kdf->suite_id, kdf->suite_id_len },
		{ label, strlen(label) },
		ikm,
	};

	return ecc_hkdf_extract(kdf->hash, prk, salt.data, salt.len, parts,
				ARRAY_SIZE(parts) - !ikm.len);
}

int ecc_hpke_expand(const struct ecc_hpke_kdf *kdf, u8 *out, u16 len, const u8 *prk,
		    const char *label, struct ecc_bytes info)
{
	const __be16 len_be = cpu_to_be16(len);
	const struct ecc_bytes parts[] = {
		{ &len_be, sizeof(len_be) },
		{ version_label, strlen(version_label) },
		{ kdf->suite_id, kdf->suite_id_len },
		{ label, strlen(label) },
		info,
	};

	return ecc_hkdf_expand(kdf->hash, out, len, prk, parts, ARRAY_SIZE(parts));
}
