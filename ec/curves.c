// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "ec/curves.h"

static const struct ec_curve *const lists[] = {
	ec_prime_curves,
	ec_montgomery_curves,
#ifndef ECC_WITHOUT_BINARY
	ec_binary_curves,
#endif
};

const struct ec_curve *ec_curve_at(unsigned int index)
{
	const struct ec_curve *curve;
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(lists); i++)
		for (curve = lists[i]; curve->name; curve++)
			if (!index--)
				return curve;
	return NULL;
}

const struct ec_curve *ec_curve_find(const char *name)
{
	const struct ec_curve *curve;
	unsigned int i;

	for (i = 0; (curve = ec_curve_at(i)); i++)
		if (!strcmp(curve->name, name))
			break;
	return curve;
}
