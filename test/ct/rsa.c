// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* All that RSA does with a secret. */
#include "api/rsa/padding.h"
#include "api/rsa/pkcs1.h"
#include "test/ct/ct.h"

#define MESSAGE_LEN	100

static struct rsa_public pub;
static struct ecc_rsa_padding pad;

/* An RSAPrivateKey whose lengths are the same for every key, and the place of each part in it. */
static u8 file[ECC_PKCS1_PRIVATE_LEN(RSA_MAX_LEN)], *places[RSA_PARTS];
static size_t file_len;

static size_t part_len(const struct subject *s, enum rsa_part part)
{
	return part == E ? 3 : 1 + (part < P ? s->len : s->len / 2);
}

static void make_file(const struct subject *s, const struct rsa_numbers *numbers)
{
	u8 *at = mempcpy(file + 4, "\x02\x01\x00", 3);
	enum rsa_part part;

	for (part = 0; part < RSA_PARTS; part++) {
		size_t len = part_len(s, part);

		places[part] = at + ecc_der_put_header(at, ECC_DER_INTEGER, len);
		at = mempcpy(places[part], big_endian(numbers->of[part], len), len);
		if (part >= D)
			memcpy(secrets.parts[part], places[part] + 1, len - 1);
	}
	file_len = at - file;
	ecc_der_put_header(file, ECC_DER_SEQUENCE, file_len - 4);
}

void choose_rsa_secrets(const struct subject *s, unsigned int class)
{
	/* The first byte, the label's hash, the zeros and the separator. */
	size_t faults[SECRET_CLASSES] = { 0, 40, 70, s->len - MESSAGE_LEN - 1 };
	struct rsa_numbers numbers;
	struct rsa_parts parts;

	nums_begin();
	numbers = rsa_numbers(class, num(65537));
	parts = rsa_parts_of(&numbers);
	must(!rsa_public_init_var(&pub, &engine, parts.n, parts.e));
	make_file(s, &numbers);
	memcpy(secrets.good_block, oaep_block(EVP_sha256(), s->len, MESSAGE_LEN, 0, 0), s->len);
	memcpy(secrets.bad_block, oaep_block(EVP_sha256(), s->len, MESSAGE_LEN, faults[class], 2), s->len);
	nums_end();

	memset(secrets.input, -(class == 2), s->len);
	memset(secrets.blinding, -(class == 2), s->len);
	if (!class) {
		random_bytes(secrets.input, s->len);
		random_bytes(secrets.blinding, s->len);
	}
	secrets.input[0] = 0;
	secrets.input[s->len - 1] |= 2 + class;

	pad = (struct ecc_rsa_padding){ .hash = ecc_rsa_hash_find("sha256"), .len = s->len };
	must(!ecc_digest_open(&pad.digest, "sha256"));
}

static int import_and_use(const struct subject *s, u8 *out)
{
	static struct rsa_private key;
	struct rsa_parts parts;
	enum rsa_part part;

	for (part = D; part < RSA_PARTS; part++)
		memcpy(places[part] + 1, secrets.parts[part], part_len(s, part) - 1);
	return ecc_pkcs1_read_private(&parts, (struct ecc_der){ file, file_len }) ?:
	       rsa_private_init(&key, &pub, &parts, secrets.blinding) ?:
	       rsa_private_op(&key, &pub, out, secrets.input, secrets.blinding);
}

static int encrypt(const struct subject *s, u8 *out)
{
	struct ecc_der message = { secrets.input + s->len - MESSAGE_LEN, MESSAGE_LEN };

	return ecc_rsa_pad_oaep(&pad, out, message, secrets.blinding) ?: rsa_public_op(&pub, out, out);
}

static int open_good(const struct subject *s, u8 *out)
{
	return ecc_rsa_unpad_oaep(&pad, memcpy(out, secrets.good_block, s->len)) != MESSAGE_LEN;
}

static int open_bad(const struct subject *s, u8 *out)
{
	return ecc_rsa_unpad_oaep(&pad, memcpy(out, secrets.bad_block, s->len)) != -EBADMSG;
}

const struct operation rsa_operations[] = {
	{ "import and private operation", ANY_RSA, true, import_and_use },
	{ "OAEP encryption", ANY_RSA, false, encrypt },
	{ "a good OAEP block", ANY_RSA, false, open_good },
	{ "OAEP blocks that are bad in different ways", ANY_RSA, false, open_bad },
	{ }
};
