// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <linux/export.h>

#include "api/hpke/hpke.h"
#include "api/keys/glitch.h"
#include "api/keys/use.h"

static int check_use(const struct ecc_key *key, u8 use)
{
	if (!ecc_type_has_use(key->type, use))
		return -EOPNOTSUPP;
	return key->use == use ? 0 : ecc_refuse(key->type, ECC_REFUSED_NO_KEY, -EPERM);
}

/* A scheme may not care which hash it was, but this catches a message given for its digest. */
static int check_hash(struct ecc_type *type, const struct ecc_signing *how, size_t len)
{
	static const struct {
		const char *name;
		u8 len;
	} hashes[] = {
		{ "sha1", 20 }, { "sha224", 28 }, { "sha256", 32 }, { "sha384", 48 },
		{ "sha512", 64 }, { "sha3-224", 28 }, { "sha3-256", 32 }, { "sha3-384", 48 },
		{ "sha3-512", 64 },
	};
	unsigned int i;

	for (i = 0; how->hash && how->scheme->cut_len && i < ARRAY_SIZE(hashes); i++)
		if (!strcmp(how->hash, hashes[i].name) && len != hashes[i].len)
			return ecc_refuse(type, ECC_REFUSED_LENGTH, -EINVAL);
	return 0;
}

static int check_length(struct ecc_type *type, const struct ecc_scheme *scheme, size_t len)
{
	int err = ecc_check_message_len(type, scheme, len);

	if (!err && (len < scheme->min_len || len > scheme->max_len))
		return ecc_refuse(type, ECC_REFUSED_LENGTH, -EINVAL);
	return err;
}

static int sign(const struct ecc_key *key, const struct ecc_signing *how, u8 *out,
		size_t out_len, struct ecc_der in)
{
	const struct ecc_signer *signer = key->type->signer;

	if (out_len < signer->max_len(key->type, how->scheme))
		return -EOVERFLOW;
	return check_hash(key->type, how, in.len) ?: check_use(key, ECC_NEON_USE_SIGN) ?:
	       check_length(key->type, how->scheme, in.len) ?:
	       (signer->prepare ? signer->prepare() : 0) ?: ecc_key_sign(key, how, out, in);
}

int ecc_use_sign(const struct ecc_handle *handle, const struct ecc_signing *how, u8 *out,
		 size_t out_len, struct ecc_der in)
{
	return ecc_usage_record(handle, ECC_NEON_USE_SIGN, sign(handle->key, how, out, out_len, in));
}
EXPORT_SYMBOL_GPL(ecc_use_sign);

int ecc_use_verify_var(const struct ecc_key *key, const struct ecc_signing *how,
		       struct ecc_der sig, struct ecc_der in)
{
	return check_hash(key->type, how, in.len) ?: check_length(key->type, how->scheme, in.len) ?:
	       key->type->signer->verify_var(key, how, sig, in);
}
EXPORT_SYMBOL_GPL(ecc_use_verify_var);

unsigned int ecc_use_derive_len(const struct ecc_type *type)
{
	return max(ecc_spki_len(type, NULL) ?: type->public_len, type->secret_len);
}
EXPORT_SYMBOL_GPL(ecc_use_derive_len);

static int derive(const struct ecc_key *key, u8 *out, size_t out_len, struct ecc_der peer)
{
	struct ecc_type *type = key->type;
	const u8 *bare;
	int err;

	if (out_len < type->secret_len)
		return -EOVERFLOW;
	err = type->agreement ? check_use(key, ECC_NEON_USE_DERIVE) : -EOPNOTSUPP;
	if (err)
		return err;
	bare = ecc_peer_unwrap(type, peer);
	if (!bare)
		return ecc_refuse(type, ECC_REFUSED_ENCODING, -EINVAL);
	return ecc_key_agree(key, out, bare, NULL) ?: (int)type->secret_len;
}

int ecc_use_derive(const struct ecc_handle *handle, u8 *out, size_t out_len, struct ecc_der peer)
{
	return ecc_usage_record(handle, ECC_NEON_USE_DERIVE, derive(handle->key, out, out_len, peer));
}
EXPORT_SYMBOL_GPL(ecc_use_derive);

int ecc_use_encapsulate(const struct ecc_key *key, u8 *out, size_t out_len)
{
	struct ecc_type *type = key->type;
	int len = type->kem_len + type->kem_secret_len;

	if (!type->kem)
		return -EOPNOTSUPP;
	if (out_len < len)
		return ecc_refuse(type, ECC_REFUSED_LENGTH, -EOVERFLOW);
	return type->kem->encapsulate(key, out + type->kem_len, out) ?: len;
}
EXPORT_SYMBOL_GPL(ecc_use_encapsulate);

static int decapsulate(const struct ecc_key *key, u8 *out, size_t out_len, struct ecc_der enc)
{
	struct ecc_type *type = key->type;
	int err = type->kem ? check_use(key, ECC_NEON_USE_DERIVE) : -EOPNOTSUPP;

	if (err)
		return err;
	if (enc.len != type->kem_len)
		return ecc_refuse(type, ECC_REFUSED_LENGTH, -EINVAL);
	if (out_len < type->kem_secret_len)
		return ecc_refuse(type, ECC_REFUSED_LENGTH, -EOVERFLOW);
	err = type->kem->decapsulate(key, out, enc.data);
	if (err == -EBADMSG)
		return ecc_refuse(type, ECC_REFUSED_CIPHERTEXT, err);
	return err ?: (int)type->kem_secret_len;
}

int ecc_use_decapsulate(const struct ecc_handle *handle, u8 *out, size_t out_len, struct ecc_der enc)
{
	return ecc_usage_record(handle, ECC_NEON_USE_DERIVE,
				decapsulate(handle->key, out, out_len, enc));
}
EXPORT_SYMBOL_GPL(ecc_use_decapsulate);

int ecc_use_encrypt(const struct ecc_key *key, enum ecc_hpke_form form, u8 *out, size_t out_len,
		    struct ecc_der in)
{
	return ecc_hpke_check(key->type, form) ?: ecc_hpke_seal(key, form, out, out_len, in);
}
EXPORT_SYMBOL_GPL(ecc_use_encrypt);

int ecc_use_decrypt(const struct ecc_handle *handle, enum ecc_hpke_form form, u8 *out,
		    size_t out_len, struct ecc_der in)
{
	const struct ecc_key *key = handle->key;

	return ecc_usage_record(handle, ECC_NEON_USE_DECRYPT,
				check_use(key, ECC_NEON_USE_DECRYPT) ?:
				ecc_hpke_check(key->type, form) ?:
				ecc_hpke_open(key, form, out, out_len, in));
}
EXPORT_SYMBOL_GPL(ecc_use_decrypt);

int ecc_use_decipher(const struct ecc_handle *handle, const char *hash, u8 *out, size_t out_len,
		     struct ecc_der in)
{
	const struct ecc_key *key = handle->key;

	return ecc_usage_record(handle, ECC_NEON_USE_DECRYPT,
				check_use(key, ECC_NEON_USE_DECRYPT) ?:
				key->type->cipher->decrypt(key, hash, out, out_len, in));
}
