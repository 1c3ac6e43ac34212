/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * A key type: a name, some sizes and tables of operations.  This is all that the
 * front ends know of an algorithm.  A type leaves out what it cannot do.
 *
 * An operation that fails writes no output, and counts its own refusal unless it
 * says otherwise.  An output may overlap an input.  One that takes @space works in
 * those ecc_type::space_size bytes, leaves no secret there and never sleeps.  Given
 * NULL it may sleep, as all others may.  One whose result fails a check passes -EIO
 * through ecc_checked().
 *
 * This needs only compat/base.h, so it also builds in user space.
 */
#ifndef ECC_API_KEYS_TYPE_H
#define ECC_API_KEYS_TYPE_H

#include "api/lib/der.h"
#include "arch/level.h"

struct ecc_key;
struct ecc_payload;
struct ecc_type;
struct module;

enum ecc_refusal {
	ECC_REFUSED_LENGTH,	/* an input's length, or a short output buffer */
	ECC_REFUSED_POINT,	/* a public key that is not valid */
	ECC_REFUSED_SCALAR,	/* a private key that is not valid */
	ECC_REFUSED_NO_KEY,	/* the key is missing, or was used up */
	ECC_REFUSED_ENCODING,	/* a malformed signature or key container */
	ECC_REFUSED_SIGNATURE,	/* a well-formed signature that is wrong */
	ECC_REFUSED_CIPHERTEXT,	/* a ciphertext that was changed or cut */
	ECC_NR_REFUSALS
};

/* Where an input comes from, for a type that must read some more loosely than others. */
enum ecc_dialect {
	ECC_STRICT,
	ECC_FROM_FILE,	/* a payload: whatever writers of key files produce */
	ECC_AS_KERNEL,	/* a signature driver's caller: what the kernel's own driver takes */
	ECC_CODED,	/* a key file's own DER, and not a raw key */
	ECC_CANDIDATES,	/* for a curve: raw private keys, of which the first valid one is meant */
};

struct ecc_status {
	enum ecc_level level;
	size_t table_bytes;
	unsigned long served[ECC_NR_LEVELS];
};

/* How long one back end takes for a typical private operation. */
struct ecc_timing {
	const char *name;
	enum ecc_level level;
	bool chosen;
	u64 nanoseconds;
};

/**
 * struct ecc_type_ops - making keys, and taking them apart
 *
 * The first five fill in the data of a new key, which starts as zeros.  That is the
 * only time at which it changes.  The last six are optional, as are @generate and
 * @derive.
 *
 * @import_public: from a raw public key, or an ECC_CODED one; it validates that
 * @import_private: from a raw private key, or from what @parse_pkcs8 found
 * @generate: a private half at random, once the kernel has entropy
 * @derive: a private half from ecc_type::seed_len uniform bytes; a stored format
 * @complete: compute the public half of a private one.  -EKEYREJECTED if @claimed
 *	is not empty and is another
 * @export_public: write the raw public key, computing it if @complete was left out
 * @export_private: write the raw private key, for sealing; returns its length
 * @parse_pkcs8: find the secret, and any public half, in PKCS#8's privateKey
 * @parse_file: likewise in the fields of a DER format of the type's own.  -EBADMSG
 *	unless they name this type
 * @prepare: do what the first use needs, such as building tables
 * @status: fill in what sysfs shows; it starts as zeros
 * @time: time the back end at @index, on public numbers; -ENOENT past the last
 */
struct ecc_type_ops {
	int (*import_public)(struct ecc_key *key, struct ecc_der raw, enum ecc_dialect dialect);
	int (*import_private)(struct ecc_key *key, struct ecc_der raw, enum ecc_dialect dialect);
	int (*generate)(struct ecc_key *key);
	int (*derive)(struct ecc_key *key, const u8 *seed);
	int (*complete)(struct ecc_key *key, struct ecc_der claimed);
	int (*export_public)(const struct ecc_key *key, u8 *out, void *space);
	unsigned int (*export_private)(const struct ecc_key *key, u8 *out);
	bool (*parse_pkcs8)(struct ecc_payload *payload, struct ecc_der in);
	int (*parse_file)(struct ecc_payload *payload, struct ecc_der fields);
	int (*prepare)(struct ecc_type *type);
	void (*status)(struct ecc_type *type, struct ecc_status *status);
	int (*time)(struct ecc_type *type, unsigned int index, struct ecc_timing *timing);
};

/**
 * struct ecc_coding - for a type whose key files hold DER of any length, and not raw keys
 * @check_size: for a parsed file: -EINVAL if that DER is malformed, and -EOPNOTSUPP if
 *	the key has another size than ecc_payload::type, which may be that of another type
 * @put_public: write the DER for a raw public key, unless @out is NULL; returns its length
 */
struct ecc_coding {
	int (*check_size)(const struct ecc_payload *payload);
	unsigned int (*put_public)(u8 *out, const struct ecc_type *type, const u8 *raw);
};

/**
 * struct ecc_scheme - one way to sign
 * @encoding: keyctl's enc=; NULL if only the crypto API has it
 * @template: the crypto API knows it as TEMPLATE(NAME); if NULL, by the bare name
 * @id: for the type's own use
 * @min_len: the least that user space may have signed
 * @max_len: the most; for a whole message, also in the crypto API
 * @cut_len: if the input is a digest, how much of it can matter; else 0
 */
struct ecc_scheme {
	const char *encoding;
	const char *template;
	unsigned int id;
	unsigned int min_len, max_len, cut_len;
};

/*
 * The particulars of one signature.  @hash is NULL if none was named.  @verified says that it
 * will be verified, so the signer must see to it that any harmful fault makes it invalid.
 */
struct ecc_signing {
	const struct ecc_scheme *scheme;
	const char *hash;
	enum ecc_dialect dialect;
	bool verified;
	void *space;
};

/**
 * struct ecc_signer - signatures
 * @family: the algorithm's name in certificates
 * @oid: its enum OID
 * @prefix: with the type's name, that of its drivers and sockets; NULL for none
 * @schemes: where there is room for only one, it is the first
 * @nr_schemes: how many
 * @max_len: the length of the longest signature
 * @prepare: optional; must have succeeded before @sign is called
 * @sign: returns the length; @out has room for @max_len.  A whole message is the
 *	front end's own copy, and so may be read again.  Call it through ecc_key_sign()
 * @verify_var: -EKEYREJECTED for a wrong signature
 * @check_encoding_var: optional; the part of @verify_var that needs no key
 */
struct ecc_signer {
	const char *family;
	unsigned int oid;
	const char *prefix;
	const struct ecc_scheme *schemes;
	unsigned int nr_schemes;
	unsigned int (*max_len)(const struct ecc_type *type, const struct ecc_scheme *scheme);
	int (*prepare)(void);
	int (*sign)(const struct ecc_key *key, const struct ecc_signing *how, u8 *out,
		    struct ecc_der in);
	int (*verify_var)(const struct ecc_key *key, const struct ecc_signing *how,
			  struct ecc_der sig, struct ecc_der in);
	int (*check_encoding_var)(struct ecc_type *type, const struct ecc_signing *how,
				  struct ecc_der sig);
};

/**
 * struct ecc_agreement - key agreement
 * @prefix: with the type's name, that of its driver and sockets; NULL for none
 * @packed: whether the driver's secret is what crypto_ecdh_encode_key() makes
 * @agree: write the secret shared with a bare public key.  -EINVAL, which is the
 *	caller's to count, if that is not valid
 * @add_drivers: optional; ecc_alg_add() what other protocols these keys have
 */
struct ecc_agreement {
	const char *prefix;
	bool packed;
	int (*agree)(const struct ecc_key *key, u8 *secret, const u8 *peer, void *space);
	int (*add_drivers)(struct ecc_type *type);
};

/**
 * struct ecc_kem - key encapsulation, which gives the type HPKE
 * @encapsulate: make a secret and its encapsulation @enc for the public half.  A
 *	failure may leave part of @enc written
 * @decapsulate: -EBADMSG, which is the caller's to count, if @enc is not valid
 */
struct ecc_kem {
	int (*encapsulate)(const struct ecc_key *key, u8 *secret, u8 *enc);
	int (*decapsulate)(const struct ecc_key *key, u8 *secret, const u8 *enc);
};

/**
 * struct ecc_cipher - public-key encryption of the type's own; it has no driver or socket
 * @encoding: keyctl's enc=
 * @withheld: the algorithm's unsafe values of enc=, then NULL.  They are -EOPNOTSUPP,
 *	but for signing and verifying with one that is also a scheme
 * @max_len: the length of the longest ciphertext
 * @encrypt: returns the length, or -EOVERFLOW if @out_len is less.  @hash is NULL if
 *	none was named.  -EMSGSIZE for a message that is too long
 * @decrypt: likewise, but -EBADMSG for every bad ciphertext
 */
struct ecc_cipher {
	const char *encoding;
	const char * const *withheld;
	unsigned int (*max_len)(const struct ecc_type *type);
	int (*encrypt)(const struct ecc_key *key, const char *hash, u8 *out, size_t out_len,
		       struct ecc_der in);
	int (*decrypt)(const struct ecc_key *key, const char *hash, u8 *out, size_t out_len,
		       struct ecc_der in);
};

/**
 * struct ecc_type - a kind of key, such as "nist-p256"
 * @name: under ECC_NEON_CURVE_NAME_LEN bytes
 * @owner: the module to pin, if it is not this one
 * @ops: what every type has
 * @signer: NULL if it cannot sign
 * @agreement: NULL if it cannot agree
 * @kem: NULL if it cannot encapsulate
 * @cipher: NULL if it cannot encrypt, or only by HPKE
 * @coding: NULL if its key files hold raw keys
 * @bits: the size of a key, as keyctl reports it
 * @signer_bits: the same for the crypto API's sig type
 * @in_kernel: whether the kernel has a signature driver of the same name
 * @needs_container: whether a plain key file is left to the kernel's own parsers
 * @data_size: bytes in ecc_key::data
 * @space_size: bytes in a workspace
 * @seed_len: bytes that ecc_type_ops::derive takes
 * @private_len: bytes in a raw private key; with a @coding, the most
 * @public_len: bytes in a raw public key, as containers, SPKI and HPKE have it
 * @marker: how each of those begins; without that, it is bare
 * @secret_len: bytes in an agreed secret
 * @oid: the algorithm in PKCS#8 and SPKI; empty if the type has no key files
 * @parameters_tag: the tag of that algorithm's parameters; 0 if it has none
 * @parameters: their contents
 * @kem_id: the KEM's number in HPKE
 * @kdf_id: that of its default KDF
 * @kem_len: bytes in an encapsulation
 * @kem_secret_len: bytes in its secret; 64 at most
 * @next: the next type in the registry
 * @refusals: by cause
 * @failed_checks: results that were withheld
 */
struct ecc_type {
	const char *name;
	struct module *owner;
	const struct ecc_type_ops *ops;
	const struct ecc_signer *signer;
	const struct ecc_agreement *agreement;
	const struct ecc_kem *kem;
	const struct ecc_cipher *cipher;
	const struct ecc_coding *coding;
	unsigned int bits, signer_bits;
	bool in_kernel, needs_container;
	unsigned int data_size, space_size;
	unsigned int seed_len, private_len, public_len;
	struct ecc_der marker;
	unsigned int secret_len;
	struct ecc_der oid;
	u8 parameters_tag;
	struct ecc_der parameters;
	u16 kem_id, kdf_id;
	unsigned int kem_len, kem_secret_len;

	struct ecc_type *next;
	atomic_long_t refusals[ECC_NR_REFUSALS];
	atomic_long_t failed_checks;
};

/* The registry's list.  Walk it between ecc_types_lock() and ecc_types_unlock(). */
extern struct ecc_type *ecc_types;

#define ecc_for_each_type(type, first)	for ((type) = (first); (type); (type) = (type)->next)

static inline struct ecc_type *ecc_type_find(const char *name)
{
	struct ecc_type *type;

	ecc_for_each_type(type, ecc_types)
		if (!strcmp(type->name, name))
			break;
	return type;
}

static inline unsigned int ecc_bare_len(const struct ecc_type *type)
{
	return type->public_len - type->marker.len;
}

/* Count one refusal, and return @err.  Any context. */
static inline int ecc_refuse(struct ecc_type *type, enum ecc_refusal cause, int err)
{
	atomic_long_inc(&type->refusals[cause]);
	return err;
}

/* A digest may be cut to what matters, but a whole message must fit. */
static inline int ecc_check_message_len(struct ecc_type *type, const struct ecc_scheme *scheme,
					size_t len)
{
	if (!scheme->cut_len && len > scheme->max_len)
		return ecc_refuse(type, ECC_REFUSED_LENGTH, -EMSGSIZE);
	return 0;
}

#endif
