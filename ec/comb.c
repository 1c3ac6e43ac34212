// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Secret multiples of G: a comb over the signed binary digits of ec_recode().
 *
 * Tooth t stands on digit t * spacing + column, and the comb slides from column
 * spacing - 1 down to 0 with a doubling between columns.  The teeth come in
 * blocks of BLOCK_TEETH (the last may be shorter), each with a table of its own.
 *
 * The comb stops short of the top digit, so none of its additions is
 * exceptional.  The 1 to BLOCK_TEETH digits above it are the crown: one more
 * block, with a spacing of 1, which is added last and with care.
 */
#include "ec/mul.h"

#define BLOCK_TEETH	6U
#define BLOCK_POINTS	(1U << (BLOCK_TEETH - 1))
#define MIN_SPACING	3
#define MAX_SPACING	6	/* a block's teeth lie within 32 digits */

static_assert(BLOCK_POINTS == EC_TOOTH_POINTS, "a back end scans a block's table");

static unsigned int blocks(const struct ec_comb *comb)
{
	return DIV_ROUND_UP(comb->teeth, BLOCK_TEETH);
}

static unsigned int teeth_in(const struct ec_comb *comb, unsigned int block)
{
	return min(BLOCK_TEETH, comb->teeth - block * BLOCK_TEETH);
}

static void *table_of(const struct ec_work *w, unsigned int block)
{
	return ec_elem(w, w->group->comb.table, 2 * BLOCK_POINTS * block);
}

unsigned int ec_comb_plan(struct ec_comb *comb, unsigned int order_bits,
			  unsigned int max_points)
{
	unsigned int points;

	comb->spacing = MIN_SPACING - 1;
	do {
		unsigned int span = ++comb->spacing * BLOCK_TEETH;

		comb->teeth = min(DIV_ROUND_UP(order_bits - BLOCK_TEETH, span) * BLOCK_TEETH,
				  (order_bits - 1) / comb->spacing);
		points = (blocks(comb) + 1) * BLOCK_POINTS;
	} while (points > max_points && comb->spacing < MAX_SPACING);
	return points;
}

/* The digits under a block's teeth: first in three pairs, and then side by side. */
static u32 gather(const u32 *k, unsigned int pos, unsigned int spacing)
{
	u32 firsts = 1 | 1U << 2 * spacing | 1U << 4 * spacing;
	u32 bits = fp_num_bits(k, FP_MAX_WORDS, pos);
	u32 pairs = (bits & firsts) | (bits >> (spacing - 1) & firsts << 1);

	static_assert(BLOCK_TEETH == 6, "three pairs");
	return pairs | pairs >> (2 * spacing - 2) | pairs >> (4 * spacing - 4);
}

/* Whether the sum has Z^2 and Z^3 in place of Z while points are added to it. */
static bool has_powers(const struct ec_work *w)
{
	return w->impl->tooth && !w->group->form->extended;
}

static void to_powers(struct ec_work *w, void *sum)
{
	void *zz = ec_elem(w, sum, 2), *zzz = ec_elem(w, sum, 3);

	ec_copy(w, zzz, zz, 1);
	ec_field_mul(w, zz, zz, zz);
	ec_field_mul(w, zzz, zzz, zz);
}

/* ec_lift_randomly() and then to_powers(), in two products less. */
static void lift_to_powers(struct ec_work *w, void *sum, const void *q)
{
	ec_load_factor(w, ec_elem(w, sum, 2));
	to_powers(w, sum);
	ec_field_mul(w, sum, q, ec_elem(w, sum, 2));
	ec_field_mul(w, ec_elem(w, sum, 1), ec_elem(w, q, 1), ec_elem(w, sum, 3));
}

/* Z^2 becomes the new Z. */
static void from_powers(struct ec_work *w, void *sum)
{
	void *y = ec_elem(w, sum, 1);

	ec_field_mul(w, sum, sum, ec_elem(w, sum, 2));
	ec_field_mul(w, y, y, ec_elem(w, sum, 3));
}

static noinline void double_sum(struct ec_work *w, void *sum)
{
	if (has_powers(w))
		from_powers(w, sum);
	ec_dbl(w, sum, 1);
	if (has_powers(w))
		to_powers(w, sum);
}

/* Add the point that waits behind @sum, and fetch the next one. */
static __always_inline void advance(struct ec_work *w, void *sum, const void *table, u32 digits,
				    unsigned int count, u32 negate)
{
	void *next = ec_elem(w, sum, 4);

	if (w->impl->tooth) {
		ec_tooth(w, sum, table, ec_entry(digits, count, &negate));
		ec_negate(w, next, negate);
	} else {
		ec_madd(w, sum, next);
		ec_fetch(w, next, table, digits, count, negate);
	}
}

/* The first two points are only fetched, and the first becomes the sum. */
static noinline void begin(struct ec_work *w, void *sum, bool second, const void *table, u32 digits,
			   unsigned int count, u32 negate)
{
	void *next = ec_elem(w, sum, 4);

	if (second) {
		if (has_powers(w))
			lift_to_powers(w, sum, next);
		else
			ec_lift_randomly(w, sum, next);
	}
	ec_fetch(w, next, table, digits, count, negate);
}

/* Sum all the points but the last, which is left waiting. */
static noinline void sweep_comb(struct ec_work *w, void *sum, const u32 *k, u32 negate)
{
	const struct ec_comb comb = w->group->comb;
	unsigned int stride = 2 * BLOCK_POINTS * w->size, fetched = 0, column, tooth;

	for (column = comb.spacing; column--;) {
		const void *table = comb.table;

		for (tooth = 0; tooth < comb.teeth; tooth += BLOCK_TEETH, table += stride) {
			u32 digits = gather(k, tooth * comb.spacing + column, comb.spacing);
			unsigned int count = min(BLOCK_TEETH, comb.teeth - tooth);

			if (fetched < 2)
				begin(w, sum, fetched, table, digits, count, negate);
			else
				advance(w, sum, table, digits, count, negate);
			/* Only now is the column before complete. */
			if (fetched++ && !tooth)
				double_sum(w, sum);
		}
	}
}

void ec_mul_base(struct ec_work *w, u32 *k)
{
	const struct ec_group *g = w->group;
	unsigned int crown = g->comb.teeth * g->comb.spacing;
	void *sum = w->table;
	u32 negate;

	/* The table is native to the group's first choice. */
	if (w->impl != g->impl) {
		ec_mul_window(w, k, g->gx, g->gy);
		return;
	}

	negate = ec_recode(w, k);
	sweep_comb(w, sum, k, negate);
	advance(w, sum, table_of(w, blocks(&g->comb)), fp_num_bits(k, FP_MAX_WORDS, crown),
		g->n.bits - crown, negate);

	if (has_powers(w))
		from_powers(w, sum);
	ec_copy(w, w->acc, sum, w->coords);
	ec_copy(w, w->addend, ec_elem(w, sum, 4), 2);
	ec_add_last(w);
}

/*
 * Fill the @table of a block whose lowest tooth stands for w->acc, and move acc
 * on to the next block.  @sums has room for BLOCK_POINTS projective points.
 */
static void build_block_var(struct ec_work *w, void *table, unsigned int teeth,
			    unsigned int spacing, void *sums)
{
	unsigned int t, i;

	/* Point 2 t of w->table is that of tooth t, and the next is its double. */
	for (t = 0; t < teeth; t++) {
		ec_copy(w, ec_point(w, sums, 2 * t), w->acc, w->coords);
		ec_dbl(w, w->acc, 1);
		ec_copy(w, ec_point(w, sums, 2 * t + 1), w->acc, w->coords);
		ec_dbl(w, w->acc, spacing - 1);
	}
	ec_normalize(w, w->table, sums, 2 * teeth);

	ec_lift(w, sums, ec_elem(w, w->table, 4 * (teeth - 1)));
	for (t = 0; t < teeth - 1; t++) {
		ec_negate(w, ec_elem(w, w->table, 4 * t), ~0U);
		ec_add_var(w, sums, ec_elem(w, w->table, 4 * t));
	}
	for (t = 0; t < teeth - 1; t++) {
		for (i = 0; i < 1U << t; i++) {
			void *sum = ec_point(w, sums, i + (1U << t));

			ec_copy(w, sum, ec_point(w, sums, i), w->coords);
			ec_add_var(w, sum, ec_elem(w, w->table, 4 * t + 2));
		}
	}
	ec_normalize(w, table, sums, 1U << (teeth - 1));
	ec_pause(w);
	cond_resched();
}

int ec_comb_build_var(struct ec_work *w)
{
	const struct ec_group *g = w->group;
	const struct ec_comb *comb = &g->comb;
	unsigned int block;
	void *sums;

	ec_pause(w);
	sums = kmalloc(BLOCK_POINTS * EC_POINT_MAX, GFP_KERNEL);
	if (!sums)
		return -ENOMEM;

	g->form->load(w, w->addend, g->gx, g->gy);
	ec_lift(w, w->acc, w->addend);
	for (block = 0; block < blocks(comb); block++)
		build_block_var(w, table_of(w, block), teeth_in(comb, block),
				comb->spacing, sums);
	build_block_var(w, table_of(w, block),
			g->n.bits - comb->teeth * comb->spacing, 1, sums);
	kfree(sums);
	return 0;
}
