/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* RFC 9180's labelled HKDF, in libcrypto.  These record nothing. */
#ifndef ECN_LIB_KDF_H
#define ECN_LIB_KDF_H

#include "tools/lib/hpke/suite.h"

struct hpke_labels {
	const struct hpke_kdf *kdf;
	uint8_t suite_id[10];
	size_t suite_id_len;
};

struct hpke_labels hpke_kem_labels(const struct ecn_type *type);

/* @prk has as many bytes as the KDF's hash. */
bool hpke_extract(const struct hpke_labels *labels, uint8_t *prk, const uint8_t *salt, size_t salt_len,
		  const char *label, const uint8_t *ikm, size_t ikm_len);
bool hpke_expand(const struct hpke_labels *labels, uint8_t *out, size_t len, const uint8_t *prk,
		 const char *label, const uint8_t *info, size_t info_len);

/* The key schedule of the base mode, from a KEM's secret to the exported one.  @options has both algorithms. */
bool hpke_export(uint8_t *out, const struct ecn_type *type, const struct hpke_options *options,
		 const uint8_t *shared, size_t shared_len);

#endif
