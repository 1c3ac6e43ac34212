// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The life of a workspace, and arithmetic on single numbers. */
#include "fp/word.h"
#include "rsa/work.h"

#define SECTION_CYCLES	49000

struct rsa_work *rsa_work_new(const struct rsa_engine *engine, bool private)
{
	const struct rsa_impl *impl = engine->impl;
	size_t table = RSA_TABLE_ENTRIES * rsa_pair_size(impl, engine->bits / 64);
	size_t size = sizeof(struct rsa_work) + private * table;
	struct rsa_work *w = kvzalloc(size, GFP_KERNEL);

	if (!w)
		return NULL;
	ecc_fix_timing();
	w->impl = impl;
	w->size = size;
	ecc_section_init(&w->section, impl->lanes ? SECTION_CYCLES : 0);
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
