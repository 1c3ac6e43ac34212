// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Each operation of each back end against the reference, on crafted operands.
 *
 * A sample is a chain: operations in random order on one pool of native
 * elements, so that lazily reduced results come back as operands of every kind.
 */
#include "test/user/seam/seam.h"

struct ec_work *w;

static void test_impl(struct subject *s)
{
	struct ec_group group;

	bare_group(&group, s->curve);
	w = ec_work_new(&group, s->impl, NULL);
	must(w->coords * w->size <= EC_POINT_MAX);
	run_cases(s, field_cases);
	if (s->impl->sub)
		run_cases(s, sub_cases);
	if (s->impl->sqr)
		run_cases(s, sqr_cases);
	if (s->impl->madd)
		run_cases(s, point_cases);
	if (s->impl->madd && !is_binary())
		run_cases(s, equation_cases);
	if (s->impl->tooth)
		run_cases(s, tooth_cases);
	if (s->impl->ladder)
		run_cases(s, ladder_cases);
	ec_work_free(w);
}

static void test_curve(struct subject *s)
{
	for_each_impl(s, test_impl);
}

int main(void)
{
	for_each_curve(test_curve);
	return finish();
}
