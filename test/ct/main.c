// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Watch each operation on each back end, and then some leaks that are planted. */
#include "test/ct/ct.h"
#include "test/user/lib/ref.h"

static unsigned int visible;
static const struct ec_impl *honest;
static volatile u64 sink, factor = 0x123456789abcdef;

/* On ARMv7 anything less than a call may become a conditional instruction. */
static noinline void detour(void)
{
	sink = 0;
}

static void branching_negate(struct ec_ctx *c, void *p, u32 mask)
{
	if (mask)
		detour();
	honest->negate(c, p, mask);
}

static void indexing_negate(struct ec_ctx *c, void *p, u32 mask)
{
	static volatile u8 table[2];

	sink = table[mask & 1];
	honest->negate(c, p, mask);
}

static void dividing_negate(struct ec_ctx *c, void *p, u32 mask)
{
	sink = mask / (u32)factor;
	honest->negate(c, p, mask);
}

static void multiplying_negate(struct ec_ctx *c, void *p, u32 mask)
{
	sink = (factor + mask) * factor;
	honest->negate(c, p, mask);
}

static const struct plant {
	const char *name;
	unsigned int leak;
	void (*negate)(struct ec_ctx *c, void *p, u32 mask);
} plants[] = {
	{ "a planted secret branch is caught", LEAK_BRANCH, branching_negate },
	{ "a planted secret index is caught", LEAK_ADDRESS, indexing_negate },
	{ "a planted secret division is caught", LEAK_DIVIDE, dividing_negate },
	{ "a planted 64-bit multiply is caught", LEAK_MULTIPLY, multiplying_negate },
};

static void check_plants(const struct subject *s)
{
	struct ec_impl leaky = *s->impl;
	unsigned int i;

	honest = s->impl;
	s->group->impl = &leaky;
	for (i = 0; i < ARRAY_SIZE(plants); i++) {
		if (!(visible & plants[i].leak))
			continue;
		leaky.negate = plants[i].negate;
		expect(checker_watch(s, &operations[0]) & plants[i].leak);
		report(s, plants[i].name);
	}
	s->group->impl = honest;
}

static void check_operation(const struct subject *s, const struct operation *op)
{
	unsigned long served = operations_served(s);
	unsigned int leaks = checker_watch(s, op);

	expect(!(leaks & LEAK_BRANCH));
	expect(!(leaks & LEAK_ADDRESS));
	expect(!(leaks & (LEAK_DIVIDE | LEAK_MULTIPLY)));
	expect(!op->multiplies || operations_served(s) > served);
	report(s, op->name);
}

/* The short form takes every back end of its own, but samples the portable ones. */
static void check_impl(struct subject *s)
{
	static unsigned int kinds_seen;
	const struct operation *op;
	static bool planted;
	unsigned int kinds;

	if (s->impl->level == ECC_GENERIC && !thorough()) {
		if (slowness(s) > checker_patience && (kinds_seen & BIT(s->curve->kind)))
			return;
		kinds_seen |= BIT(s->curve->kind);
	}
	s->group = group_alone(s);
	if (!s->group) {
		report(s, "passes its known answer");
		return;
	}
	kinds = prepare_operations(s);
	for (op = operations; op->name; op++)
		if ((op->kinds & kinds) && selected("CASE", op->name))
			check_operation(s, op);
	if (!planted && s->curve->kind != EC_MONTGOMERY) {
		check_plants(s);
		planted = true;
	}
	ec_group_destroy(s->group);
}

static void check_curve(struct subject *s)
{
	for_each_impl(s, check_impl);
}

/* The sizes differ only in lengths, and in the assembly of the lanes. */
static void check_rsa(struct subject *s)
{
	const struct operation *op;

	for (op = rsa_operations; op->name; op++)
		if (selected("CASE", op->name) &&
		    (thorough() || engine.bits == 2048 || (engine.impl->lanes && op->multiplies)))
			check_operation(s, op);
}

static void check_mlkem(struct subject *s)
{
	const struct operation *op;

	for (op = mlkem_operations; op->name; op++)
		if (selected("CASE", op->name) && (checker_hears_marks || !(op->kinds & DECLASSIFIES)))
			check_operation(s, op);
}

int main(void)
{
	visible = checker_start();
	for_each_curve(check_curve);
	on_each_rsa(check_rsa);
	on_each_mlkem(check_mlkem);
	return finish();
}
