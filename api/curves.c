// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <linux/mutex.h>

#include "api/curves.h"
#include "compat/export.h"

struct curve_state {
	struct mutex lock;	/* held while @group is being built */
	struct ec_group *group;
	atomic_long_t refusals[ECC_NR_REFUSALS];
};

static struct curve_state states[EC_MAX_CURVES];
static enum ec_backend backend_ceiling;

/* The test suite runs over the curves of the module under test. */
ECC_EXPORT_FOR_KUNIT(ec_curve_at);

static struct curve_state *state_of(const struct ec_curve *curve)
{
	unsigned int i = 0;

	while (ec_curve_at(i) != curve)
		i++;
	return &states[i];
}

void ecc_curves_init(enum ec_backend ceiling)
{
	unsigned int i;

	backend_ceiling = ceiling;
	for (i = 0; i < EC_MAX_CURVES; i++)
		mutex_init(&states[i].lock);
}

void ecc_curves_exit(void)
{
	unsigned int i;

	for (i = 0; i < EC_MAX_CURVES; i++)
		if (states[i].group)
			ec_group_destroy(states[i].group);
}

struct ec_group *ecc_group_peek(const struct ec_curve *curve)
{
	/* Pairs with the release in ecc_group_get(). */
	return smp_load_acquire(&state_of(curve)->group);
}

struct ec_group *ecc_group_get(const struct ec_curve *curve)
{
	struct curve_state *state = state_of(curve);
	struct ec_group *group = ecc_group_peek(curve);

	might_sleep();
	if (group)
		return group;

	mutex_lock(&state->lock);
	group = state->group ?: ec_group_create(curve, backend_ceiling);
	if (!IS_ERR(group))
		/* Whoever sees the pointer must see the tables. */
		smp_store_release(&state->group, group);
	mutex_unlock(&state->lock);
	return group;
}

enum ec_backend ecc_backend_in_use(const struct ec_curve *curve)
{
	struct ec_group *group = ecc_group_peek(curve);

	return group ? ec_group_backend(group) : ec_backend_for(curve, backend_ceiling);
}

int ecc_refuse(const struct ec_curve *curve, enum ecc_refusal cause, int err)
{
	atomic_long_inc(&state_of(curve)->refusals[cause]);
	return err;
}

unsigned long ecc_refusals(const struct ec_curve *curve, enum ecc_refusal cause)
{
	return atomic_long_read(&state_of(curve)->refusals[cause]);
}
