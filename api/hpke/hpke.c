// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <crypto/aes.h>
#include <crypto/gcm.h>

#include "api/hpke/hpke.h"
#include "api/hpke/kdf.h"
#include "compat/crypto.h"

#define MODE_BASE	0
#define NONCE_LEN	GCM_AES_IV_SIZE		/* that of ChaCha20-Poly1305 too */

/* One operation.  The names are those of the RFC. */
struct hpke {
	struct ecc_hpke_request req;
	struct ecc_hpke_kdf kdf;
	u8 shared_secret[SHA512_DIGEST_SIZE];
	u8 secret[SHA512_DIGEST_SIZE];
	u8 exporter_secret[SHA512_DIGEST_SIZE];
	u8 context[1 + 2 * SHA512_DIGEST_SIZE];
	u8 key[AES_KEYSIZE_256];
	u8 nonce[AES_BLOCK_SIZE];
	struct ecc_aead aead;
	/* In the cipher's text, after the aad; the tag lies between them. */
	u8 *message, *exported;
	u8 enc[];
};

const char *ecc_hpke_missing(const struct ecc_type *type)
{
	enum ecc_hash hash = ecc_hpke_hash(type->kdf_id);

	if (!ECC_HAS_GCM)
		return "CONFIG_CRYPTO_GCM or CONFIG_CRYPTO_AES";
	if (ecc_hmac_configured(hash))
		return NULL;
	return hash == ECC_SHA256 ? "CONFIG_CRYPTO_HMAC or CONFIG_CRYPTO_SHA256" :
				    "CONFIG_CRYPTO_HMAC or CONFIG_CRYPTO_SHA512";
}

static struct ecc_bytes bytes_of(struct ecc_der string)
{
	return (struct ecc_bytes){ string.data, string.len };
}

/* Section 5.1, as far as secret and the context. */
static noinline_for_stack int key_schedule(struct hpke *op, const struct ecc_type *type)
{
	const struct ecc_bytes shared_secret = { op->shared_secret, type->kem_secret_len };
	const struct ecc_bytes none = ECC_HPKE_EMPTY;
	const struct ecc_hpke_kdf *kdf = &op->kdf;

	op->kdf = ecc_hpke_suite_kdf(type, op->req.kdf_id ?: type->kdf_id, op->req.aead_id);
	op->context[0] = MODE_BASE;
	return ecc_hpke_extract(kdf, op->context + 1, none, "psk_id_hash", none) ?:
	       ecc_hpke_extract(kdf, op->context + 1 + kdf->hash, none, "info_hash",
				bytes_of(op->req.info)) ?:
	       ecc_hpke_extract(kdf, op->secret, shared_secret, "secret", none);
}

static int expand_secret(const struct hpke *op, u8 *out, size_t len, const char *label)
{
	const struct ecc_bytes context = { op->context, 1 + 2 * op->kdf.hash };

	return ecc_hpke_expand(&op->kdf, out, len, op->secret, label, context);
}

/* Section 5.2.  The one message has sequence number 0. */
static int crypt_message(struct hpke *op, bool seal)
{
	u16 id = op->req.aead_id;

	if (!op->req.has_message)
		return 0;
	op->aead.name = id == ECC_NEON_AEAD_CHACHA20_POLY1305 ? "rfc7539(chacha20,poly1305)" :
								"gcm(aes)";
	op->aead.key.data = op->key;
	op->aead.key.len = id == ECC_NEON_AEAD_AES_128_GCM ? AES_KEYSIZE_128 : sizeof(op->key);
	op->aead.nonce = op->nonce;
	return expand_secret(op, op->key, op->aead.key.len, "key") ?:
	       expand_secret(op, op->nonce, NONCE_LEN, "base_nonce") ?:
	       ecc_aead_crypt(&op->aead, seal);
}

/* Section 5.3. */
static int export_secret(struct hpke *op)
{
	if (!op->req.export_len)
		return 0;
	return expand_secret(op, op->exporter_secret, op->kdf.hash, "exp") ?:
	       ecc_hpke_expand(&op->kdf, op->exported, op->req.export_len, op->exporter_secret, "sec",
			       bytes_of(op->req.context));
}

static size_t tag_len(const struct hpke *op)
{
	return op->req.has_message ? ECC_AEAD_TAG_LEN : 0;
}

/* Make room for a message of @len bytes. */
static int alloc_text(struct hpke *op, size_t len)
{
	const struct ecc_der aad = op->req.aad;

	op->aead.text = kmalloc(aad.len + len + tag_len(op) + op->req.export_len, GFP_KERNEL);
	if (!op->aead.text)
		return -ENOMEM;
	memcpy(op->aead.text, aad.data, aad.len);
	op->aead.data_len = aad.len;
	op->aead.len = len;
	op->message = op->aead.text + aad.len;
	op->exported = op->message + len + tag_len(op);
	return 0;
}

static int seal(struct hpke *op, const struct ecc_key *key, u8 *out, size_t out_len)
{
	const struct ecc_der in = op->req.text;
	size_t len = in.len + tag_len(op) + op->req.export_len;
	struct ecc_type *type = key->type;
	int err;

	if (in.len && !op->req.has_message)
		return ecc_refuse(type, ECC_REFUSED_ENCODING, -EINVAL);
	if (in.len > ECC_NEON_MAX_MESSAGE_LEN)
		return ecc_refuse(type, ECC_REFUSED_LENGTH, -EMSGSIZE);
	if (out_len < type->kem_len + len)
		return ecc_refuse(type, ECC_REFUSED_LENGTH, -EOVERFLOW);
	err = alloc_text(op, in.len);
	if (err)
		return err;

	memcpy(op->message, in.data, in.len);
	err = type->kem->encapsulate(key, op->shared_secret, op->enc) ?: key_schedule(op, type) ?:
	      crypt_message(op, true) ?: export_secret(op);
	if (err)
		return err;
	memcpy(out, op->enc, type->kem_len);
	memcpy(out + type->kem_len, op->message, len);
	return type->kem_len + len;
}

static int open(struct hpke *op, const struct ecc_key *key, u8 *out, size_t out_len)
{
	const struct ecc_der in = op->req.text;
	struct ecc_type *type = key->type;
	size_t overhead = type->kem_len + tag_len(op), len = in.len - overhead;
	int err;

	if (in.len < overhead || len > (op->req.has_message ? ECC_NEON_MAX_MESSAGE_LEN : 0))
		return ecc_refuse(type, ECC_REFUSED_CIPHERTEXT, -EBADMSG);
	if (out_len < len + op->req.export_len)
		return ecc_refuse(type, ECC_REFUSED_LENGTH, -EOVERFLOW);
	err = alloc_text(op, len);
	if (err)
		return err;

	/* GCM writes the plaintext before it checks the tag, so it does not get @out. */
	memcpy(op->message, in.data + type->kem_len, len + tag_len(op));
	err = type->kem->decapsulate(key, op->shared_secret, in.data) ?: key_schedule(op, type) ?:
	      crypt_message(op, false) ?: export_secret(op);
	if (err)
		return err == -EBADMSG ? ecc_refuse(type, ECC_REFUSED_CIPHERTEXT, err) : err;
	memcpy(out, op->message, len);
	memcpy(out + len, op->exported, op->req.export_len);
	return len + op->req.export_len;
}

static void hpke_free(struct hpke *op)
{
	kfree_sensitive(op->aead.text);
	kfree_sensitive(op);
}

static struct hpke *hpke_new(struct ecc_type *type, enum ecc_hpke_form form, struct ecc_der in)
{
	struct hpke *op = kzalloc(struct_size(op, enc, type->kem_len), GFP_KERNEL);
	int err;

	if (!op)
		return ERR_PTR(-ENOMEM);
	err = ecc_hpke_request_parse(&op->req, form, in);
	if (!err)
		return op;
	kfree(op);
	return ERR_PTR(ecc_refuse(type, err == -EMSGSIZE ? ECC_REFUSED_LENGTH : ECC_REFUSED_ENCODING,
				  err));
}

int ecc_hpke_seal(const struct ecc_key *key, enum ecc_hpke_form form, u8 *out, size_t out_len,
		  struct ecc_der in)
{
	struct hpke *op = hpke_new(key->type, form, in);
	int ret;

	if (IS_ERR(op))
		return PTR_ERR(op);
	ret = seal(op, key, out, out_len);
	hpke_free(op);
	return ret;
}

int ecc_hpke_open(const struct ecc_key *key, enum ecc_hpke_form form, u8 *out, size_t out_len,
		  struct ecc_der in)
{
	struct hpke *op = hpke_new(key->type, form, in);
	int ret;

	if (IS_ERR(op))
		return PTR_ERR(op);
	ret = open(op, key, out, out_len);
	hpke_free(op);
	return ret;
}
