// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <linux/random.h>

#include "api/rsa/key.h"
#include "api/rsa/types.h"

/* Count what the arithmetic or the reader has against a key. */
static int refuse(struct ecc_key *key, enum ecc_refusal cause, int err)
{
	return err && err != -ENOMEM ? ecc_refuse(key->type, cause, err) : err;
}

/* The numbers are those of a raw key, or have no leading zero; so if they are valid, they fit. */
static int set_public(struct ecc_key *key, struct rsa_number n, struct rsa_number e)
{
	struct ecc_rsa_key *rsa = ecc_rsa_key(key);
	int err = rsa_public_init_var(&rsa->pub, ecc_rsa_engine(key->type), n, e);

	if (err)
		return refuse(key, err == -EOPNOTSUPP ? ECC_REFUSED_LENGTH : ECC_REFUSED_POINT, err);
	memcpy(rsa->raw, n.data, n.len);
	memcpy(rsa->raw + key->type->public_len - e.len, e.data, e.len);
	return 0;
}

int ecc_rsa_import_public(struct ecc_key *key, struct ecc_der in, enum ecc_dialect dialect)
{
	struct ecc_type *type = key->type;
	struct rsa_parts parts;

	if (dialect == ECC_CODED)
		return refuse(key, ECC_REFUSED_ENCODING, ecc_pkcs1_read_public_var(&parts, in)) ?:
		       set_public(key, parts.n, parts.e);
	if (in.len != type->public_len)
		return ecc_refuse(type, ECC_REFUSED_LENGTH, -EINVAL);
	return set_public(key, ecc_rsa_raw_n(type, in.data), ecc_rsa_raw_e(type, in.data));
}

struct import {
	struct rsa_parts parts;
	u8 seed[RSA_MAX_LEN];
};

static int import(struct import *op, struct ecc_key *key, struct ecc_der der)
{
	struct ecc_rsa_key *rsa = ecc_rsa_key(key);
	int err;

	err = ecc_pkcs1_read_private(&op->parts, der);
	if (err)
		return refuse(key, err == -E2BIG ? ECC_REFUSED_SCALAR : ECC_REFUSED_ENCODING, err);
	err = set_public(key, op->parts.n, op->parts.e);
	if (err)
		return err;

	get_random_bytes(op->seed, ecc_rsa_len(key->type));
	err = rsa_private_init(&rsa->priv, &rsa->pub, &op->parts, op->seed);
	if (err)
		return refuse(key, ECC_REFUSED_SCALAR, err);

	/* Only needless zeros make a valid key longer than this. */
	if (der.len > key->type->private_len)
		return refuse(key, ECC_REFUSED_ENCODING, -EINVAL);
	memcpy(rsa->der, der.data, der.len);
	rsa->der_len = der.len;
	return 0;
}

int ecc_rsa_import_private(struct ecc_key *key, struct ecc_der der, enum ecc_dialect dialect)
{
	struct import *op = kmalloc(sizeof(*op), GFP_KERNEL);
	int err = op ? import(op, key, der) : -ENOMEM;

	kfree_sensitive(op);
	return err;
}

static bool is_number(struct rsa_number a, struct rsa_number padded)
{
	return a.len <= padded.len && !memchr_inv(padded.data, 0, padded.len - a.len) &&
	       !memcmp(padded.data + padded.len - a.len, a.data, a.len);
}

/* The public half came with the private one.  A sealed form claims it raw, and PKCS#8 in DER. */
int ecc_rsa_complete(struct ecc_key *key, struct ecc_der claimed)
{
	struct ecc_type *type = key->type;
	const struct ecc_der raw = { ecc_rsa_key(key)->raw, type->public_len };
	struct rsa_parts parts;

	if (!claimed.len || ecc_der_equal(claimed, raw))
		return 0;
	if (!ecc_pkcs1_read_public_var(&parts, claimed) &&
	    is_number(parts.n, ecc_rsa_raw_n(type, raw.data)) &&
	    is_number(parts.e, ecc_rsa_raw_e(type, raw.data)))
		return 0;
	return ecc_refuse(type, ECC_REFUSED_POINT, -EKEYREJECTED);
}

int ecc_rsa_export_public(const struct ecc_key *key, u8 *out, void *space)
{
	memcpy(out, ecc_rsa_key(key)->raw, key->type->public_len);
	return 0;
}

unsigned int ecc_rsa_export_private(const struct ecc_key *key, u8 *out)
{
	const struct ecc_rsa_key *rsa = ecc_rsa_key(key);

	memcpy(out, rsa->der, rsa->der_len);
	return rsa->der_len;
}
