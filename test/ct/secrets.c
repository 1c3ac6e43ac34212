// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* All that ec/ does with a secret, and as much of api/ as runs in user space. */
#include "api/ec/ecdsa.h"
#include "api/ec/ed25519.h"
#include "test/ct/ct.h"
#include "test/user/lib/ref.h"

#define SEC1_VERSION	"\x02\x01\x01"

struct secrets secrets;

static u8 peer[2 * EC_MAX_LEN], digest[EC_MAX_LEN];
static struct ecc_pair key;
static struct ec_eddsa *ed;
static struct ecc_curve_type described;

/* A SEC1 key file, and the place of the scalar in it. */
static u8 key_file[2 * EC_MAX_LEN], *key_file_scalar;
static size_t key_file_len;

static const BIGNUM *secret_of(const struct subject *s, unsigned int class)
{
	if (s->curve->kind == EC_MONTGOMERY && class == 2)
		return num_sub(num_pow2(8 * s->len), num(1));
	switch (class) {
	case 0:
		return random_scalar();
	case 1:		/* where the last window may meet a doubling */
		return num(2 * BN_mod_word(ref.n, BIT(EC_WINDOW_BITS)));
	case 2:
		return n_neg(num(2));
	default:
		return num_pow2(s->curve->order_bits / 2);
	}
}

void choose_secrets(const struct subject *s, unsigned int class)
{
	seed_random(s->curve->name, class);
	if (s->curve->kind == KIND_RSA) {
		choose_rsa_secrets(s, class);
		return;
	}
	if (s->curve->kind == KIND_MLKEM) {
		choose_mlkem_secrets(class);
		return;
	}
	nums_begin();
	memcpy(secrets.d, bytes_of(secret_of(s, class)), s->len);
	memcpy(secrets.k, bytes_of(secret_of(s, class)), s->len);
	memset(secrets.seed, class == 2 ? 0xff : 0, sizeof(secrets.seed));
	if (class == 0)
		random_bytes(secrets.seed, sizeof(secrets.seed));
	if (class == 3)
		secrets.seed[s->len / 2] = 1;
	nums_end();
}

static u8 *put(u8 *out, u8 tag, const void *contents, size_t len)
{
	out += ecc_der_put_header(out, tag, len);
	return mempcpy(out, contents, len);
}

static void prepare_key_file(const struct subject *s)
{
	u8 oid[16], fields[sizeof(key_file)], *end;
	size_t oid_len = put(oid, ECC_DER_OID, s->curve->oid, s->curve->oid_len) - oid;

	end = mempcpy(fields, SEC1_VERSION, strlen(SEC1_VERSION));
	end = put(end, ECC_DER_OCTET_STRING, digest, s->len);
	end = put(end, ECC_DER_EXPLICIT(0), oid, oid_len);
	key_file_len = put(key_file, ECC_DER_SEQUENCE, fields, end - fields) - key_file;
	key_file_scalar = key_file + key_file_len - (2 + oid_len) - s->len;
}

unsigned int prepare_operations(const struct subject *s)
{
	bool montgomery = s->curve->kind == EC_MONTGOMERY;

	nums_begin();
	memcpy(peer, montgomery ? bytes_of(ref.g.x) : bytes_of_point(point_mul(num(3), ref.g)),
	       ec_public_len(s->curve));
	memcpy(digest, bytes_of(num_shr(ref.n, 1)), s->len);
	nums_end();
	ecc_curve_describe(&described, s->curve);
	if (!montgomery)
		prepare_key_file(s);
	key.group = s->group;
	must(!ecc_nonce_prepare());

	ec_eddsa_destroy(ed);
	ed = has_eddsa(s) ? eddsa_on(s->group) : NULL;
	return BIT(s->curve->kind) | (ed ? EDDSA : 0);
}

unsigned long operations_served(const struct subject *s)
{
	if (s->curve->kind == KIND_RSA)
		return rsa_engine_served(&engine, s->impl->level);
	if (s->curve->kind == KIND_MLKEM)
		return mlkem_engine_served(&kem, s->impl->level);
	return ec_group_served(s->group, s->impl->level) +
	       (ed ? ec_eddsa_served(ed, s->impl->level) : 0);
}

/* The module's surroundings. */

static const struct ecc_type_ops readers = {
	.parse_pkcs8	= ecc_curve_parse_pkcs8,
	.parse_file	= ecc_curve_parse_sec1,
};

struct ecc_type *ecc_types = &described.type;

void get_random_bytes(void *out, size_t len)
{
	memcpy(out, secrets.seed, len);
}

u64 get_random_u64(void)
{
	u64 factor;

	get_random_bytes(&factor, sizeof(factor));
	return factor;
}

int ecc_curve_refuse(const struct ec_curve *curve, enum ecc_refusal cause, int err)
{
	return err;
}

/* Encoding comes after the last secret, and takes its time. */
unsigned int __wrap_ecc_sig_encode_var(const struct ec_curve *curve, enum ecc_sig_format format,
				       u8 *out, const struct ecc_sig *sig)
{
	memcpy(out, sig->s, ec_field_len(curve));
	return ec_field_len(curve);
}

static int public_key(const struct subject *s, u8 *out)
{
	return ec_public_key(s->group, out, secrets.d, NULL);
}

static int shared_secret(const struct subject *s, u8 *out)
{
	return ecc_pair_set_private(&key, secrets.d, s->len) ?:
	       ec_shared_secret(s->group, out, key.d, peer, NULL);
}

static int sign_with_nonce(const struct subject *s, u8 *out)
{
	return ec_sign(s->group, out + s->len, out, secrets.d, digest, secrets.k, NULL);
}

static int sign_hedged(const struct subject *s, u8 *out)
{
	struct ecc_ecdsa_mode mode = { ECC_SIG_P1363 };

	return ecc_pair_set_private(&key, secrets.d, s->len) ||
	       ecc_ecdsa_sign(&key, mode, out, digest, s->len, NULL) < 0;
}

static int generate(const struct subject *s, u8 *out)
{
	int err = ecc_pair_generate(&key);

	memcpy(out, key.d, s->len);
	return err;
}

/* Secrets of some classes put the first out of range, and others need not. */
static int choose(const struct subject *s, u8 *out)
{
	u8 candidates[3 * EC_MAX_LEN];

	memcpy(candidates, secrets.seed, s->len);
	memcpy(candidates + s->len, secrets.d, s->len);
	memcpy(candidates + 2 * s->len, secrets.k, s->len);
	ec_choose_private(s->group, out, candidates, 3);
	return 0;
}

static int parse(const struct subject *s, u8 *out)
{
	struct ecc_payload payload;
	int err;

	memcpy(key_file_scalar, secrets.d, s->len);
	described.type.ops = &readers;
	err = ecc_payload_parse(&payload, key_file, key_file_len) ?:
	      ecc_pair_set_private(&key, payload.secret.data, payload.secret.len);
	memcpy(out, key.d, s->len);
	return err;
}

static int implicit_signature(const struct subject *s, u8 *out)
{
	return ec_mqv_private(s->group, out, secrets.d, secrets.k, peer);
}

static int eddsa_sign(const struct subject *s, u8 *out)
{
	static struct ecc_ed25519_key pair;

	return ecc_ed25519_set_seed(&pair, ed, secrets.d) ?:
	       ecc_ed25519_sign(&pair, out, digest, s->len, true, NULL);
}

/* A hash would make every class of secret a random one. */
static int eddsa_halves(const struct subject *s, u8 *out)
{
	struct ec_eddsa_point point;
	int err;

	err = ec_eddsa_public_key(ed, out, &point, secrets.d, NULL) ?:
	      ec_eddsa_commit(ed, out, secrets.seed, NULL);
	ec_eddsa_respond(ed, out + s->len, secrets.seed, digest, secrets.d);
	return err;
}

const struct operation operations[] = {
	{ "public key", ANY_KIND, true, public_key },
	{ "shared secret", ANY_KIND, true, shared_secret },
	{ "signature with a given nonce", WEIERSTRASS, true, sign_with_nonce },
	{ "signature with a hedged nonce", WEIERSTRASS, true, sign_hedged },
	{ "choosing among candidates", PRIME, false, choose },
	{ "key generation", ANY_KIND, false, generate },
	{ "key file", WEIERSTRASS, false, parse },
	{ "MQV's implicit signature", WEIERSTRASS, false, implicit_signature },
	{ "Ed25519 key and signature", EDDSA, true, eddsa_sign },
	{ "Ed25519 on chosen hashes", EDDSA, true, eddsa_halves },
	{ }
};
