// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Any machine that has no back end of its own. */
#include "ec/impl.h"

const struct ec_impl *const *const ec_arch_impls[] = { NULL };

unsigned int ec_arch_features(void)
{
	return 0;
}
