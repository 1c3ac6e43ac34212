// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Faulty stand-ins for functions of the kernel.  test/stress/plant.sh points a
 * copy of ecc_neon.ko at them, to show that the checks can fail.
 */
#include <linux/module.h>
#include <linux/string.h>

#include "test/module/plant.h"

#define SLOW_ROUNDS	2000000

static char fault[16];
module_param_string(fault, fault, sizeof(fault), 0644);
MODULE_PARM_DESC(fault, "What the stand-ins do wrong");

int ecc_plant_zero;
EXPORT_SYMBOL_GPL(ecc_plant_zero);

int ecc_plant_nothing(void)
{
	return 0;
}
EXPORT_SYMBOL_GPL(ecc_plant_nothing);

static bool planted(const char *name)
{
	return sysfs_streq(fault, name);
}

/* For sysfs_create_group(), which a load calls for each curve. */
int ecc_plant_group(struct kobject *kobj, const struct attribute_group *group)
{
	unsigned int rounds = planted("slow") ? SLOW_ROUNDS : 0;

	while (rounds--)
		barrier();
	return sysfs_create_group(kobj, group);
}
EXPORT_SYMBOL_GPL(ecc_plant_group);

MODULE_DESCRIPTION("Planted faults for ecc_neon's tests");
MODULE_LICENSE("Dual BSD/GPL");
