// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* ECDSA as a key type's signer. */
#include <linux/oid_registry.h>

#include "api/ec/ecdsa.h"
#include "api/ec/ops.h"
#include "api/keys/glitch.h"

#define SCHEME(name, format) {							\
	.encoding = name, .template = name, .id = format, .cut_len = ECC_MAX_DIGEST_LEN,	\
	.min_len = ECC_NEON_MIN_DIGEST_LEN, .max_len = ECC_NEON_MAX_DIGEST_LEN,	\
}

/* The bare name comes last, so that no template of the kernel's can take the others' first. */
static const struct ecc_scheme schemes[] = {
	SCHEME("x962", ECC_SIG_DER),
	SCHEME("p1363", ECC_SIG_P1363),
	SCHEME(NULL, ECC_SIG_LIMBS),
};

/* In place of the generic driver, we must accept what it does. */
static struct ecc_ecdsa_mode mode_of(const struct ecc_type *type, const struct ecc_signing *how)
{
	bool generic = how->dialect == ECC_AS_KERNEL && type->in_kernel;

	return (struct ecc_ecdsa_mode){
		.format = generic && how->scheme->id == ECC_SIG_DER ? ECC_SIG_BER : how->scheme->id,
		.generic_digest = generic,
	};
}

static unsigned int ecdsa_max_len(const struct ecc_type *type, const struct ecc_scheme *scheme)
{
	return ecc_sig_max_len(ecc_type_curve(type), scheme->id);
}

static int ecdsa_sign(const struct ecc_key *key, const struct ecc_signing *how, u8 *out,
		      struct ecc_der in)
{
	return ecc_checked(key->type, ecc_ecdsa_sign(ecc_key_pair(key), mode_of(key->type, how), out,
						     in.data, in.len, how->space));
}

static int ecdsa_verify_var(const struct ecc_key *key, const struct ecc_signing *how,
			    struct ecc_der sig, struct ecc_der in)
{
	return ecc_ecdsa_verify_var(ecc_key_pair(key), mode_of(key->type, how), sig.data, sig.len,
				    in.data, in.len, how->space);
}

static int ecdsa_check_encoding_var(struct ecc_type *type, const struct ecc_signing *how,
				    struct ecc_der sig)
{
	struct ecc_sig pair;
	int err = ecc_sig_decode_var(ecc_type_curve(type), mode_of(type, how).format, &pair,
				     sig.data, sig.len);

	return err ? ecc_refuse(type, ECC_REFUSED_ENCODING, err) : 0;
}

const struct ecc_signer ecc_ecdsa_signer = {
	.family		= "ecdsa",
	.oid		= OID_id_ecPublicKey,
	.prefix		= "ecdsa-",
	.schemes	= schemes,
	.nr_schemes	= ARRAY_SIZE(schemes),
	.max_len	= ecdsa_max_len,
	.prepare	= ecc_nonce_prepare,
	.sign		= ecdsa_sign,
	.verify_var	= ecdsa_verify_var,
	.check_encoding_var = ecdsa_check_encoding_var,
};
