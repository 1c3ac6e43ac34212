// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "api/rsa/padding.h"
#include "fp/mask.h"

#define SEPARATOR	0x01	/* ends the zeros of a data block, in PSS and OAEP */
#define PSS_TRAILER	0xbc
#define PSS_SPARE_BIT	0x80	/* clear, so that the number is below the modulus */

const struct ecc_rsa_hash *ecc_rsa_hash_find(const char *name)
{
	static const struct ecc_rsa_hash hashes[] = {
		{ "sha256", 32, 1 }, { "sha384", 48, 2 }, { "sha512", 64, 3 }, { "sha224", 28, 4 },
		{ "sha1", 20, 0 },
	};
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(hashes); i++)
		if (!strcmp(name, hashes[i].name))
			return &hashes[i];
	return NULL;
}

/* Section 9.2: 00 01 ff ... ff 00 DigestInfo */
void ecc_rsa_pad_v15(const struct ecc_rsa_padding *pad, u8 *em, const u8 *digest)
{
	const struct ecc_rsa_hash *hash = pad->hash;
	const u8 info[] = {
		ECC_DER_SEQUENCE, 17 + hash->len,
		ECC_DER_SEQUENCE, 13,
		/* 2.16.840.1.101.3.4.2 */
		ECC_DER_OID, 9, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02, hash->arc,
		ECC_DER_NULL, 0,
		ECC_DER_OCTET_STRING, hash->len,
	};
	unsigned int start = pad->len - hash->len - sizeof(info);

	memset(em, 0xff, start);
	em[0] = 0;
	em[1] = 1;
	em[start - 1] = 0;
	memcpy(em + start, info, sizeof(info));
	memcpy(em + start + sizeof(info), digest, hash->len);
}

/* Appendix B.2.1: @data ^= MGF1(@seed) */
static int apply_mask(struct ecc_rsa_padding *pad, u8 *data, unsigned int len, const u8 *seed,
		      unsigned int seed_len)
{
	u8 counter[4] = { };	/* no modulus is long enough to need a carry */
	unsigned int i;
	int err;

	for (; len; counter[3]++) {
		err = ecc_digest(&pad->digest, pad->block, seed, seed_len, counter, sizeof(counter));
		if (err)
			return err;
		for (i = 0; i < pad->hash->len && len; i++, len--)
			*data++ ^= pad->block[i];
	}
	return 0;
}

/* In both schemes, the data block has all but a digest and one byte. */
static unsigned int data_block_len(const struct ecc_rsa_padding *pad)
{
	return pad->len - pad->hash->len - 1;
}

/* Fill [@start, @end) with zeros, the separator and @tail. */
static void put_separated(u8 *start, u8 *end, const u8 *tail, size_t len)
{
	u8 *separator = end - len - 1;

	memset(start, 0, separator - start);
	*separator = SEPARATOR;
	memcpy(separator + 1, tail, len);
}

static int hash_salted(struct ecc_rsa_padding *pad, u8 *out, const u8 *digest, const u8 *salt,
		       unsigned int salt_len)
{
	memset(pad->block, 0, ECC_RSA_PSS_ZEROS);
	memcpy(pad->block + ECC_RSA_PSS_ZEROS, digest, pad->hash->len);
	return ecc_digest(&pad->digest, out, pad->block, ECC_RSA_PSS_ZEROS + pad->hash->len, salt,
			  salt_len);
}

/* Section 9.1.1: (00 ... 00 01 salt) ^ MGF1(H), H, bc */
int ecc_rsa_pad_pss(struct ecc_rsa_padding *pad, u8 *em, const u8 *digest, const u8 *salt)
{
	unsigned int hash_len = pad->hash->len, db_len = data_block_len(pad);
	u8 *h = em + db_len;
	int err;

	put_separated(em, h, salt, hash_len);
	err = hash_salted(pad, h, digest, salt, hash_len) ?: apply_mask(pad, em, db_len, h, hash_len);
	em[0] &= ~PSS_SPARE_BIT;
	em[pad->len - 1] = PSS_TRAILER;
	return err;
}

int ecc_rsa_check_pss_var(struct ecc_rsa_padding *pad, u8 *em, const u8 *digest)
{
	unsigned int hash_len = pad->hash->len, db_len = data_block_len(pad), i = 0;
	const u8 *h = em + db_len;
	int err;

	if (em[0] & PSS_SPARE_BIT || em[pad->len - 1] != PSS_TRAILER)
		return -EKEYREJECTED;
	err = apply_mask(pad, em, db_len, h, hash_len);
	if (err)
		return err;
	em[0] &= ~PSS_SPARE_BIT;

	while (i < db_len - 1 && !em[i])
		i++;
	if (em[i++] != SEPARATOR)
		return -EKEYREJECTED;
	return hash_salted(pad, pad->block, digest, em + i, db_len - i) ?:
	       memcmp(pad->block, h, hash_len) ? -EKEYREJECTED : 0;
}

static int hash_label(struct ecc_rsa_padding *pad, u8 *out)
{
	static const u8 empty[1];

	return ecc_digest(&pad->digest, out, empty, 0, empty, 0);
}

/* Section 7.1.1: 00, seed ^ MGF1(DB), DB; DB = (hash of the label, 00 ... 00 01 M) ^ MGF1(seed) */
int ecc_rsa_pad_oaep(struct ecc_rsa_padding *pad, u8 *em, struct ecc_der message, const u8 *seed)
{
	unsigned int hash_len = pad->hash->len, db_len = data_block_len(pad);
	u8 *db = em + 1 + hash_len;

	if (message.len > db_len - hash_len - 1)
		return -EMSGSIZE;
	em[0] = 0;
	memcpy(em + 1, seed, hash_len);
	put_separated(db + hash_len, db + db_len, message.data, message.len);
	return hash_label(pad, db) ?: apply_mask(pad, db, db_len, seed, hash_len) ?:
	       apply_mask(pad, em + 1, hash_len, db, db_len);
}

int ecc_rsa_unpad_oaep(struct ecc_rsa_padding *pad, u8 *em)
{
	unsigned int hash_len = pad->hash->len, db_len = data_block_len(pad), i;
	u8 *seed = em + 1, *db = seed + hash_len;
	u32 wrong = em[0], all_zero = ~0U;
	int err;

	err = apply_mask(pad, seed, hash_len, db, db_len) ?:
	      apply_mask(pad, db, db_len, seed, hash_len) ?: hash_label(pad, pad->block);
	if (err)
		return err;

	for (i = 0; i < hash_len; i++)
		wrong = fp_barrier(wrong | (db[i] ^ pad->block[i]));
	/* The first byte that is not zero may have no bit but the separator's. */
	for (; i < db_len; i++) {
		wrong |= all_zero & db[i] & ~SEPARATOR;
		all_zero &= fp_mask_zero(db[i]);
	}
	/* The caller is told, and Manger's attack needs to know which part was wrong. */
	if (!fp_declassify(fp_mask_zero(wrong | all_zero)))
		return -EBADMSG;

	/* These zeros give the length of the message, which the caller is about to get. */
	i = hash_len;
	while (fp_declassify(fp_mask_zero(db[i])))
		i++;
	return db_len - i - 1;
}
