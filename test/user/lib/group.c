// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Groups for tests.  This takes the place of ec/group.o, so that a back end can
 * be examined even if it fails its known answer.
 */
#include "ec/group.c"
#include "test/user/lib/check.h"

void bare_group(struct ec_group *g, const struct ec_curve *curve)
{
	memset(g, 0, sizeof(*g));
	parse_curve(g, curve);
}

static const struct ec_impl *first_impl(const struct subject *s,
					unsigned int features, bool vector)
{
	const struct ec_impl *impl;
	unsigned int i = 0;

	do
		impl = ec_impl_at(s->curve, features, i++);
	while (!may_choose(impl, s->impl->level, features) || (impl->slice && !vector));
	return impl;
}

struct ec_group *group_alone(const struct subject *s)
{
	struct ec_group *g = kzalloc(sizeof(*g), GFP_KERNEL);

	parse_curve(g, s->curve);
	if (expect(!adopt(g, s->impl)))
		return g;
	ec_group_destroy(g);
	return NULL;
}

struct ec_group *group_on(const struct subject *s)
{
	unsigned int features = ec_arch_features();
	struct subject fallback = *s;
	struct ec_group *g;

	if (first_impl(s, features, true) != s->impl)
		features = s->impl->features | s->impl->only_on;
	fallback.impl = first_impl(s, features, false);
	fallback.barred = true;
	if (s->impl->slice && too_slow(&fallback))
		return group_alone(s);

	g = ec_group_create_with(s->curve, s->impl->level, features);
	if (!expect(!IS_ERR(g)))
		return NULL;
	if (expect(g->impl == s->impl) && expect(g->fallback == fallback.impl))
		return g;
	ec_group_destroy(g);
	return NULL;
}

struct ec_eddsa *eddsa_on(struct ec_group *g)
{
	struct ec_eddsa *ed;

	g->fallback = g->fallback ?: g->impl;
	ed = ec_eddsa_create(g);
	return expect(!IS_ERR(ed)) ? ed : NULL;
}
