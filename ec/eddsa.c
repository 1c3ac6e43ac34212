// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Ed25519, as in RFC 8032, sections 5.1.5 to 5.1.7.  Its B is the G of Curve25519. */
#include "arch/timing.h"
#include "ec/edwards.h"
#include "ec/mul.h"
#include "ec/scalar.h"

#define WORDS		EC_EDWARDS_WORDS
#define SIGN_BIT	0x80	/* of the last byte */
#define NAF_WIDTH	9
#define NAF_POINTS	(1U << (NAF_WIDTH - 2))

/**
 * struct ec_eddsa - read-only once created, but for @served
 * @group: that of Curve25519
 * @base: B
 * @served: operations by back end
 * @table_size: bytes in @odd_b
 * @odd_b: odd multiples of B for public scalars, native to ec_group::impl
 */
struct ec_eddsa {
	const struct ec_group *group;
	struct ec_eddsa_point base;
	atomic_long_t served[ECC_NR_LEVELS];
	size_t table_size;
	void *odd_b;
};

static void encode(u8 *out, const struct ec_eddsa_point *p)
{
	fp_num_to_le(out, p->y, EC_EDDSA_LEN);
	out[EC_EDDSA_LEN - 1] |= (p->x[0] & 1) * SIGN_BIT;
}

bool ec_eddsa_encodes(const u8 *pub, const struct ec_eddsa_point *point)
{
	u8 encoded[EC_EDDSA_LEN];
	u32 differ = 0;
	unsigned int i;

	encode(encoded, point);
	for (i = 0; i < EC_EDDSA_LEN; i++)
		differ |= encoded[i] ^ pub[i];
	/* Both are the public key. */
	return fp_declassify(fp_mask_zero(differ));
}

static bool decode_var(struct ec_work *w, struct ec_eddsa_point *p, const u8 *in)
{
	const struct fp_prime *f = &w->group->p;

	/* A u of RFC 7748 is read in just the same way. */
	ec_decode_point(w->group, w->y, NULL, in);
	memcpy(p->y, w->y, sizeof(p->y));
	if (!ec_edwards_solve_var(w, p))
		return false;
	if ((p->x[0] & 1) != !!(in[EC_EDDSA_LEN - 1] & SIGN_BIT))
		fp_sub(f, p->x, fp_num_zero, p->x);
	return true;
}

/* @a is an affine point, native to @w. */
static void store(struct ec_work *w, struct ec_eddsa_point *p, const void *a)
{
	ec_store(w, p->y, a);
	ec_store(w, p->x, ec_elem(w, a, 1));
	ec_pause(w);
}

/* r = the little-endian @hash mod n, in WORDS words.  @t is a temporary. */
static void reduce(const struct fp_prime *n, u32 *r, const u8 *hash, u32 *t)
{
	fp_num_from_le(r, WORDS, hash, EC_EDDSA_LEN);
	fp_num_from_le(t, WORDS, hash + EC_EDDSA_LEN, EC_EDDSA_LEN);
	fp_mont_mul(n, r, n->r, r);
	fp_mont_mul(n, t, n->rr, t);
	fp_add(n, r, r, t);
}

static void take_hash(struct ec_work *w, u32 *k, const u8 *hash)
{
	ec_pause(w);
	memset(k, 0, FP_MAX_WORDS * sizeof(*k));
	reduce(&w->group->n, k, hash, w->num[0]);
}

/* p = w->k B; -EIO if that is not on the curve. */
static int mul_base(struct ec_work *w, struct ec_eddsa_point *p)
{
	u32 sound;

	ec_mul_base(w, w->k);
	ec_normalize(w, w->addend, w->acc, 1);
	ec_lift(w, w->acc, w->addend);
	sound = ec_on_curve_mod_p(w, w->acc);
	store(w, p, w->acc);
	/* Only a fault fails this, whatever the scalar. */
	return fp_declassify(sound) ? 0 : -EIO;
}

static int verify_var(struct ec_work *w, const struct ec_eddsa *ed,
		      const struct ec_eddsa_point *key, const u8 *challenge, const u8 *sig)
{
	const struct ec_group *g = w->group;
	struct ec_eddsa_point minus = *key, sum = { };
	void *z = ec_elem(w, w->acc, 2);
	u8 r[EC_EDDSA_LEN];

	ec_decode(g, w->k, sig + EC_EDDSA_LEN);
	if (!fp_num_less(w->k, g->n.m, WORDS))
		return -EBADMSG;
	take_hash(w, w->l, challenge);
	fp_sub(&g->p, minus.x, fp_num_zero, minus.x);

	ec_load(w, w->addend, minus.y);
	ec_load(w, ec_elem(w, w->addend, 1), minus.x);
	if (ec_mul_pair_var(w, w->k, ed->odd_b, NAF_WIDTH, w->l)) {
		ec_invert_mod_p_var(w, z, z);
		ec_scale(w, w->addend, w->acc, z);
		store(w, &sum, w->addend);
	}
	ec_pause(w);

	/* (0, 0) is no point.  Only crafted input gets here, such as a key of small order. */
	if (fp_num_is_zero(sum.x, WORDS) && fp_num_is_zero(sum.y, WORDS))
		ec_edwards_sum_var(w, &sum, w->k, &ed->base, w->l, &minus);
	encode(r, &sum);
	return memcmp(r, sig, sizeof(r)) ? -EKEYREJECTED : 0;
}

static void count(struct ec_eddsa *ed, const struct ec_work *w)
{
	atomic_long_inc(&ed->served[w->impl->level]);
}

int ec_eddsa_public_key(struct ec_eddsa *ed, u8 *pub, struct ec_eddsa_point *point,
			const u8 *scalar, void *space)
{
	struct ec_work *w = ec_work_start_secret(ed->group, space);
	const struct fp_prime *n = &ed->group->n;
	struct ec_eddsa_point p;
	int err;

	if (!w)
		return -ENOMEM;
	ec_pause(w);
	ec_decode_scalar(ed->group, w->k, scalar);
	fp_mont_mul(n, w->k, n->r, w->k);
	err = mul_base(w, &p);
	if (!err) {
		*point = p;
		encode(pub, &p);
		count(ed, w);
	}
	ec_work_free(w);
	return err;
}

int ec_eddsa_decode_var(struct ec_eddsa *ed, struct ec_eddsa_point *point, const u8 *pub,
			void *space)
{
	struct ec_work *w = ec_work_start(ed->group, space);
	struct ec_eddsa_point p;
	bool valid;

	if (!w)
		return -ENOMEM;
	valid = decode_var(w, &p, pub);
	ec_work_free_public(w);
	if (!valid)
		return -EINVAL;
	*point = p;
	return 0;
}

int ec_eddsa_commit(struct ec_eddsa *ed, u8 *r, const u8 *nonce, void *space)
{
	struct ec_work *w = ec_work_start_secret(ed->group, space);
	struct ec_eddsa_point p;
	int err;

	if (!w)
		return -ENOMEM;
	take_hash(w, w->k, nonce);
	err = mul_base(w, &p);
	if (!err) {
		encode(r, &p);
		count(ed, w);
	}
	ec_work_free(w);
	return err;
}

void ec_eddsa_respond(const struct ec_eddsa *ed, u8 *s, const u8 *nonce, const u8 *challenge,
		      const u8 *scalar)
{
	const struct fp_prime *n = &ed->group->n;
	struct { u32 sum[WORDS], k[FP_MAX_WORDS], t[WORDS]; } v;

	ecc_fix_timing();
	reduce(n, v.sum, challenge, v.t);
	fp_to_mont(n, v.sum, v.sum);
	ec_decode_scalar(ed->group, v.k, scalar);
	fp_mont_mul(n, v.sum, v.sum, v.k);
	reduce(n, v.k, nonce, v.t);
	fp_add(n, v.sum, v.sum, v.k);
	fp_num_to_le(s, v.sum, EC_EDDSA_LEN);
	memzero_explicit(&v, sizeof(v));
	fp_wipe_stack();
}

int ec_eddsa_verify_var(struct ec_eddsa *ed, const struct ec_eddsa_point *point,
			const u8 *challenge, const u8 *sig, void *space)
{
	struct ec_work *w = ec_work_start(ed->group, space);
	int err;

	if (!w)
		return -ENOMEM;
	err = verify_var(w, ed, point, challenge, sig);
	if (err != -EBADMSG)
		count(ed, w);
	ec_work_free_public(w);
	return err;
}

static int build_table(struct ec_work *w, struct ec_eddsa *ed)
{
	const struct ec_group *g = w->group;
	void *tmp;

	ec_pause(w);
	ed->table_size = NAF_POINTS * 2 * w->size;
	ed->odd_b = kvzalloc(ed->table_size, GFP_KERNEL);
	tmp = kvzalloc(NAF_POINTS * w->size, GFP_KERNEL);
	if (ed->odd_b && tmp) {
		g->form->load(w, w->addend, g->gx, g->gy);
		g->form->odd_multiples_var(w, ed->odd_b, w->addend, NAF_POINTS, tmp);
		store(w, &ed->base, w->addend);
	}
	kvfree(tmp);
	return ed->odd_b && tmp ? 0 : -ENOMEM;
}

/*
 * With k the bytes 157 i + 91 mod 256 as a hash, the answer is k B.  As a key with that
 * challenge, it verifies the signature of R = k B and S = k + k^2.
 */
static bool passes_known_answer(struct ec_work *w, const struct ec_eddsa *ed)
{
	static const u8 sig[2 * EC_EDDSA_LEN] = {
		0x04, 0x2f, 0x2a, 0x3f, 0x0e, 0xa5, 0x14, 0x0d, 0x3e, 0xbf, 0x4f,
		0x27, 0xac, 0x31, 0x10, 0x62, 0x90, 0x7d, 0xe9, 0xa5, 0x7e, 0xbf,
		0x69, 0xc4, 0x31, 0x0e, 0x49, 0xf0, 0xc3, 0x27, 0xf8, 0x5d, 0xbd,
		0xde, 0x1a, 0x56, 0xa3, 0x8d, 0x68, 0x66, 0x0e, 0x28, 0x0d, 0x36,
		0x4f, 0xfc, 0x13, 0x5a, 0x03, 0xfb, 0x7e, 0x03, 0xd8, 0xb1, 0x52,
		0x30, 0x2d, 0x33, 0xd1, 0x26, 0xd4, 0xfc, 0xe2, 0x07,
	};
	u8 k[EC_EDDSA_HASH_LEN], r[EC_EDDSA_LEN];
	struct ec_eddsa_point p;
	unsigned int i;

	for (i = 0; i < sizeof(k); i++)
		k[i] = 157 * i + 91;
	take_hash(w, w->k, k);
	if (mul_base(w, &p))
		return false;
	encode(r, &p);
	return !memcmp(r, sig, sizeof(r)) && decode_var(w, &p, r) && !verify_var(w, ed, &p, k, sig);
}

static int adopt(struct ec_eddsa *ed, const struct ec_impl *impl)
{
	struct ec_work *w = ec_work_new(ed->group, impl, NULL);
	int err;

	if (!w)
		return -ENOMEM;
	err = ed->odd_b ? 0 : build_table(w, ed);
	if (!err && !passes_known_answer(w, ed))
		err = -ELIBBAD;
	ec_work_free_public(w);
	if (err == -ELIBBAD)
		pr_err("ecc_neon: ed25519: the %s back end (%s) failed its known answer\n",
		       ecc_level_name(impl->level), impl->name);
	return err;
}

struct ec_eddsa *ec_eddsa_create(const struct ec_group *group)
{
	struct ec_eddsa *ed = kzalloc(sizeof(*ed), GFP_KERNEL);
	int err;

	if (!ed)
		return ERR_PTR(-ENOMEM);
	ed->group = group;
	err = adopt(ed, group->impl);
	if (!err && group->fallback != group->impl)
		err = adopt(ed, group->fallback);
	if (!err)
		return ed;
	ec_eddsa_destroy(ed);
	return ERR_PTR(err);
}

void ec_eddsa_destroy(struct ec_eddsa *ed)
{
	if (ed)
		kvfree(ed->odd_b);
	kfree(ed);
}

unsigned long ec_eddsa_served(const struct ec_eddsa *ed, enum ecc_level level)
{
	return atomic_long_read(&ed->served[level]);
}

size_t ec_eddsa_table_size(const struct ec_eddsa *ed)
{
	return ed->table_size;
}
