// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <crypto/sha2.h>
#include <linux/oid_registry.h>
#include <linux/random.h>

#include "api/keys/glitch.h"
#include "api/rsa/key.h"
#include "api/rsa/padding.h"
#include "api/rsa/schemes.h"

#define DEFAULT_OAEP_HASH	"sha256"

enum scheme_id { PAD_V15, PAD_PSS, PAD_OAEP };

struct operation {
	struct ecc_rsa_padding pad;
	u8 em[RSA_MAX_LEN];
	u8 spare[RSA_MAX_LEN];	/* random bytes, or the encoding that a signature must have */
};

static void operation_free(struct operation *op)
{
	ecc_digest_close(&op->pad.digest);
	kfree_sensitive(op);
}

static struct operation *operation_new(const struct ecc_key *key, enum scheme_id scheme,
				       const char *hash_name)
{
	const struct ecc_rsa_hash *hash = hash_name ? ecc_rsa_hash_find(hash_name) : NULL;
	struct operation *op;
	int err;

	if (!hash || (scheme != PAD_OAEP && !hash->arc))
		return ERR_PTR(ecc_refuse(key->type, ECC_REFUSED_ENCODING, -EINVAL));
	op = kzalloc(sizeof(*op), GFP_KERNEL);
	if (!op)
		return ERR_PTR(-ENOMEM);
	op->pad.hash = hash;
	op->pad.len = ecc_rsa_len(key->type);

	err = scheme == PAD_V15 ? 0 : ecc_digest_open(&op->pad.digest, hash->name);
	if (!err)
		return op;
	operation_free(op);
	return ERR_PTR(err);
}

/* Blinding only backs up constant time, so it does not wait for entropy. */
static int private_op(struct operation *op, const struct ecc_key *key, u8 *out, const u8 *in)
{
	const struct ecc_rsa_key *rsa = ecc_rsa_key(key);

	get_random_bytes(op->spare, op->pad.len);
	return ecc_checked(key->type, rsa_private_op(&rsa->priv, &rsa->pub, out, in, op->spare));
}

static unsigned int signature_len(const struct ecc_type *type, const struct ecc_scheme *scheme)
{
	return ecc_rsa_len(type);
}

static struct operation *signing_new(const struct ecc_key *key, const struct ecc_signing *how,
				     struct ecc_der digest)
{
	struct operation *op = operation_new(key, how->scheme->id, how->hash);

	if (IS_ERR(op) || digest.len == op->pad.hash->len)
		return op;
	operation_free(op);
	return ERR_PTR(ecc_refuse(key->type, ECC_REFUSED_LENGTH, -EINVAL));
}

static int rsa_sign(const struct ecc_key *key, const struct ecc_signing *how, u8 *out,
		    struct ecc_der in)
{
	struct operation *op = signing_new(key, how, in);
	int err = 0;

	if (IS_ERR(op))
		return PTR_ERR(op);
	if (how->scheme->id == PAD_PSS) {
		/* A salt that repeats leaves PSS as strong as a full-domain hash, so do not wait. */
		get_random_bytes(op->spare, in.len);
		err = ecc_rsa_pad_pss(&op->pad, op->em, in.data, op->spare);
	} else {
		ecc_rsa_pad_v15(&op->pad, op->em, in.data);
	}
	err = err ?: private_op(op, key, out, op->em);
	operation_free(op);
	return err ?: (int)ecc_rsa_len(key->type);
}

static int check_padding_var(struct operation *op, enum scheme_id scheme, const u8 *digest)
{
	if (scheme == PAD_PSS)
		return ecc_rsa_check_pss_var(&op->pad, op->em, digest);
	ecc_rsa_pad_v15(&op->pad, op->spare, digest);
	return memcmp(op->em, op->spare, op->pad.len) ? -EKEYREJECTED : 0;
}

static int rsa_verify_var(const struct ecc_key *key, const struct ecc_signing *how,
			  struct ecc_der sig, struct ecc_der in)
{
	struct operation *op;
	int err;

	if (sig.len != ecc_rsa_len(key->type))
		return ecc_refuse(key->type, ECC_REFUSED_ENCODING, -EINVAL);
	op = signing_new(key, how, in);
	if (IS_ERR(op))
		return PTR_ERR(op);
	err = rsa_public_op(&ecc_rsa_key(key)->pub, op->em, sig.data) ?:
	      check_padding_var(op, how->scheme->id, in.data);
	operation_free(op);

	if (err == -EINVAL)
		return ecc_refuse(key->type, ECC_REFUSED_ENCODING, -EBADMSG);
	return err == -EKEYREJECTED ? ecc_refuse(key->type, ECC_REFUSED_SIGNATURE, err) : err;
}

#define SCHEME(name, padding) {							\
	.encoding = name, .id = padding, .min_len = SHA224_DIGEST_SIZE,		\
	.max_len = ECC_RSA_MAX_HASH_LEN, .cut_len = ECC_RSA_MAX_HASH_LEN,	\
}

static const struct ecc_scheme schemes[] = { SCHEME("pkcs1", PAD_V15), SCHEME("pss", PAD_PSS) };

/* With no prefix there is no driver and no socket, so the kernel's "rsa" has no rival. */
const struct ecc_signer ecc_rsa_signer = {
	.family		= "rsa",
	.oid		= OID_rsaEncryption,
	.schemes	= schemes,
	.nr_schemes	= ARRAY_SIZE(schemes),
	.max_len	= signature_len,
	.sign		= rsa_sign,
	.verify_var	= rsa_verify_var,
};

static int rsa_encrypt(const struct ecc_key *key, const char *hash, u8 *out, size_t out_len,
		       struct ecc_der in)
{
	struct operation *op;
	int err;

	if (out_len < ecc_rsa_len(key->type))
		return ecc_refuse(key->type, ECC_REFUSED_LENGTH, -EOVERFLOW);
	op = operation_new(key, PAD_OAEP, hash ?: DEFAULT_OAEP_HASH);
	if (IS_ERR(op))
		return PTR_ERR(op);
	err = get_random_bytes_wait(op->spare, op->pad.hash->len) ?:
	      ecc_rsa_pad_oaep(&op->pad, op->em, in, op->spare) ?:
	      rsa_public_op(&ecc_rsa_key(key)->pub, out, op->em);
	operation_free(op);

	if (err == -EMSGSIZE)
		return ecc_refuse(key->type, ECC_REFUSED_LENGTH, err);
	return err ?: (int)ecc_rsa_len(key->type);
}

static int decrypt(struct operation *op, const struct ecc_key *key, u8 *out, size_t out_len,
		   struct ecc_der in)
{
	int len;

	/* Anyone can tell a ciphertext of the wrong length, or one that is not below n. */
	len = in.len != op->pad.len ? -EINVAL : private_op(op, key, op->em, in.data);
	len = len ?: ecc_rsa_unpad_oaep(&op->pad, op->em);
	if (len == -EINVAL || len == -EBADMSG)
		return ecc_refuse(key->type, ECC_REFUSED_CIPHERTEXT, -EBADMSG);
	if (len < 0)
		return len;
	if (out_len < len)
		return ecc_refuse(key->type, ECC_REFUSED_LENGTH, -EOVERFLOW);
	memcpy(out, op->em + op->pad.len - len, len);
	return len;
}

static int rsa_decrypt(const struct ecc_key *key, const char *hash, u8 *out, size_t out_len,
		       struct ecc_der in)
{
	struct operation *op = operation_new(key, PAD_OAEP, hash ?: DEFAULT_OAEP_HASH);
	int len;

	if (IS_ERR(op))
		return PTR_ERR(op);
	len = decrypt(op, key, out, out_len, in);
	operation_free(op);
	return len;
}

static const char * const oracles[] = { "raw", "pkcs1", NULL };

const struct ecc_cipher ecc_rsa_cipher = {
	.encoding	= "oaep",
	.withheld	= oracles,
	.max_len	= ecc_rsa_len,
	.encrypt	= rsa_encrypt,
	.decrypt	= rsa_decrypt,
};
