// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <linux/module.h>
#include <linux/seq_file.h>

#include "api/hpke/hpke.h"
#include "api/keyctl/subtype.h"
#include "api/keys/registry.h"
#include "api/keys/use.h"
#include "compat/keys.h"

/* The values of enc= that are not a type's own. */
enum encoding {
	ENC_HPKE, ENC_HPKE_X, ENC_KEM, ENC_ECDH, ENC_SPKI, ENC_INFO, ENC_SEALED, ENC_USAGE,
	NR_ENCODINGS
};

static const char * const encoding_names[NR_ENCODINGS] = {
	[ENC_HPKE] = "hpke", [ENC_HPKE_X] = "hpke-x", [ENC_KEM] = "kem", [ENC_ECDH] = "ecdh",
	[ENC_SPKI] = "spki", [ENC_INFO] = "info", [ENC_SEALED] = "sealed", [ENC_USAGE] = "usage",
};

/* An enum encoding, or -EINVAL. */
static int find_encoding(const char *name)
{
	return name ? match_string(encoding_names, NR_ENCODINGS, name) : -EINVAL;
}

static enum ecc_hpke_form hpke_form(int encoding)
{
	return encoding == ENC_HPKE_X ? ECC_HPKE_REQUEST : ECC_HPKE_PLAIN;
}

static const struct ecc_scheme *find_scheme(const struct ecc_type *type, const char *name)
{
	const struct ecc_signer *signer = type->signer;
	unsigned int i;

	for (i = 0; name && signer && i < signer->nr_schemes; i++)
		if (signer->schemes[i].encoding && !strcmp(signer->schemes[i].encoding, name))
			return &signer->schemes[i];
	return NULL;
}

static bool is_cipher(const struct ecc_type *type, const char *name)
{
	return name && type->cipher && !strcmp(type->cipher->encoding, name);
}

static bool is_withheld(const struct ecc_type *type, const char *name)
{
	return name && type->cipher && match_string(type->cipher->withheld, -1, name) >= 0;
}

/* The error for an enc= that a key of type @own lacks: it is that of another type, or of none. */
static int no_such_scheme(const struct ecc_type *own, const char *name)
{
	struct ecc_type *type;

	if (is_withheld(own, name))
		return -EOPNOTSUPP;
	ecc_types_lock();
	ecc_for_each_type(type, ecc_types)
		if (find_scheme(type, name) || is_cipher(type, name))
			break;
	ecc_types_unlock();
	return type ? -EOPNOTSUPP : -EINVAL;
}

static const struct ecc_keyring_key *payload_of(const struct key *key)
{
	return key->payload.data[asym_crypto];
}

static unsigned int info_len(const struct ecc_type *type)
{
	return sizeof(struct ecc_neon_key_header) + type->public_len;
}

/*
 * These widen @info.  The sizes do not depend on the key's use, so that the
 * wrong use gets as far as its own error.
 */

static void add_room(struct kernel_pkey_query *info, unsigned int size)
{
	/* The keyctl command sizes each direction's output by the other's limit. */
	info->max_enc_size = max_t(unsigned int, info->max_enc_size, size);
	info->max_dec_size = info->max_enc_size;
}

static void add_encryption(struct kernel_pkey_query *info, const struct ecc_key *key,
			   unsigned int size)
{
	info->supported_ops |= KEYCTL_SUPPORTS_ENCRYPT;
	if (key->use == ECC_NEON_USE_DECRYPT)
		info->supported_ops |= KEYCTL_SUPPORTS_DECRYPT;
	add_room(info, size);
}

static void add_scheme(struct kernel_pkey_query *info, const struct ecc_key *key,
		       const struct ecc_scheme *scheme)
{
	info->supported_ops |= KEYCTL_SUPPORTS_VERIFY;
	if (key->use == ECC_NEON_USE_SIGN)
		info->supported_ops |= KEYCTL_SUPPORTS_SIGN;
	info->max_data_size = max_t(unsigned int, info->max_data_size, scheme->max_len);
	info->max_sig_size = max_t(unsigned int, info->max_sig_size,
				   key->type->signer->max_len(key->type, scheme));
}

static int add_encoding(struct kernel_pkey_query *info, const struct ecc_keyring_key *payload,
			int encoding)
{
	const struct ecc_key *key = payload->key;
	const struct ecc_type *type = key->type;
	unsigned int ops = KEYCTL_SUPPORTS_DECRYPT, size;
	int err;

	switch (encoding) {
	case ENC_HPKE:
	case ENC_HPKE_X:
		err = ecc_hpke_check(type, hpke_form(encoding));
		if (!err)
			add_encryption(info, key, ecc_hpke_max_len(type, hpke_form(encoding)));
		return err;
	case ENC_KEM:
		if (!type->kem)
			return -EOPNOTSUPP;
		ops = KEYCTL_SUPPORTS_ENCRYPT | (key->use == ECC_NEON_USE_DERIVE ? ops : 0);
		size = type->kem_len + type->kem_secret_len;
		break;
	case ENC_ECDH:
		if (!type->agreement)
			return -EOPNOTSUPP;
		if (key->use != ECC_NEON_USE_DERIVE)
			ops = 0;
		size = ecc_use_derive_len(type);
		break;
	case ENC_SPKI:
		size = ecc_spki_len(type, payload->raw);
		if (!size)
			return -EOPNOTSUPP;
		break;
	case ENC_SEALED:
		if (!key->sealed)
			return -EPERM;
		size = key->sealed_len;
		break;
	case ENC_USAGE:
		size = ECC_NEON_USAGE_LEN;
		break;
	default:
		size = max_t(unsigned int, info_len(type), ECC_NEON_INFO_LEN);
	}

	add_room(info, size);
	info->supported_ops |= ops;
	return 0;
}

/* What the key is good for, beyond describing itself. */
static void add_operations(struct kernel_pkey_query *info, const struct ecc_keyring_key *payload)
{
	const struct ecc_key *key = payload->key;
	const struct ecc_signer *signer = key->type->signer;
	unsigned int i;

	for (i = 0; signer && i < signer->nr_schemes; i++)
		if (signer->schemes[i].encoding)
			add_scheme(info, key, &signer->schemes[i]);
	add_encoding(info, payload, ENC_HPKE);
	add_encoding(info, payload, ENC_KEM);
	add_encoding(info, payload, ENC_ECDH);
	if (key->type->cipher)
		add_encryption(info, key, key->type->cipher->max_len(key->type));
}

/* Let a whole block get as far as our error, which says more than the kernel's -EINVAL. */
static void add_withheld(struct kernel_pkey_query *info, const struct ecc_type *type, bool signs)
{
	add_room(info, type->cipher->max_len(type));
	if (!signs)
		info->max_data_size = info->max_enc_size;
}

static int subtype_query(const struct kernel_pkey_params *params, struct kernel_pkey_query *info)
{
	const struct ecc_keyring_key *payload = payload_of(params->key);
	const struct ecc_key *key = payload->key;
	const struct ecc_scheme *scheme = find_scheme(key->type, params->encoding);
	int encoding = find_encoding(params->encoding);

	memset(info, 0, sizeof(*info));
	info->key_size = key->type->bits;
	if (encoding >= 0)
		return add_encoding(info, payload, encoding);

	if (scheme)
		add_scheme(info, key, scheme);
	else if (is_cipher(key->type, params->encoding))
		add_encryption(info, key, key->type->cipher->max_len(key->type));
	else if (!params->encoding || !strcmp(params->encoding, "raw"))
		add_operations(info, payload);
	else
		return no_such_scheme(key->type, params->encoding);

	if (is_withheld(key->type, params->encoding))
		add_withheld(info, key->type, scheme);
	return 0;
}

/* What pkey_decrypt tells of a key, whatever its use. */
static int describe(const struct ecc_keyring_key *payload, int encoding, u8 *out, size_t out_len)
{
	const struct ecc_key *key = payload->key;
	const struct ecc_type *type = key->type;

	switch (encoding) {
	case ENC_SPKI:
		if (!ecc_spki_len(type, payload->raw))
			return -EOPNOTSUPP;
		if (out_len < ecc_spki_len(type, payload->raw))
			return -EOVERFLOW;
		return ecc_spki_put(out, type, payload->raw);
	case ENC_INFO:
		if (out_len < info_len(type))
			return -EOVERFLOW;
		out += ecc_container_put_header(out, type, ECC_NEON_KIND_PUBLIC, key->use);
		memcpy(out, payload->raw, type->public_len);
		return info_len(type);
	case ENC_SEALED:
		if (!key->sealed)
			return -EPERM;
		if (out_len < key->sealed_len)
			return -EOVERFLOW;
		memcpy(out, key->sealed, key->sealed_len);
		return key->sealed_len;
	case ENC_USAGE:
		if (out_len < ECC_NEON_USAGE_LEN)
			return -EOVERFLOW;
		return ecc_usage_put(out, key);
	default:
		return -EINVAL;
	}
}

static int sign(const struct ecc_handle *handle, const struct kernel_pkey_params *params, u8 *out,
		struct ecc_der in)
{
	const struct ecc_signing how = {
		.scheme = find_scheme(handle->key->type, params->encoding),
		.hash = params->hash_algo,
	};

	if (!how.scheme)
		return no_such_scheme(handle->key->type, params->encoding);
	return ecc_use_sign(handle, &how, out, params->out_len, in);
}

static int run_cipher(const struct ecc_handle *handle, const struct kernel_pkey_params *params,
		      u8 *out, struct ecc_der in)
{
	const struct ecc_key *key = handle->key;

	if (params->op == kernel_pkey_encrypt)
		return key->type->cipher->encrypt(key, params->hash_algo, out, params->out_len, in);
	return ecc_use_decipher(handle, params->hash_algo, out, params->out_len, in);
}

static int encrypt(const struct ecc_key *key, int encoding, u8 *out, size_t out_len,
		   struct ecc_der in)
{
	if (encoding == ENC_HPKE || encoding == ENC_HPKE_X)
		return ecc_use_encrypt(key, hpke_form(encoding), out, out_len, in);
	return encoding == ENC_KEM ? ecc_use_encapsulate(key, out, out_len) : -EINVAL;
}

/* Some kernels size @out by the query and others by the caller's offer, so trust only out_len. */
static int subtype_eds_op(struct kernel_pkey_params *params, const void *data, void *out)
{
	const struct ecc_keyring_key *payload = payload_of(params->key);
	const struct ecc_handle handle = {
		.key = payload->key, .serial = params->key->serial, .name = params->key->description,
	};
	const struct ecc_der in = { data, params->in_len };
	int encoding = find_encoding(params->encoding);

	if (params->op == kernel_pkey_sign)
		return sign(&handle, params, out, in);
	if (is_cipher(payload->key->type, params->encoding))
		return run_cipher(&handle, params, out, in);
	if (is_withheld(payload->key->type, params->encoding))
		return -EOPNOTSUPP;
	if (params->op == kernel_pkey_encrypt)
		return encrypt(payload->key, encoding, out, params->out_len, in);
	if (params->op != kernel_pkey_decrypt)
		return -EINVAL;

	if (encoding == ENC_HPKE || encoding == ENC_HPKE_X)
		return ecc_use_decrypt(&handle, hpke_form(encoding), out, params->out_len, in);
	if (encoding == ENC_KEM)
		return ecc_use_decapsulate(&handle, out, params->out_len, in);
	if (encoding == ENC_ECDH)
		return ecc_use_derive(&handle, out, params->out_len, in);
	return describe(payload, encoding, out, params->out_len);
}

static int subtype_verify(const struct key *holder, const struct public_key_signature *sig)
{
	const struct ecc_keyring_key *payload = payload_of(holder);
	const struct ecc_type *type = payload->key->type;
	const struct ecc_signing how = {
		.scheme = find_scheme(type, sig->encoding),
		.hash = sig->hash_algo,
	};
	const struct ecc_der in = { ecc_signed_digest(sig), ecc_signed_digest_len(sig) };

	/* keyctl names no algorithm; X.509 and PKCS#7 name only its family. */
	if (sig->pkey_algo && type->signer && strcmp(sig->pkey_algo, type->signer->family) &&
	    strcmp(sig->pkey_algo, payload->algorithm))
		return -EKEYREJECTED;
	if (!how.scheme)
		return no_such_scheme(type, sig->encoding);
	return ecc_use_verify_var(payload->key, &how,
				  (struct ecc_der){ sig->s, ecc_signature_len(sig) }, in);
}

static void subtype_describe(const struct key *holder, struct seq_file *m)
{
	const struct ecc_key *key = payload_of(holder)->key;

	seq_printf(m, KBUILD_MODNAME " %s %s", key->type->name, ecc_use_name(key->use));
}

static void subtype_destroy(void *data, void *auth)
{
	struct ecc_keyring_key *payload = data;

	if (payload)
		ecc_key_put(payload->key);
	kfree(payload);
}

struct asymmetric_key_subtype ecc_subtype = {
	.owner			= THIS_MODULE,
	.name			= KBUILD_MODNAME,
	.name_len		= sizeof(KBUILD_MODNAME) - 1,
	.describe		= subtype_describe,
	.destroy		= subtype_destroy,
	.query			= subtype_query,
	.eds_op			= subtype_eds_op,
	.verify_signature	= subtype_verify,
};
