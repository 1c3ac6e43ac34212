// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The identifiers and the private key of draft-ietf-lamps-kyber-certificates. */
#include "api/mlkem/formats.h"

#define SEED_TAG	0x80

/* 2.16.840.1.101.3.4.4.2 and .3 */
static const u8 id_ml_kem_768[] = { 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x04, 0x02 };
static const u8 id_ml_kem_1024[] = { 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x04, 0x03 };

void ecc_mlkem_describe(struct ecc_type *type)
{
	unsigned int rank = ecc_mlkem_rank(type);

	type->seed_len = MLKEM_SEED_LEN;
	type->private_len = MLKEM_SEED_LEN;
	type->public_len = MLKEM_PUBLIC_LEN(rank);
	type->kem_len = MLKEM_CIPHERTEXT_LEN(rank);
	type->kem_secret_len = MLKEM_SECRET_LEN;
	type->oid.data = rank == MLKEM_768 ? id_ml_kem_768 : id_ml_kem_1024;
	type->oid.len = sizeof(id_ml_kem_768);
}

static bool take(struct ecc_der *in, u8 tag, struct ecc_der *contents, size_t len)
{
	return !ecc_der_read(in, tag, contents) && contents->len == len;
}

bool ecc_mlkem_read_private(struct ecc_mlkem_private *parts, const struct ecc_type *type,
			    struct ecc_der in)
{
	size_t expanded_len = MLKEM_EXPANDED_LEN(ecc_mlkem_rank(type));
	struct ecc_der both;

	*parts = (struct ecc_mlkem_private){ };
	if (ecc_der_peek(&in, SEED_TAG))
		return take(&in, SEED_TAG, &parts->seed, MLKEM_SEED_LEN) && !in.len;
	if (ecc_der_read(&in, ECC_DER_SEQUENCE, &both))
		return take(&in, ECC_DER_OCTET_STRING, &parts->expanded, expanded_len) && !in.len;
	return !in.len && take(&both, ECC_DER_OCTET_STRING, &parts->seed, MLKEM_SEED_LEN) &&
	       take(&both, ECC_DER_OCTET_STRING, &parts->expanded, expanded_len) && !both.len;
}

bool ecc_mlkem_parse_pkcs8(struct ecc_payload *payload, struct ecc_der in)
{
	struct ecc_mlkem_private parts;

	payload->secret = in;
	payload->dialect = ECC_CODED;
	return ecc_mlkem_read_private(&parts, payload->type, in);
}
