/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Operations on a key that the module holds.  They record nothing: a failure is a
 * negative errno, for advice.h.  A function that produces bytes returns how many.
 */
#ifndef ECN_LIB_KEY_H
#define ECN_LIB_KEY_H

#include <keyutils.h>
#include <string.h>

#include "include/uapi/ecc_neon.h"
#include "tools/lib/key/types.h"

#define HPKE_MAX_LEN	(ECC_NEON_MAX_MESSAGE_LEN + ECN_MAX_ENC_LEN + 16)

enum ecn_sig_format {
	ECN_SIG_DER,
	ECN_SIG_P1363,
};

/* PSS has MGF1 with the signature's hash.  It signs with a salt as long as that, and takes any. */
enum ecn_padding {
	ECN_PAD_PKCS1,
	ECN_PAD_PSS,
};

/**
 * struct ecn_key - a key's public side; it holds no resource, and may be copied
 * @serial: the kernel's number for it, or 0 if it was read from a file
 * @type: its type
 * @use: its use
 * @max_der_len: the longest signature, if that is its use and it is on a curve
 * @point: its public half, of ecn_point_len() bytes
 */
struct ecn_key {
	key_serial_t serial;
	const struct ecn_type *type;
	enum ecn_use use;
	unsigned int max_der_len;
	uint8_t point[ECN_MAX_POINT_LEN];
};

/* For a path that runs for each signature: this leaves out the room that no curve needs. */
static inline void ecn_key_copy(struct ecn_key *to, const struct ecn_key *from)
{
	if (from->type && (ecn_is_rsa(from->type) || ecn_is_pq(from->type)))
		*to = *from;
	else
		memcpy(to, from, offsetof(struct ecn_key, point) + ECN_MAX_CURVE_POINT_LEN);
}

/* Learn about the key @serial.  -EOPNOTSUPP if it is not the module's, or its type has no row. */
int ecn_key_open(struct ecn_key *key, key_serial_t serial);

/* All that is known of a key on a curve that was added to the module, and not to types.c. */
struct other_key {
	char type[ECC_NEON_CURVE_NAME_LEN];
	enum ecn_use use;
};

bool ecn_key_is_other(struct other_key *other, key_serial_t serial);

/* Whether the two have one type and public half. */
bool ecn_key_same(const struct ecn_key *a, const struct ecn_key *b);

/*
 * Sign on a curve, in one system call.  @data is a digest of 20 to 64 bytes.  If ecn_signs_messages(), it
 * is the message, which may be empty: over ECC_NEON_MAX_SIGNED_LEN bytes that is -EMSGSIZE,
 * and either @format gives the type's one form, of twice ecn_order_len() bytes.
 */
int ecn_key_sign(const struct ecn_key *key, enum ecn_sig_format format,
		 uint8_t sig[ECN_MAX_SIG_LEN], const uint8_t *data, size_t len);

/* The same.  0 if the signature is good, -EKEYREJECTED if it is wrong or malformed. */
int ecn_key_verify(const struct ecn_key *key, enum ecn_sig_format format, const uint8_t *sig,
		   size_t sig_len, const uint8_t *data, size_t len);

/* ECDH with the point @peer, which is on the key's curve. */
int ecn_key_derive(const struct ecn_key *key, uint8_t secret[ECN_MAX_FIELD_LEN],
		   const uint8_t *peer);

/* HPKE. */
int ecn_key_encrypt(const struct ecn_key *key, uint8_t out[HPKE_MAX_LEN], const uint8_t *in,
		    size_t len);
int ecn_key_decrypt(const struct ecn_key *key, uint8_t out[HPKE_MAX_LEN], const uint8_t *in,
		    size_t len);

/* The same with enc=hpke-x.  -EPROTONOSUPPORT if the module is too old for that. */
int ecn_key_request(const struct ecn_key *key, bool seal, uint8_t *out, size_t size,
		    const uint8_t *request, size_t len);

/* The KEM of that HPKE.  The first gives ecn_enc_len() bytes, and then the secret. */
int ecn_key_encapsulate(const struct ecn_key *key,
			uint8_t out[ECN_MAX_ENC_LEN + ECN_MAX_KEM_SECRET_LEN]);
int ecn_key_decapsulate(const struct ecn_key *key, uint8_t secret[ECN_MAX_KEM_SECRET_LEN],
			const uint8_t *enc);

/*
 * RSA.  @hash is libcrypto's NID of SHA-224, SHA-256, SHA-384 or SHA-512, or for OAEP of SHA-1
 * too; any other is -EINVAL.  Signatures and ciphertexts have ecn_field_len() bytes.
 */
bool ecn_rsa_signs_with(int hash);
bool ecn_rsa_encrypts_with(int hash);

/* In one system call. */
int ecn_rsa_sign(const struct ecn_key *key, enum ecn_padding padding, int hash,
		 uint8_t sig[ECN_MAX_RSA_LEN], const uint8_t *digest, size_t len);

/* 0 if the signature is good, -EKEYREJECTED if it is wrong or malformed. */
int ecn_rsa_verify(const struct ecn_key *key, enum ecn_padding padding, int hash,
		   const uint8_t *sig, size_t sig_len, const uint8_t *digest, size_t len);

/* OAEP, with @hash in MGF1 too, and no label.  A longer message than this is -EMSGSIZE. */
size_t ecn_rsa_message_limit(const struct ecn_type *type, int hash);
int ecn_rsa_encrypt(const struct ecn_key *key, int hash, uint8_t out[ECN_MAX_RSA_LEN],
		    const uint8_t *in, size_t len);

/* Every bad ciphertext is -EBADMSG. */
int ecn_rsa_decrypt(const struct ecn_key *key, int hash, uint8_t out[ECN_MAX_RSA_LEN],
		    const uint8_t *in, size_t len);

/* The sealed form of a key that was added to be sealed. */
int ecn_key_sealed(const struct ecn_key *key, uint8_t out[ECC_NEON_MAX_SEALED_LEN]);

/* Its counters and options, in this machine's byte order. */
int ecn_key_usage(const struct ecn_key *key, struct ecc_neon_usage *usage);

/* The header of a container.  @type may be NULL. */
struct ecc_neon_key_header ecn_header(int kind, const struct ecn_type *type, enum ecn_use use);

/* Read a container of ECC_NEON_KIND_PUBLIC.  The point is not validated. */
bool ecn_key_from_container(struct ecn_key *key, const uint8_t *container, size_t len);

#endif
