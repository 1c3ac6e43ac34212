// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Exponentiation: by the public exponent bit by bit, and by the private ones in fixed windows. */
#include "rsa/work.h"

static unsigned int top_bit_var(const u32 *e)
{
	unsigned int i = RSA_EXPONENT_LEN / 4 - 1;

	while (!e[i])
		i--;
	return 32 * i + fls(e[i]) - 1;
}

/* Of single numbers mod @n, or of pairs if that is NULL. */
static void product(struct rsa_work *w, const struct rsa_modulus *n, void *r, const void *a,
		    const void *b)
{
	if (n)
		rsa_mont_mul(w, n, r, a, b);
	else
		rsa_pair_mul(w, r, a, b);
}

/* r = a^(e - 1) likewise, in Montgomery form.  r is not a. */
static void power_below(struct rsa_work *w, const struct rsa_modulus *n, void *r, const void *a,
			const u32 *e)
{
	unsigned int bit = top_bit_var(e);
	const void *power = a;

	for (; bit--; power = r) {
		product(w, n, r, power, power);
		if (bit && e[bit / 32] & BIT(bit % 32))
			product(w, n, r, r, a);
		if (!(bit % 4))
			rsa_yield(w);
	}
}

void rsa_public_prepare(struct rsa_work *w, struct rsa_public *pub)
{
	unsigned int words = pub->engine->bits / 32, i;

	rsa_modulus_init(w, &pub->n, words);
	if (!rsa_lanes_for(w->impl, words))
		return;
	memcpy(pub->lanes_rr, pub->n.rr, words * sizeof(u32));
	for (i = 0; i < 2 * rsa_pair_excess(w->impl, words); i++)
		rsa_double(&pub->n, pub->lanes_rr);
}

/*
 * The last product is by a itself, and so leaves Montgomery form.  Where n fits the lanes,
 * one of them alone is still faster than words.
 */
void rsa_public_power(struct rsa_work *w, const struct rsa_public *pub, u32 *r, const u32 *a)
{
	union rsa_pair *plain = &w->pair[0], *base = &w->pair[1], *acc = &w->pair[2];
	const struct rsa_modulus *n = &pub->n;

	if (rsa_lanes_for(w->impl, n->words)) {
		rsa_pair_start(w, n, n);
		rsa_pair_load(w, plain, a, a);
		rsa_pair_load(w, base, pub->lanes_rr, pub->lanes_rr);
		rsa_pair_mul(w, base, base, plain);
		power_below(w, NULL, acc, base, pub->e);
		rsa_pair_mul(w, acc, acc, plain);
		rsa_pair_store(w, r, w->num[0], acc);
	} else {
		rsa_mont_mul(w, n, base->words, a, n->rr);
		power_below(w, n, acc, base, pub->e);
		rsa_mont_mul(w, n, r, acc->words, a);
		rsa_settle(n, r);
	}
}

static void *entry(struct rsa_work *w, unsigned int index)
{
	return w->table + index * w->pair_size;
}

/* Make entry 0 the Montgomery form of 1, @x that of w->x, and @y that of the halves of w->y. */
static void enter(struct rsa_work *w, union rsa_pair *x, union rsa_pair *y)
{
	unsigned int words = w->moduli[0]->words, lane, i;

	for (lane = 0; lane < 2; lane++) {
		const struct rsa_modulus *m = w->moduli[lane];
		u32 *one = w->num[0] + lane * words, *rest = w->num[1] + lane * words;
		u32 *half = w->y + lane * words, *factor = x->words;

		memset(one, 0, words * sizeof(*one));
		fp_num_sub(one, one, m->m, words);
		for (i = 0; i < rsa_pair_excess(w->impl, words); i++)
			rsa_double(m, one);
		rsa_mont_mul(w, m, factor, one, m->rr);

		memcpy(w->product, w->x, 2 * words * sizeof(*rest));
		w->impl->words->reduce(rest, w->product, m);
		rsa_mont_mul(w, m, rest, rest, m->rr);
		rsa_mont_mul(w, m, rest, rest, factor);
		rsa_mont_mul(w, m, half, half, factor);
	}
	rsa_pair_load(w, entry(w, 0), w->num[0], w->num[0] + words);
	rsa_pair_load(w, x, w->num[1], w->num[1] + words);
	rsa_pair_load(w, y, w->y, w->y + words);
}

static void fetch(struct rsa_work *w, union rsa_pair *r, const struct rsa_private *key,
		  unsigned int place)
{
	u32 *indices = w->num[0];
	unsigned int lane;

	for (lane = 0; lane < 2; lane++)
		indices[lane] = fp_num_bits(key->exponent[lane], key->prime->words, place) &
				(RSA_TABLE_ENTRIES - 1);
	rsa_pair_lookup(w, r, indices);
}

/*
 * With u = x r^(e - 1), the base is u r = x r^e.  Its power by d - 1, times u, is x^d, so
 * the blinding factor r is never inverted.
 */
void rsa_private_powers(struct rsa_work *w, const struct rsa_private *key, const u32 *e)
{
	union rsa_pair *acc = &w->pair[0], *u = &w->pair[1], *t = &w->pair[2];
	unsigned int words = key->prime->words, place, i;

	rsa_pair_start(w, &key->prime[0], &key->prime[1]);
	enter(w, u, t);
	power_below(w, NULL, acc, t, e);
	rsa_pair_mul(w, u, u, acc);
	rsa_pair_mul(w, entry(w, 1), u, t);
	for (i = 2; i < RSA_TABLE_ENTRIES; i++)
		rsa_pair_mul(w, entry(w, i), entry(w, i / 2), entry(w, i - i / 2));

	place = (32 * words - 1) / RSA_WINDOW_BITS * RSA_WINDOW_BITS;
	fetch(w, acc, key, place);
	while (place) {
		place -= RSA_WINDOW_BITS;
		rsa_yield(w);
		for (i = 0; i < RSA_WINDOW_BITS; i++)
			rsa_pair_mul(w, acc, acc, acc);
		fetch(w, t, key, place);
		rsa_pair_mul(w, acc, acc, t);
	}
	rsa_pair_mul(w, acc, acc, u);

	memset(w->y, 0, sizeof(w->y));
	w->y[0] = 1;
	rsa_pair_load(w, t, w->y, w->y);
	rsa_pair_mul(w, acc, acc, t);
	rsa_pair_store(w, w->y, w->y + words, acc);
}
