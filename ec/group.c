// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Choosing a curve's back ends, building its tables, and checking both. */
#include "ec/mul.h"
#include "ec/scalar.h"

#define ANSWER_WORDS	4
#define MAX_TABLE_BYTES	(156 * 1024)

static const struct ec_form *const forms[] = {
	[EC_PRIME]	= &ec_prime_form,
#ifndef ECC_WITHOUT_BINARY
	[EC_BINARY]	= &ec_binary_form,
#endif
	[EC_MONTGOMERY]	= &ec_montgomery_form,
};

static enum ecc_level rank(const struct ec_impl *impl)
{
	return impl->only_on ? ECC_AUTO : impl->level;
}

const struct ec_impl *ec_impl_at(const struct ec_curve *curve,
				 unsigned int features, unsigned int index)
{
	const struct ec_impl *const *const *list, *const *impl;
	enum ecc_level level;

	for (level = ECC_AUTO; level > ECC_GENERIC; level--)
		for (list = ec_arch_impls; *list; list++)
			for (impl = *list; *impl; impl++)
				if (rank(*impl) == level &&
				    !((*impl)->features & ~features) &&
				    !strcmp((*impl)->field, curve->field) && !index--)
					return *impl;
	return index ? NULL : forms[curve->kind]->generic;
}

/* Whoever asks for the lanes by name gets them, on any core. */
static bool may_choose(const struct ec_impl *impl, enum ecc_level ceiling, unsigned int features)
{
	if (impl->only_on && (impl->only_on & ~features || ceiling == ECC_SIMD))
		return false;
	return impl->level <= ceiling;
}

enum ecc_level ec_level_for(const struct ec_curve *curve, enum ecc_level ceiling)
{
	unsigned int features = ec_arch_features(), i = 0;
	const struct ec_impl *impl;

	do
		impl = ec_impl_at(curve, features, i++);
	while (!may_choose(impl, ceiling, features));
	return impl->level;
}

void ec_init_mod_p(struct ec_group *g)
{
	fp_prime_init_var(&g->p, g->curve->p);
}

static void parse_curve(struct ec_group *g, const struct ec_curve *curve)
{
	g->curve = curve;
	g->form = forms[curve->kind];
	g->words = DIV_ROUND_UP(curve->bits, 32);
	fp_prime_init_var(&g->n, curve->n);
	fp_num_from_hex_var(g->a, FP_MAX_WORDS, curve->a);
	fp_num_from_hex_var(g->b, FP_MAX_WORDS, curve->b ?: "");
	fp_num_from_hex_var(g->gx, FP_MAX_WORDS, curve->gx);
	fp_num_from_hex_var(g->gy, FP_MAX_WORDS, curve->gy);
	g->form->init(g);
}

static int build_tables(struct ec_group *g, struct ec_work *w)
{
	unsigned int odd_points = 0, points;

	/* On other curves the wider table takes too long to build for what it saves. */
	g->naf_width = g->curve->kind == EC_PRIME && g->n.bits >= 256 ? 10 : 8;
	if (g->curve->kind != EC_MONTGOMERY)
		odd_points = BIT(g->naf_width - 2);
	points = ec_comb_plan(&g->comb, g->n.bits, MAX_TABLE_BYTES / (2 * w->size) - odd_points);

	ec_pause(w);
	g->table_size = (points + odd_points) * 2 * w->size;
	/* A short block's table is scanned to the full length. */
	g->comb.table = kvzalloc(g->table_size, GFP_KERNEL);
	if (!g->comb.table)
		return -ENOMEM;

	if (odd_points) {
		g->odd_g = ec_elem(w, g->comb.table, 2 * points);
		g->form->load(w, w->addend, g->gx, g->gy);
		/* The comb's place is still free for the temporaries. */
		g->form->odd_multiples_var(w, g->odd_g, w->addend, odd_points, g->comb.table);
	}
	return ec_comb_build_var(w);
}

/*
 * The scalar of ec_curve::answer: ec_private_from_seed() of the bytes
 * 157 i + 91 mod 256.
 */
static void test_scalar(const struct ec_group *g, u32 *k)
{
	u8 seed[EC_MAX_SEED_LEN];
	unsigned int i;

	for (i = 0; i < sizeof(seed); i++)
		seed[i] = 157 * i + 91;
	ec_scalar_from_seed(g, k, seed);
}

static bool is_answer(struct ec_work *w, const u32 *x)
{
	u32 answer[ANSWER_WORDS];

	ec_pause(w);
	cond_resched();
	fp_num_from_hex_var(answer, ANSWER_WORDS, w->group->curve->answer);
	return fp_num_equal(x, answer, min_t(unsigned int, ANSWER_WORDS, w->group->words));
}

static bool mul_x_is_right(struct ec_work *w)
{
	const struct ec_group *g = w->group;

	test_scalar(g, w->k);
	return g->form->mul_x(w, w->x, w->k, g->gx, g->gy) && is_answer(w, w->x);
}

/* Find the same multiple of G with each driver that this back end will serve. */
static bool passes_known_answer(struct ec_work *w)
{
	const struct ec_group *g = w->group;

	if (!mul_x_is_right(w))
		return false;

	test_scalar(g, w->k);
	if (!ec_public_point(w) || !is_answer(w, w->x))
		return false;
	if (g->curve->kind == EC_MONTGOMERY)
		return true;
	if (!g->form->is_valid_var(w, w->x, w->y))
		return false;

	/* With Q = k G, that is also -k G + 2 Q. */
	test_scalar(g, w->k);
	fp_num_sub(w->k, g->n.m, w->k, g->n.words);
	fp_num_from_hex_var(w->l, FP_MAX_WORDS, "2");
	return ec_mul_double_var(w, w->k, w->l, w->x, w->y) && ec_result(w, w->x, NULL) &&
	       is_answer(w, w->x);
}

/* Take @impl as the first choice or, if there is one, as the fallback. */
static int adopt(struct ec_group *g, const struct ec_impl *impl)
{
	struct ec_work *w = ec_work_new(g, impl, NULL);
	int err = 0;

	if (!w)
		return -ENOMEM;
	if (!g->impl) {
		ec_load_terms(w, w->spare);
		g->impl = impl;
		ec_copy(w, g->one, w->one, 1);
		ec_copy(w, g->terms, w->spare, 2);
		if (impl->madd)
			err = build_tables(g, w);
	}
	if (!err && !passes_known_answer(w))
		err = -ELIBBAD;
	ec_work_free(w);

	if (!err && !impl->slice)
		g->fallback = impl;
	if (err && g->impl == impl) {
		kvfree(g->comb.table);
		g->comb.table = NULL;
		g->table_size = 0;
		g->impl = NULL;
	}
	return err;
}

struct ec_group *ec_group_create_with(const struct ec_curve *curve,
				      enum ecc_level ceiling,
				      unsigned int features)
{
	struct ec_group *g = kzalloc(sizeof(*g), GFP_KERNEL);
	const struct ec_impl *impl;
	unsigned int i;
	int err = 0;

	if (!g)
		return ERR_PTR(-ENOMEM);
	parse_curve(g, curve);
	g->features = features;

	for (i = 0; err != -ENOMEM && (impl = ec_impl_at(curve, features, i)); i++) {
		if (!may_choose(impl, ceiling, features))
			continue;
		if (impl->slice && (g->impl || !ecc_arch_simd_usable()))
			continue;
		err = adopt(g, impl);
		if (g->fallback)
			return g;
		if (err == -ELIBBAD)
			pr_err("ecc_neon: %s: the %s back end (%s) failed its known answer and will not be used\n",
			       curve->name, ecc_level_name(impl->level), impl->name);
	}
	ec_group_destroy(g);
	return ERR_PTR(err);
}

struct ec_group *ec_group_create(const struct ec_curve *curve,
				 enum ecc_level ceiling)
{
	return ec_group_create_with(curve, ceiling, ec_arch_features());
}

void ec_group_destroy(struct ec_group *group)
{
	if (group)
		kvfree(group->comb.table);
	kfree(group);
}

int ec_group_try(const struct ec_group *group, enum ecc_level ceiling, unsigned int index,
		 struct ec_trial *trial)
{
	const struct ec_impl *impl;
	unsigned int i = 0;
	struct ec_work *w;
	bool right;

	do {
		impl = ec_impl_at(group->curve, group->features, i++);
		if (!impl)
			return -ENOENT;
	} while (impl->level > ceiling || (impl->slice && !ecc_arch_simd_usable()) || index--);
	*trial = (struct ec_trial){ impl->name, impl->level, impl == group->impl };

	w = ec_work_new(group, impl, NULL);
	if (!w)
		return -ENOMEM;
	right = mul_x_is_right(w);
	ec_work_free(w);
	return right ? 0 : -ELIBBAD;
}

const struct ec_curve *ec_group_curve(const struct ec_group *group)
{
	return group->curve;
}

enum ecc_level ec_group_level(const struct ec_group *group)
{
	return group->impl->level;
}

unsigned long ec_group_served(const struct ec_group *group,
			      enum ecc_level level)
{
	return atomic_long_read(&group->served[level]);
}

size_t ec_group_table_size(const struct ec_group *group)
{
	return group->table_size;
}
