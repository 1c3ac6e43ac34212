/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * The paddings of RFC 8017.  MGF1 has the same hash as the rest of its scheme, and OAEP's
 * label is empty.  This also builds in user space, given a stand-in for api/lib/digest.h.
 *
 * @em is the encoded message.  It has the ecc_rsa_padding::len bytes of a modulus whose top
 * bit is set, and overlaps no other argument.  A @digest has the length of the hash.
 */
#ifndef ECC_API_RSA_PADDING_H
#define ECC_API_RSA_PADDING_H

#include "api/lib/der.h"
#include "api/lib/digest.h"

#define ECC_RSA_MAX_HASH_LEN	64
#define ECC_RSA_PSS_ZEROS	8

/**
 * struct ecc_rsa_hash - a hash that a padding may use
 * @name: keyctl's hash=, which is also its name in the crypto API
 * @len: bytes in a digest
 * @arc: the last number of its OID, under NIST's hashes; 0 if it is too weak to sign with
 */
struct ecc_rsa_hash {
	char name[sizeof("sha512")];
	u8 len;
	u8 arc;
};

/* NULL if there is none. */
const struct ecc_rsa_hash *ecc_rsa_hash_find(const char *name);

/**
 * struct ecc_rsa_padding - the state of one operation; its owner wipes it
 * @hash: the hash
 * @len: bytes in the modulus; 256 or more
 * @digest: that hash, which the owner opens for PSS and OAEP
 * @block: scratch
 */
struct ecc_rsa_padding {
	const struct ecc_rsa_hash *hash;
	unsigned int len;
	struct ecc_digest digest;
	u8 block[ECC_RSA_PSS_ZEROS + ECC_RSA_MAX_HASH_LEN];
};

/* EMSA-PKCS1-v1_5.  To verify, compare with this: nothing parses one. */
void ecc_rsa_pad_v15(const struct ecc_rsa_padding *pad, u8 *em, const u8 *digest);

/* @salt is as long as @digest. */
int __must_check ecc_rsa_pad_pss(struct ecc_rsa_padding *pad, u8 *em, const u8 *digest,
				 const u8 *salt);

/* Takes a salt of any length, and overwrites @em.  -EKEYREJECTED if it is not for @digest. */
int __must_check ecc_rsa_check_pss_var(struct ecc_rsa_padding *pad, u8 *em, const u8 *digest);

/* @seed is as many random bytes as a digest has.  -EMSGSIZE if @message does not fit. */
int __must_check ecc_rsa_pad_oaep(struct ecc_rsa_padding *pad, u8 *em, struct ecc_der message,
				  const u8 *seed);

/*
 * Returns the length of the message, which it leaves at the end of @em.  Every fault is
 * -EBADMSG, by one path.  That verdict, and then that length, are all that this reveals.
 */
int __must_check ecc_rsa_unpad_oaep(struct ecc_rsa_padding *pad, u8 *em);

#endif
