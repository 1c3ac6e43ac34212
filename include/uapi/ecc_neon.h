/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * What programs need in order to use ecc_neon's keys and sockets.  It includes
 * no kernel header in user space.
 *
 * L is the length of a curve's field in bytes.  A raw private key is L bytes.
 * A bare public key is X then Y, and an encoded point is 04, X, Y.  All are big
 * endian, but on Montgomery curves little endian, where both kinds of public
 * key are u alone.  The "curve" ed25519 has the 32-byte strings of RFC 8032: its
 * raw private key is the seed, and it too has one kind of public key.
 *
 * The "curves" rsa2048, rsa3072 and rsa4096 have L = 256, 384 and 512.  Their raw
 * private key is PKCS#1's RSAPrivateKey in DER.  In place of an encoded point they
 * have n in L bytes and then e in ECC_NEON_RSA_EXPONENT_LEN, both big endian.
 *
 * The post-quantum "curves" have the strings of FIPS 203 and draft-ietf-hpke-pq.  The
 * raw private key is the seed, and the one kind of public key is the encapsulation key.
 * Only the first two have PKCS#8 and SPKI.
 *
 *                    Seed  Public key  Encapsulation  KEM     Default KDF
 *   ml-kem-768       64    1184        1088           0x0041  HKDF-SHA256
 *   ml-kem-1024      64    1568        1568           0x0042  HKDF-SHA384
 *   mlkem768-x25519  32    1216        1120           0x647a  HKDF-SHA256
 *   mlkem768-p256    32    1249        1153           0x0050  HKDF-SHA256
 *   mlkem1024-p384   32    1665        1665           0x0051  HKDF-SHA384
 */
#ifndef _UAPI_ECC_NEON_H
#define _UAPI_ECC_NEON_H

#ifdef __KERNEL__
#include <linux/types.h>
#else
#include <stdint.h>
#endif

/*
 * Adding a key: add_key("asymmetric", description, payload, length, keyring)
 *
 * The payload is SEC1, PKCS#8 or SPKI in DER with a named curve, or a container:
 * this header, and then a body that fills the rest of the payload.  A container
 * reaches the module whatever other parsers the kernel has.  An RSA key needs
 * one: a plain one is left to those parsers.
 *
 * IMA may copy the payload into its log, so pass a private key only by way of
 * ECC_NEON_KIND_INDIRECT.
 *
 * The description is the caller's to choose; an empty one becomes the curve's
 * name, a colon and 16 hex digits of the public key.  /proc/keys shows
 * "DESCRIPTION: ecc_neon CURVE USE []", where USE is "public" if there is none.
 *
 * EBADMSG		no parser knows the payload; for a container, the module
 *			is not loaded
 * EPROTONOSUPPORT	an unknown version, kind or use
 * ENOENT		an unknown curve's name
 * EINVAL		a malformed container, or a key that is not valid
 * EKEYREJECTED		the two halves of the key do not match
 * EOPNOTSUPP		a use that the curve cannot have; a compressed point in SPKI
 * ENOPKG		the kernel lacks a hash or cipher that is needed, or
 *			pkcs8_key_parser got plain PKCS#8 first
 * and for an RSA key:
 * EOPNOTSUPP		another size; ECC_NEON_KIND_GENERATE or ECC_NEON_KIND_PROVISION
 * E2BIG		more than two primes
 * EDOM			primes of unequal length
 * ERANGE		an exponent that is even, under 3 or too long
 * EKEYREJECTED		parts that do not belong together
 * and for ML-KEM's PKCS#8:
 * ENODATA		it has the expanded key alone, and no seed
 * EKEYREJECTED		it has both, and the expanded key is not the seed's
 * and for a source, or the logon key of ECC_NEON_KIND_INDIRECT:
 * ENOKEY		there is none (or EKEYREVOKED, EKEYEXPIRED)
 * EACCES		the caller may not search it
 * EMEDIUMTYPE		a source is neither "trusted" nor "encrypted"; the other
 *			is not "logon", or lacks ECC_NEON_LOGON_PREFIX
 * ENODATA		a source holds under ECC_NEON_MIN_SOURCE_LEN bytes
 * and for ECC_NEON_KIND_OPTIONS and ECC_NEON_KIND_SEALED:
 * EPROTONOSUPPORT	an unknown option, or an unknown version of the sealed form
 * EPERM		the key comes from one source, and was to be sealed under another
 * EKEYREJECTED		the key was sealed under another source
 * EILSEQ		a byte of the sealed form has changed, or the curve or the use
 * EINVAL		the sealed form is cut short, or has bytes after it
 * ENOPKG		the kernel lacks ChaCha20-Poly1305, or CONFIG_AUDIT
 * EOPNOTSUPP		the module was built without sealing
 */
#define ECC_NEON_MAGIC			"ECCN"
#define ECC_NEON_MAGIC_LEN		4
#define ECC_NEON_VERSION		1
#define ECC_NEON_CURVE_NAME_LEN		24

struct ecc_neon_key_header {
	char magic[ECC_NEON_MAGIC_LEN];		/* with no NUL */
	uint8_t version;
	uint8_t kind;
	uint8_t use;
	uint8_t reserved;			/* zero */
	char curve[ECC_NEON_CURVE_NAME_LEN];	/* "nist-p256", then NULs to the end */
};

/* The body is SEC1, PKCS#1, PKCS#8 or SPKI.  The curve's name may be empty. */
#define ECC_NEON_KIND_DER		1
/* The body is a raw private key. */
#define ECC_NEON_KIND_PRIVATE		2
/* The body is an encoded point.  A public key has no use, whatever the header says. */
#define ECC_NEON_KIND_PUBLIC		3
/* There is no body.  This waits until the kernel has entropy. */
#define ECC_NEON_KIND_GENERATE		4
/* The body is the source key's serial number as a big-endian u32, then the label. */
#define ECC_NEON_KIND_PROVISION		5
/*
 * The header has no curve and use 0.  The body is the serial number, as a
 * big-endian u32, of a "logon" key that the caller may search.  That key's
 * description starts with ECC_NEON_LOGON_PREFIX, and its payload is a whole
 * container of any other kind.  It is not needed afterwards.
 */
#define ECC_NEON_KIND_INDIRECT		6
/*
 * The header has no curve and use 0.  The body is two big-endian u32, the options
 * and a source's serial number (0 without ECC_NEON_OPTION_SEAL), and then a whole
 * container of any kind but this one and ECC_NEON_KIND_INDIRECT.
 */
#define ECC_NEON_KIND_OPTIONS		7
/* The body is the source's serial number as a big-endian u32, then what enc=sealed gave. */
#define ECC_NEON_KIND_SEALED		8

/* Seal the private key under the source while it is added, and keep that for enc=sealed. */
#define ECC_NEON_OPTION_SEAL		1
/* Write an audit record for each private operation. */
#define ECC_NEON_OPTION_AUDIT		2

#define ECC_NEON_LOGON_PREFIX		"ecc_neon:"
#define ECC_NEON_MAX_LABEL_LEN		1024	/* any bytes; it may be empty */
#define ECC_NEON_MIN_SOURCE_LEN		32
#define ECC_NEON_MAX_PAYLOAD_LEN	4096
#define ECC_NEON_RSA_EXPONENT_LEN	32

/* When adding: as a plain key file, which signs if it can, and otherwise derives. */
#define ECC_NEON_USE_DEFAULT		0
/* From enc=info: there is no private half. */
#define ECC_NEON_USE_NONE		0
#define ECC_NEON_USE_SIGN		1	/* "sign"; not on Montgomery curves or ML-KEM */
#define ECC_NEON_USE_DERIVE		2	/* "derive"; not on ed25519 or RSA */
#define ECC_NEON_USE_DECRYPT		3	/* "decrypt"; RSA, and curves that have HPKE */

/*
 * Using a key: keyctl_pkey_*(), which need search permission
 *
 * enc=   Call     Use      Input                      Output
 * x962   sign     sign     digest                     DER
 *        verify   -        digest, strict DER
 * p1363  sign     sign     digest                     r then s, each as long as n
 *        verify   -        digest, r then s
 * eddsa  sign     sign     message                    R then S
 *        verify   -        message, R then S
 * pkcs1  sign     sign     digest                     L bytes
 *        verify   -        digest, L bytes
 * pss    sign     sign     digest                     L bytes
 *        verify   -        digest, L bytes
 * oaep   encrypt  -        message                    L bytes
 *        decrypt  decrypt  L bytes                    message
 * hpke   encrypt  -        message                    ciphertext
 *        decrypt  decrypt  ciphertext                 message
 * hpke-x encrypt  -        a request (see below)      ciphertext, exported secret
 *        decrypt  decrypt  a request                  message, exported secret
 * kem    encrypt  -        ignored; may be empty      encapsulation, then secret
 *        decrypt  derive   encapsulation              secret
 * ecdh   decrypt  derive   the peer's key             L bytes
 * spki   decrypt  -        ignored; may be empty      SPKI
 * info   decrypt  -        ignored; may be empty      a container
 * sealed decrypt  -        ignored; may be empty      the sealed form
 * usage  decrypt  -        ignored; may be empty      struct ecc_neon_usage
 *
 * The peer's key is bare, an encoded point or SPKI; its length tells which.
 * enc=info gives a container of ECC_NEON_KIND_PUBLIC that bears the key's curve
 * and use.  It works on every key of this module and on no other.  hash= is
 * optional; if it names SHA-1, SHA-2 or SHA-3, the digest must be of its length.
 * enc=eddsa is for ed25519, and ignores hash=.  It takes the message itself, of 0
 * to ECC_NEON_MAX_SIGNED_LEN bytes; the kernel refuses a longer one with EINVAL.
 *
 * enc=kem is the KEM of the curve's HPKE.  To ML-KEM an encapsulation that was
 * changed is no error: it gives another secret.  One of the wrong length is EINVAL, and
 * one whose point is not valid is EBADMSG.
 *
 * enc=pkcs1, pss and oaep are for RSA.  The first two need hash=, which is sha224,
 * sha256, sha384 or sha512.  OAEP also takes sha1; its default is sha256, and its
 * label is empty.  MGF1 has the same hash.  PSS signs with a salt as long as the
 * digest, and verifies any.  Decrypting with enc=pkcs1, and anything with enc=raw
 * (the default), would be an oracle for the private key, and is EOPNOTSUPP.
 *
 * The kernel refuses an output buffer that is *larger* than keyctl_pkey_query()
 * says for the same enc=, so ask first and offer exactly max_sig_size, or
 * max_dec_size, which equals max_enc_size.  For enc=info that is always
 * ECC_NEON_INFO_LEN on a curve, and the container's length for RSA and ML-KEM.
 * key_size is the length of the field or of the modulus in bits, or 768 or 1024.
 *
 * EACCES		no permission to search the key
 * EPERM		the key has another use, or no private half; for enc=sealed,
 *			it was added without ECC_NEON_OPTION_SEAL
 * EOPNOTSUPP		the curve has no such encoding (m221 has no SPKI)
 * EINVAL		an enc= that is unknown or not for this call, a wrong length,
 *			or a peer that is not valid
 * EKEYREJECTED		a wrong signature
 * EBADMSG		a malformed signature, or a ciphertext that does not open
 * EMSGSIZE		a message over ECC_NEON_MAX_MESSAGE_LEN; for OAEP, over L less
 *			two digests and two bytes
 * EIO			a result failed its check, and was withheld
 * ENOPKG		the kernel lacks a hash or cipher that is needed
 */
#define ECC_NEON_MIN_DIGEST_LEN		20
#define ECC_NEON_MAX_DIGEST_LEN		64
#define ECC_NEON_MAX_MESSAGE_LEN	4096
#define ECC_NEON_MAX_SIGNED_LEN		65535
#define ECC_NEON_INFO_LEN		256
#define ECC_NEON_MAX_SEALED_LEN		4000
#define ECC_NEON_USAGE_LEN		20

/* All are big endian.  The private operations are signing, deriving and decrypting. */
struct ecc_neon_usage {
	uint64_t uses;		/* private operations that succeeded */
	uint64_t refusals;	/* those that the module refused */
	uint32_t flags;		/* the key's ECC_NEON_OPTION_* */
} __attribute__((packed));

/*
 * HPKE with parameters: enc=hpke-x, ECC_NEON_OP_SEAL and ECC_NEON_OP_OPEN
 *
 * A request is this header, whose numbers are big endian; then info, aad and the
 * exporter's context; and last what enc=hpke would take.  The result is what enc=hpke
 * would give, and then @export_len bytes from the same HPKE context.  A header of
 * zeros, but for its version, is enc=hpke.
 *
 * With ECC_NEON_HPKE_NO_MESSAGE a request only exports: there is no aad and no
 * message, and the encapsulation stands in place of the ciphertext.
 * ECC_NEON_AEAD_EXPORT_ONLY needs that flag; the flag and a context each need an
 * @export_len.  Only a message's tag shows that a ciphertext is as it was sent.
 *
 * EPROTONOSUPPORT	an unknown version, flag, KDF or AEAD
 * EINVAL		a request that is cut short or contradicts itself
 * EMSGSIZE		a length over ECC_NEON_MAX_MESSAGE_LEN, which limits each
 */
#define ECC_NEON_HPKE_VERSION		1
#define ECC_NEON_HPKE_NO_MESSAGE	1

/* RFC 9180's numbers.  0 is the curve's default KDF, or AES-256-GCM. */
#define ECC_NEON_KDF_HKDF_SHA256	1
#define ECC_NEON_KDF_HKDF_SHA384	2
#define ECC_NEON_KDF_HKDF_SHA512	3
#define ECC_NEON_AEAD_AES_128_GCM	1
#define ECC_NEON_AEAD_AES_256_GCM	2
#define ECC_NEON_AEAD_CHACHA20_POLY1305	3
#define ECC_NEON_AEAD_EXPORT_ONLY	0xffff

struct ecc_neon_hpke_header {
	uint8_t version;
	uint8_t flags;
	uint16_t kdf;
	uint16_t aead;
	uint16_t info_len;
	uint16_t aad_len;
	uint16_t context_len;
	uint16_t export_len;
} __attribute__((packed));

/*
 * Sockets of AF_ALG, from ecc_neon_afalg.ko: bind(), ALG_SET_KEY, accept()
 *
 * Type      Names                            ALG_SET_KEY
 * kpp       ecdh-CURVE; a Montgomery CURVE   a raw private key; empty to generate
 * akcipher  ecdsa-CURVE, hpke-CURVE, ed25519 a payload as above, on that curve
 *
 * Here the default use is that of the name.  bind() fails with ENOENT for an
 * unknown name or a module that is not loaded, and with EPERM for want of
 * CAP_NET_ADMIN.  ALG_SET_KEY returns 0, or fails as add_key() does, or with
 * EBUSY while an accepted socket is open.  accept() without a key is ENOKEY.
 *
 * A request is a sendmsg() with an ALG_SET_OP control message (a u32), continued
 * by further writes while MSG_MORE is set.  The last write runs the operation
 * and fails if it fails, with the errors of keyctl above.  One read() then takes
 * the whole result, and later ones return 0; after a failure they repeat the
 * error.  Nothing blocks, and the socket can be used again.
 *
 * EINVAL		a write with no operation; a read before the request's end
 * EOPNOTSUPP		an operation that the name does not have
 * EMSGSIZE		more input than the operation can take
 * EBUSY		a write while a result is unread; the result is kept
 * EOVERFLOW		a read that is too short; the result is kept
 */
#define ECC_NEON_OP_DECRYPT		0	/* hpke: ciphertext to message */
#define ECC_NEON_OP_ENCRYPT		1	/* hpke: message to ciphertext */
#define ECC_NEON_OP_SIGN		2	/* ecdsa: digest to DER; ed25519: message to R, S */
/* The signature's length as a big-endian u16, the signature, what was signed; no result */
#define ECC_NEON_OP_VERIFY		3
#define ECC_NEON_OP_PUBLIC_KEY		4	/* any private key: no input; a bare public key */
#define ECC_NEON_OP_SHARED_SECRET	5	/* kpp: the peer's key to L bytes */
#define ECC_NEON_OP_SEAL		6	/* hpke: as encrypting with enc=hpke-x */
#define ECC_NEON_OP_OPEN		7	/* hpke: as decrypting with it */

#endif
