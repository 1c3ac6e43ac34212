// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * For armcycles, in user space: parts CURVE...
 *
 * A region's label is a row of the results: impl, curve, operation and how many
 * times it runs.  Sizes go to the standard error.
 */
#include <err.h>

#include "bench/markers.h"
#include "ec/eddsa.h"
#include "ec/work.h"

#define REPEATS	5

#define REGION(impl, op, times, code) do {					\
	printf("@armcycles %s %s %s %d\n", impl, curve->name, op, times);	\
	BENCH_BEGIN();								\
	code;									\
	BENCH_END();								\
} while (0)

static void point_operations(const struct ec_group *g, const struct ec_impl *impl)
{
	const char *name = impl == g->impl ? "ecc_neon" : "ecc_neon-scalar";
	struct ec_work *w = ec_work_new(g, impl, NULL);
	const struct ec_curve *curve = g->curve;
	unsigned int i;

	if (!w)
		errx(1, "out of memory");
	/* The code is constant time, so any elements will do. */
	for (i = 0; i < 5; i++)
		ec_load(w, ec_elem(w, w->table, i), g->gx);
	if (curve->kind == EC_PRIME) {
		REGION(name, "double", REPEATS, impl->dbl(&w->ctx, w->table, REPEATS));
		REGION(name, "add", 1, impl->madd(&w->ctx, w->table, ec_elem(w, w->table, 3)));
	}
	if (impl->ladder)
		REGION(name, "ladder-step", REPEATS, impl->ladder(&w->ctx, w->table, 0, REPEATS));
	ec_work_free(w);
}

/* On top of Curve25519's own. */
static void eddsa_first_use(void)
{
	static const struct ec_curve named = { .name = "ed25519" }, *curve = &named;
	struct ec_group *g = ec_group_create(ec_curve_find("curve25519"), ECC_SIMD);
	struct ec_eddsa *ed;

	if (IS_ERR(g))
		errx(1, "no curve25519");
	REGION("ecc_neon", "first-use", 1, ed = ec_eddsa_create(g));
	if (IS_ERR(ed))
		errx(1, "no ed25519");
	fprintf(stderr, "tables ed25519 %zu\n", ec_eddsa_table_size(ed));
	ec_eddsa_destroy(ed);
	ec_group_destroy(g);
}

int main(int argc, char **argv)
{
	while (*++argv) {
		const struct ec_curve *curve = ec_curve_find(*argv);
		struct ec_group *g;

		if (!strcmp(*argv, "ed25519")) {
			eddsa_first_use();
			continue;
		}
		if (!curve)
			errx(1, "no curve %s", *argv);
		REGION("ecc_neon", "first-use", 1, g = ec_group_create(curve, ECC_SIMD));
		if (IS_ERR(g) || ec_group_level(g) != ECC_SIMD)
			errx(1, "%s has no vector back end", curve->name);
		fprintf(stderr, "tables %s %zu\n", curve->name, ec_group_table_size(g));

		point_operations(g, g->impl);
		if (g->fallback->level == ECC_SCALAR)
			point_operations(g, g->fallback);
		ec_group_destroy(g);
	}
	return 0;
}
