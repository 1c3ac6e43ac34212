// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "oracle.h"

#include <openssl/evp.h>
#include <openssl/obj_mac.h>
#include <string.h>

#define M221_A		117050
#define M221_BASE	4

struct bytes bytes_filled(int byte, size_t len)
{
	struct bytes a;

	MUST(len <= sizeof(a.b));
	a.len = len;
	memset(a.b, byte, len);
	return a;
}

struct bytes bytes_of(const void *data, size_t len)
{
	struct bytes a = bytes_filled(0, len);

	memcpy(a.b, data, len);
	return a;
}

struct bytes bytes_join(struct bytes a, struct bytes b)
{
	MUST(a.len + b.len <= sizeof(a.b));
	memcpy(a.b + a.len, b.b, b.len);
	a.len += b.len;
	return a;
}

struct bytes bytes_part(struct bytes a, size_t from, size_t len)
{
	MUST(from <= a.len && len <= a.len - from);
	return bytes_of(a.b + from, len);
}

bool bytes_equal(struct bytes a, struct bytes b)
{
	return a.len == b.len && !memcmp(a.b, b.b, a.len);
}

BIGNUM *to_number(struct bytes a)
{
	BIGNUM *number = BN_bin2bn(a.b, a.len, NULL);

	MUST(number);
	return number;
}

struct bytes to_bytes(const BIGNUM *number, size_t len)
{
	struct bytes a = bytes_filled(0, len);

	if (BN_bn2binpad(number, a.b, len) < 0)
		a.len = 0;
	return a;
}

static __thread uint64_t random_state;

void random_seed(const char *seed)
{
	for (random_state = 1; *seed; seed++)
		random_state = random_state * 131 + *seed;
}

/* The top half of a linear congruential generator. */
unsigned int random_below(unsigned int limit)
{
	random_state = random_state * 6364136223846793005ULL + 1442695040888963407ULL;
	return (random_state >> 32) * limit >> 32;
}

struct bytes random_bytes(size_t len)
{
	struct bytes a = bytes_filled(0, len);

	while (len--)
		a.b[len] = random_below(256);
	return a;
}

/* The tests' one table of curves; test/keys/curves.sh reads these rows too. */
static struct curve curves[] = {
	{ "nist-p192", NID_X9_62_prime192v1 },
	{ "nist-p224", NID_secp224r1 },
	{ "nist-p256", NID_X9_62_prime256v1, 0x10, 1 },
	{ "nist-p384", NID_secp384r1, 0x11, 2 },
	{ "nist-p521", NID_secp521r1, 0x12, 3 },
	{ "brainpool-p256", NID_brainpoolP256r1 },
	{ "brainpool-p384", NID_brainpoolP384r1 },
	{ "brainpool-p512", NID_brainpoolP512r1 },
	{ "nist-k163", NID_sect163k1 },
	{ "nist-k233", NID_sect233k1 },
	{ "nist-k283", NID_sect283k1 },
	{ "nist-k409", NID_sect409k1 },
	{ "nist-k571", NID_sect571k1 },
	{ "nist-b163", NID_sect163r2 },
	{ "nist-b233", NID_sect233r1 },
	{ "nist-b283", NID_sect283r1 },
	{ "nist-b409", NID_sect409r1 },
	{ "nist-b571", NID_sect571r1 },
	{ "sect163r1", NID_sect163r1 },
	{ "sect193r1", NID_sect193r1 },
	{ "sect193r2", NID_sect193r2 },
	{ "sect239k1", NID_sect239k1 },
	{ "curve25519", NID_X25519, 0x20, 1, 255 },
	{ "curve448", NID_X448, 0x21, 3, 448 },
	{ "m221", NID_undef, 0xff21, 1, 221 },
};

const struct curve *oracle_curve_at(unsigned int index)
{
	struct curve *curve;

	if (index >= ARRAY_SIZE(curves))
		return NULL;
	curve = &curves[index];
	if (curve->bits) {
		curve->len = (curve->bits + 7) / 8;
	} else if (!curve->group) {
		curve->group = EC_GROUP_new_by_curve_name(curve->nid);
		MUST(curve->group);
		curve->n = EC_GROUP_get0_order(curve->group);
		curve->len = (EC_GROUP_get_degree(curve->group) + 7) / 8;
		curve->order_len = BN_num_bytes(curve->n);
	}
	return curve;
}

const struct curve *oracle_curve(const char *name)
{
	const struct curve *curve;
	unsigned int i = 0;

	do {
		curve = oracle_curve_at(i++);
	} while (curve && strcmp(curve->name, name));
	return curve;
}

struct bytes oracle_private(const struct curve *curve)
{
	struct bytes d = random_bytes(curve->len);
	BN_CTX *ctx;
	BIGNUM *k;

	if (!curve->group)
		return d;
	ctx = BN_CTX_new();
	k = to_number(d);
	MUST(BN_mod(k, k, curve->n, ctx) && !BN_is_zero(k));
	d = to_bytes(k, curve->len);
	BN_free(k);
	BN_CTX_free(ctx);
	return d;
}

BIGNUM *oracle_prime(const struct curve *curve)
{
	BIGNUM *p = BN_new(), *less = BN_new();

	MUST(BN_set_bit(p, curve->bits));
	if (curve->nid == NID_X448)
		MUST(BN_set_word(less, 1) && BN_set_bit(less, 224));
	else
		MUST(BN_set_word(less, curve->nid == NID_X25519 ? 19 : 3));
	MUST(BN_sub(p, p, less));
	BN_free(less);
	return p;
}

/*
 * Montgomery's own formulas, and not those of RFC 7748, on (x[0] : z[0]) and
 * (x[1] : z[1]), whose difference is u.  Point @twice is doubled, and the other
 * becomes the sum.
 */
static void ladder_step(BIGNUM **x, BIGNUM **z, int twice, const BIGNUM *u, const BIGNUM *p,
			BN_CTX *ctx)
{
	BIGNUM *a, *b, *c, *d;

	BN_CTX_start(ctx);
	a = BN_CTX_get(ctx);
	b = BN_CTX_get(ctx);
	c = BN_CTX_get(ctx);
	d = BN_CTX_get(ctx);

	/* (x x' - z z')^2 : u (x z' - z x')^2 */
	MUST(BN_mul(a, x[0], x[1], ctx) && BN_mul(b, z[0], z[1], ctx) && BN_sub(a, a, b));
	MUST(BN_mul(c, x[0], z[1], ctx) && BN_mul(d, z[0], x[1], ctx) && BN_sub(c, c, d));
	MUST(BN_mod_sqr(x[!twice], a, p, ctx) && BN_sqr(d, c, ctx));
	MUST(BN_mod_mul(z[!twice], d, u, p, ctx));

	/* (x^2 - z^2)^2 : 4 x z (x^2 + A x z + z^2) */
	MUST(BN_sqr(a, x[twice], ctx) && BN_sqr(b, z[twice], ctx));
	MUST(BN_mul(c, x[twice], z[twice], ctx) && BN_sub(d, a, b));
	MUST(BN_mod_sqr(x[twice], d, p, ctx) && BN_copy(d, c) && BN_mul_word(d, M221_A));
	MUST(BN_add(d, d, a) && BN_add(d, d, b) && BN_lshift(c, c, 2));
	MUST(BN_mod_mul(z[twice], c, d, p, ctx));
	BN_CTX_end(ctx);
}

static struct bytes m221(const struct curve *curve, struct bytes d, struct bytes peer)
{
	BIGNUM *k = BN_lebin2bn(d.b, d.len, NULL), *u = BN_lebin2bn(peer.b, peer.len, NULL);
	BIGNUM *p = oracle_prime(curve), *x[2], *z[2];
	struct bytes out = bytes_filled(0, curve->len);
	BN_CTX *ctx = BN_CTX_new();
	int i;

	BN_CTX_start(ctx);
	for (i = 0; i < 2; i++) {
		x[i] = BN_CTX_get(ctx);
		z[i] = BN_CTX_get(ctx);
	}
	/* This fails, and rightly does nothing, if u is short already. */
	BN_mask_bits(u, curve->bits);
	MUST(BN_one(x[0]) && BN_copy(x[1], u) && BN_one(z[1]));
	for (i = curve->bits - 1; i >= 0; i--)
		ladder_step(x, z, i == (int)curve->bits - 1 || (i >= 3 && BN_is_bit_set(k, i)), u,
			    p, ctx);

	if (BN_is_zero(z[0]) || BN_is_zero(x[0]))
		out.len = 0;
	else
		MUST(BN_mod_inverse(z[1], z[0], p, ctx) && BN_mod_mul(x[0], x[0], z[1], p, ctx) &&
		     BN_bn2lebinpad(x[0], out.b, out.len) > 0);
	BN_CTX_end(ctx);
	BN_CTX_free(ctx);
	BN_free(k);
	BN_free(u);
	BN_free(p);
	return out;
}

static struct bytes rfc7748(const struct curve *curve, struct bytes d, struct bytes peer)
{
	EVP_PKEY *own = EVP_PKEY_new_raw_private_key(curve->nid, NULL, d.b, d.len);
	EVP_PKEY *other = EVP_PKEY_new_raw_public_key(curve->nid, NULL, peer.b, peer.len);
	EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new(own, NULL);
	struct bytes z = bytes_filled(0, curve->len);

	MUST(ctx && EVP_PKEY_derive_init(ctx) > 0 && EVP_PKEY_derive_set_peer(ctx, other) > 0);
	if (EVP_PKEY_derive(ctx, z.b, &z.len) <= 0)
		z.len = 0;
	EVP_PKEY_CTX_free(ctx);
	EVP_PKEY_free(own);
	EVP_PKEY_free(other);
	return z;
}

struct bytes oracle_point(const struct curve *curve, struct bytes pub)
{
	return curve->group ? bytes_join(bytes_filled(4, 1), pub) : pub;
}

static EC_POINT *to_point(const struct curve *curve, struct bytes pub)
{
	struct bytes encoded = oracle_point(curve, pub);
	EC_POINT *point = EC_POINT_new(curve->group);

	MUST(EC_POINT_oct2point(curve->group, point, encoded.b, encoded.len, NULL));
	return point;
}

/* k @point, or k G if that is NULL. */
static struct bytes multiply(const struct curve *curve, const BIGNUM *k, const EC_POINT *point)
{
	struct bytes out = bytes_filled(0, 1 + 2 * curve->len);
	EC_POINT *result = EC_POINT_new(curve->group);

	MUST(EC_POINT_mul(curve->group, result, point ? NULL : k, point, point ? k : NULL, NULL));
	MUST(EC_POINT_point2oct(curve->group, result, POINT_CONVERSION_UNCOMPRESSED, out.b,
				out.len, NULL) == out.len);
	EC_POINT_free(result);
	return bytes_part(out, 1, 2 * curve->len);
}

struct bytes oracle_agree(const struct curve *curve, struct bytes d, struct bytes peer)
{
	EC_POINT *point;
	struct bytes z;
	BIGNUM *k;

	if (!curve->group)
		return curve->nid ? rfc7748(curve, d, peer) : m221(curve, d, peer);
	k = to_number(d);
	point = to_point(curve, peer);
	z = bytes_part(multiply(curve, k, point), 0, curve->len);
	EC_POINT_free(point);
	BN_free(k);
	return z;
}

struct bytes oracle_public(const struct curve *curve, struct bytes d)
{
	struct bytes pub = bytes_filled(0, curve->len);
	BIGNUM *k;

	if (!curve->group) {
		pub.b[0] = curve->nid == NID_X25519 ? 9 : curve->nid == NID_X448 ? 5 : M221_BASE;
		return oracle_agree(curve, d, pub);
	}
	k = to_number(d);
	pub = multiply(curve, k, NULL);
	BN_free(k);
	return pub;
}

static struct bytes encode_signature(ECDSA_SIG *sig)
{
	struct bytes der = bytes_filled(0, i2d_ECDSA_SIG(sig, NULL));
	uint8_t *at = der.b;

	MUST(i2d_ECDSA_SIG(sig, &at) > 0);
	ECDSA_SIG_free(sig);
	return der;
}

struct bytes oracle_der(struct bytes r, struct bytes s)
{
	ECDSA_SIG *sig = ECDSA_SIG_new();

	MUST(ECDSA_SIG_set0(sig, to_number(r), to_number(s)));
	return encode_signature(sig);
}

struct bytes oracle_p1363(const struct curve *curve, struct bytes der)
{
	const uint8_t *at = der.b;
	ECDSA_SIG *sig = d2i_ECDSA_SIG(NULL, &at, der.len);
	struct bytes out;

	MUST(sig);
	out = bytes_join(to_bytes(ECDSA_SIG_get0_r(sig), curve->order_len),
			 to_bytes(ECDSA_SIG_get0_s(sig), curve->order_len));
	ECDSA_SIG_free(sig);
	return out;
}

/* The nonce comes from the seeded stream, so that runs can be repeated. */
struct bytes oracle_sign(const struct curve *curve, struct bytes d, struct bytes digest)
{
	struct bytes nonce = oracle_private(curve);
	BIGNUM *r = to_number(bytes_part(oracle_public(curve, nonce), 0, curve->len));
	BIGNUM *k = to_number(nonce), *secret = to_number(d);
	BN_CTX *ctx = BN_CTX_new();
	EC_KEY *key = EC_KEY_new();
	ECDSA_SIG *sig;

	MUST(EC_KEY_set_group(key, curve->group) && EC_KEY_set_private_key(key, secret));
	MUST(BN_mod(r, r, curve->n, ctx) && BN_mod_inverse(k, k, curve->n, ctx));
	sig = ECDSA_do_sign_ex(digest.b, digest.len, k, r, key);
	MUST(sig);
	EC_KEY_free(key);
	BN_CTX_free(ctx);
	BN_free(secret);
	BN_free(k);
	BN_free(r);
	return encode_signature(sig);
}

bool oracle_verify(const struct curve *curve, struct bytes pub, struct bytes digest,
		   struct bytes der)
{
	EC_POINT *point = to_point(curve, pub);
	EC_KEY *key = EC_KEY_new();
	int verdict;

	MUST(EC_KEY_set_group(key, curve->group) && EC_KEY_set_public_key(key, point));
	verdict = ECDSA_verify(0, digest.b, digest.len, der.b, der.len, key);
	EC_KEY_free(key);
	EC_POINT_free(point);
	return verdict == 1;
}

/* SP 800-56A's associate value of a public key. */
static BIGNUM *associate(const struct curve *curve, struct bytes pub)
{
	BIGNUM *x = to_number(bytes_part(pub, 0, curve->len));
	int half = (BN_num_bits(curve->n) + 1) / 2;

	BN_mask_bits(x, half);
	MUST(BN_set_bit(x, half));
	return x;
}

struct bytes oracle_mqv(const struct curve *curve, struct bytes keys, struct bytes peer)
{
	struct bytes ephemeral = bytes_part(keys, curve->len, curve->len), z;
	struct bytes peer_ephemeral = bytes_part(peer, 2 * curve->len, 2 * curve->len);
	BIGNUM *s = to_number(bytes_part(keys, 0, curve->len)), *e = to_number(ephemeral);
	BIGNUM *own = associate(curve, oracle_public(curve, ephemeral));
	BIGNUM *other = associate(curve, peer_ephemeral);
	EC_POINT *sum = to_point(curve, bytes_part(peer, 0, 2 * curve->len));
	EC_POINT *addend = to_point(curve, peer_ephemeral), *product = EC_POINT_new(curve->group);
	BN_CTX *ctx = BN_CTX_new();

	MUST(BN_mod_mul(s, s, own, curve->n, ctx) && BN_mod_add(s, s, e, curve->n, ctx));
	MUST(BN_mod_mul(s, s, EC_GROUP_get0_cofactor(curve->group), curve->n, ctx));
	MUST(EC_POINT_mul(curve->group, product, NULL, sum, other, ctx));
	MUST(EC_POINT_add(curve->group, sum, product, addend, ctx));
	z = bytes_part(multiply(curve, s, sum), 0, curve->len);

	BN_CTX_free(ctx);
	EC_POINT_free(product);
	EC_POINT_free(addend);
	EC_POINT_free(sum);
	BN_free(other);
	BN_free(own);
	BN_free(e);
	BN_free(s);
	return z;
}

struct bytes oracle_mqv_cancel(const struct curve *curve, struct bytes ephemeral)
{
	BIGNUM *s = associate(curve, oracle_public(curve, ephemeral)), *e = to_number(ephemeral);
	BN_CTX *ctx = BN_CTX_new();
	struct bytes d;

	MUST(BN_mod_inverse(s, s, curve->n, ctx) && BN_mod_mul(s, s, e, curve->n, ctx));
	MUST(BN_sub(s, curve->n, s));
	d = to_bytes(s, curve->len);
	BN_CTX_free(ctx);
	BN_free(e);
	BN_free(s);
	return d;
}
