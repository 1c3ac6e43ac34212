// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The life of a workspace, and arithmetic on single numbers. */
#include "fp/word.h"
#include "rsa/work.h"

#define SECTION_CYCLES	49000

struct rsa_work *rsa_work_new(const struct rsa_engine *engine, bool private)
{
	const struct rsa_impl *impl = engine->impl;
	const struct rsa_lanes *lanes = impl->lanes ? &impl->lanes[engine->bits / 1024 - 2] : NULL;
	unsigned int pair_size = lanes ? lanes->limbs * 2 * sizeof(s32) : engine->bits / 8;
	size_t size = sizeof(struct rsa_work) + private * RSA_TABLE_ENTRIES * pair_size;
	struct rsa_work *w = kvzalloc(size, GFP_KERNEL);

	if (!w)
		return NULL;
	ecc_fix_timing();
	w->impl = impl;
	w->lanes = lanes;
	w->pair_size = pair_size;
	w->size = size;
	ecc_section_init(&w->section, lanes ? SECTION_CYCLES : 0);
	return w;
}

void rsa_work_free(struct rsa_work *w)
{
	ecc_section_close(&w->section);
	fp_wipe_stack();
	kvfree_sensitive(w, w->size);
}

void rsa_mont_mul(struct rsa_work *w, const struct rsa_modulus *m, u32 *r, const u32 *a,
		  const u32 *b)
{
	const struct rsa_words *words = w->impl->words;

	if (a == b)
		words->sqr(w->product, a, m->words);
	else
		words->mul(w->product, a, b, m->words);
	words->reduce(r, w->product, m);
}

void rsa_modulus_init(struct rsa_work *w, struct rsa_modulus *m, unsigned int words)
{
	u32 low = fp_neg_inverse(m->m[0]), over = fp_umlal(1, low, m->m[0]) >> 32;
	int bit;

	m->words = words;
	m->neg_inv = (u64)(low * (over + low * m->m[1])) << 32 | low;

	/* R - m is 1 in Montgomery form.  Raise 2 to the length of R. */
	memset(m->rr, 0, sizeof(m->rr));
	fp_num_sub(m->rr, m->rr, m->m, words);
	for (bit = fls(32 * words); bit--;) {
		rsa_mont_mul(w, m, m->rr, m->rr, m->rr);
		rsa_settle(m, m->rr);
		if (32 * words & BIT(bit))
			rsa_double(m, m->rr);
	}
}

unsigned int rsa_top_bit_var(const u32 *e)
{
	unsigned int i = RSA_EXPONENT_LEN / 4 - 1;

	while (!e[i])
		i--;
	return 32 * i + fls(e[i]) - 1;
}

/* e is odd, so the last product is by a itself, and leaves Montgomery form. */
void rsa_power(struct rsa_work *w, const struct rsa_public *pub, u32 *r, const u32 *a)
{
	const struct rsa_modulus *n = &pub->n;
	unsigned int bit = rsa_top_bit_var(pub->e);
	const u32 *power = w->num[0];

	rsa_mont_mul(w, n, w->num[0], a, n->rr);
	for (; bit--; power = r) {
		rsa_mont_mul(w, n, r, power, power);
		if (rsa_exponent_bit(pub->e, bit))
			rsa_mont_mul(w, n, r, r, bit ? w->num[0] : a);
		rsa_yield(w);
	}
	rsa_settle(n, r);
}
