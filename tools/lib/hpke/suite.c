// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <ctype.h>

#include "tools/lib/hpke/suite.h"

static const struct hpke_kdf kdfs[] = {
	{ ECC_NEON_KDF_HKDF_SHA256, "hkdf-sha256", "SHA256", 32 },
	{ ECC_NEON_KDF_HKDF_SHA384, "hkdf-sha384", "SHA384", 48 },
	{ ECC_NEON_KDF_HKDF_SHA512, "hkdf-sha512", "SHA512", 64 },
};

static const struct hpke_aead aeads[] = {
	{ ECC_NEON_AEAD_AES_128_GCM, "aes-128-gcm", EVP_aes_128_gcm },
	{ ECC_NEON_AEAD_AES_256_GCM, "aes-256-gcm", EVP_aes_256_gcm },
	{ ECC_NEON_AEAD_CHACHA20_POLY1305, "chacha20-poly1305", EVP_chacha20_poly1305 },
	{ ECC_NEON_AEAD_EXPORT_ONLY, "export-only", NULL },
};

static bool same_name(const char *a, const char *b)
{
	do {
		a += strspn(a, "-_");
		b += strspn(b, "-_");
		if (tolower((unsigned char)*a) != tolower((unsigned char)*b++))
			return false;
	} while (*a++);
	return true;
}

const struct hpke_kdf *hpke_kdf_find(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(kdfs); i++)
		if (same_name(kdfs[i].name, name) || same_name(kdfs[i].digest, name))
			return &kdfs[i];
	return NULL;
}

const struct hpke_kdf *hpke_kdf_of(unsigned int id)
{
	for (size_t i = 0; i < ARRAY_SIZE(kdfs); i++)
		if (kdfs[i].id == id)
			return &kdfs[i];
	return NULL;
}

const struct hpke_aead *hpke_aead_find(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(aeads); i++)
		if (same_name(aeads[i].name, name))
			return &aeads[i];
	return NULL;
}

const struct hpke_aead *hpke_aead_of(unsigned int id)
{
	for (size_t i = 0; i < ARRAY_SIZE(aeads); i++)
		if (aeads[i].id == id)
			return &aeads[i];
	return NULL;
}

const struct ecn_type *hpke_kem_of(unsigned int id)
{
	const struct ecn_type *type;

	for (unsigned int i = 0; id && (type = ecn_type_at(i)); i++)
		if (type->kem == id)
			return type;
	return NULL;
}

const struct hpke_kdf *hpke_default_kdf(const struct ecn_type *type)
{
	if (ecn_is_pq(type))
		return &kdfs[type->bits > 768];
	return &kdfs[(type->bits > 256) + (type->bits > 384)];
}
