// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/oid_registry.h>
#include <linux/random.h>

#include "api/ec/curves.h"
#include "api/ec/ed25519.h"
#include "api/ec/ed25519_type.h"
#include "api/ec/nonce.h"
#include "api/keys/glitch.h"
#include "api/keys/registry.h"

#define FIELD_BITS	255

static struct ecc_type *curve25519;
static struct ec_eddsa *arithmetic;
static DEFINE_MUTEX(arithmetic_lock);	/* held while that is being built */

static struct ec_eddsa *peek_arithmetic(void)
{
	/* Pairs with the release in build_arithmetic(). */
	return smp_load_acquire(&arithmetic);
}

static int build_arithmetic(void)
{
	struct ec_group *group = ecc_group_get(curve25519);
	struct ec_eddsa *ed;

	if (IS_ERR(group))
		return PTR_ERR(group);
	ed = ec_eddsa_create(group);
	if (IS_ERR(ed))
		return PTR_ERR(ed);
	/* Whoever sees the pointer must see the table. */
	smp_store_release(&arithmetic, ed);
	return 0;
}

static int ed25519_prepare(struct ecc_type *type)
{
	int err;

	if (peek_arithmetic())
		return 0;
	/* This finds SHA-512, without which no key of this type is of any use. */
	err = ecc_nonce_prepare();
	if (err)
		return err;

	mutex_lock(&arithmetic_lock);
	err = arithmetic ? 0 : build_arithmetic();
	mutex_unlock(&arithmetic_lock);
	return err;
}

static void ed25519_status(struct ecc_type *type, struct ecc_status *status)
{
	struct ec_eddsa *ed = peek_arithmetic();
	enum ecc_level level;

	ecc_curve_status(curve25519, status);
	status->table_bytes = ed ? ec_eddsa_table_size(ed) : 0;
	for (level = 0; level < ECC_NR_LEVELS; level++)
		status->served[level] = ed ? ec_eddsa_served(ed, level) : 0;
}

static int ed25519_time(struct ecc_type *type, unsigned int index, struct ecc_timing *timing)
{
	return ecc_curve_time(curve25519, index, timing);
}

static struct ecc_ed25519_key *data_of(const struct ecc_key *key)
{
	return (struct ecc_ed25519_key *)key->data;
}

static int ed25519_import_public(struct ecc_key *key, struct ecc_der raw, enum ecc_dialect dialect)
{
	int err;

	if (raw.len != EC_EDDSA_LEN)
		return ecc_refuse(key->type, ECC_REFUSED_LENGTH, -EINVAL);
	err = ecc_ed25519_set_public_var(data_of(key), peek_arithmetic(), raw.data);
	return err == -EINVAL ? ecc_refuse(key->type, ECC_REFUSED_POINT, err) : err;
}

static int ed25519_derive(struct ecc_key *key, const u8 *seed)
{
	return ecc_checked(key->type, ecc_ed25519_set_seed(data_of(key), peek_arithmetic(), seed));
}

static int ed25519_import_private(struct ecc_key *key, struct ecc_der raw, enum ecc_dialect dialect)
{
	if (raw.len != EC_EDDSA_LEN)
		return ecc_refuse(key->type, ECC_REFUSED_LENGTH, -EINVAL);
	return ed25519_derive(key, raw.data);
}

static int ed25519_generate(struct ecc_key *key)
{
	u8 seed[EC_EDDSA_LEN];
	int err;

	err = get_random_bytes_wait(seed, sizeof(seed)) ?: ed25519_derive(key, seed);
	memzero_explicit(seed, sizeof(seed));
	return err;
}

/* The public half came with the seed.  That of a file is only compared, to catch damage. */
static int ed25519_complete(struct ecc_key *key, struct ecc_der claimed)
{
	const struct ecc_der public = { data_of(key)->pub, EC_EDDSA_LEN };

	if (claimed.len && !ecc_der_equal(claimed, public))
		return ecc_refuse(key->type, ECC_REFUSED_POINT, -EKEYREJECTED);
	return 0;
}

static int ed25519_export_public(const struct ecc_key *key, u8 *out, void *space)
{
	memcpy(out, data_of(key)->pub, EC_EDDSA_LEN);
	return 0;
}

static unsigned int ed25519_export_private(const struct ecc_key *key, u8 *out)
{
	memcpy(out, data_of(key)->seed, EC_EDDSA_LEN);
	return EC_EDDSA_LEN;
}

static const struct ecc_type_ops ed25519_ops = {
	.import_public	= ed25519_import_public,
	.import_private	= ed25519_import_private,
	.generate	= ed25519_generate,
	.derive		= ed25519_derive,
	.complete	= ed25519_complete,
	.export_public	= ed25519_export_public,
	.export_private	= ed25519_export_private,
	.parse_pkcs8	= ecc_parse_rfc8410_secret,
	.prepare	= ed25519_prepare,
	.status		= ed25519_status,
	.time		= ed25519_time,
};

static unsigned int ed25519_max_len(const struct ecc_type *type, const struct ecc_scheme *scheme)
{
	return ECC_ED25519_SIG_LEN;
}

static int ed25519_sign(const struct ecc_key *key, const struct ecc_signing *how, u8 *out,
			struct ecc_der in)
{
	int err = ecc_ed25519_sign(data_of(key), out, in.data, in.len, how->verified, how->space);

	return ecc_checked(key->type, err) ?: ECC_ED25519_SIG_LEN;
}

static int ed25519_verify_var(const struct ecc_key *key, const struct ecc_signing *how,
			      struct ecc_der sig, struct ecc_der in)
{
	int err;

	if (sig.len != ECC_ED25519_SIG_LEN)
		return ecc_refuse(key->type, ECC_REFUSED_ENCODING, -EINVAL);
	err = ecc_ed25519_verify_var(data_of(key), sig.data, in.data, in.len, how->space);
	if (err == -EBADMSG)
		return ecc_refuse(key->type, ECC_REFUSED_ENCODING, err);
	if (err == -EKEYREJECTED)
		return ecc_refuse(key->type, ECC_REFUSED_SIGNATURE, err);
	return err;
}

static const struct ecc_scheme pure = { .encoding = "eddsa", .max_len = ECC_NEON_MAX_SIGNED_LEN };

static const struct ecc_signer ed25519_signer = {
	.family		= "ed25519",
	.oid		= OID__NR,	/* the kernel's registry lacks it */
	.prefix		= "",
	.schemes	= &pure,
	.nr_schemes	= 1,
	.max_len	= ed25519_max_len,
	.sign		= ed25519_sign,
	.verify_var	= ed25519_verify_var,
};

/* 1.3.101.112 */
static const u8 id_ed25519[] = { 0x2b, 0x65, 0x70 };

static struct ecc_type ed25519 = {
	.name		= "ed25519",
	.ops		= &ed25519_ops,
	.signer		= &ed25519_signer,
	.bits		= FIELD_BITS,
	.signer_bits	= FIELD_BITS,
	.data_size	= sizeof(struct ecc_ed25519_key),
	.space_size	= EC_SPACE_SIZE,
	.seed_len	= EC_EDDSA_LEN,
	.private_len	= EC_EDDSA_LEN,
	.public_len	= EC_EDDSA_LEN,
	.oid		= { id_ed25519, sizeof(id_ed25519) },
};

int ecc_ed25519_init(void)
{
	/* Now, since whoever prepares a type may hold this lock. */
	ecc_types_lock();
	curve25519 = ecc_type_find("curve25519");
	ecc_types_unlock();
	return ecc_types_register(&ed25519);
}

void ecc_ed25519_exit(void)
{
	ecc_type_unregister(&ed25519);
	if (arithmetic)
		ec_eddsa_destroy(arithmetic);
}

MODULE_ALIAS("crypto-ed25519");
