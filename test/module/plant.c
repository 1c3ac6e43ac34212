// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Faulty stand-ins for functions of the kernel.  test/stress/plant.sh points a
 * copy of ecc_neon.ko at them, to show that the checks can fail.
 */
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/slab.h>
#include <linux/string.h>

#include "test/module/plant.h"

#define SLOW_ROUNDS	2000000
#define WRONG_ONCE_IN	8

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

static bool can_allocate(void)
{
	void *p = kmalloc(1, GFP_ATOMIC);

	/* Or the compiler may drop the pair. */
	OPTIMIZER_HIDE_VAR(p);
	kfree(p);
	return p;
}

static void leak(void)
{
	char *p = kmalloc(64, GFP_ATOMIC);

	barrier_data(p);
}

/* For sysfs_create_group(), which a load calls for each curve. */
int ecc_plant_group(struct kobject *kobj, const struct attribute_group *group)
{
	unsigned int rounds = planted("slow") ? SLOW_ROUNDS : 0;
	static bool stuck;
	int err;

	while (rounds--)
		barrier();
	err = stuck && planted("stuck") ? -ENOMEM : sysfs_create_group(kobj, group);
	stuck = err;
	if (err && planted("leak-on-error"))
		leak();
	return err;
}
EXPORT_SYMBOL_GPL(ecc_plant_group);

static void lock_both(struct mutex *outer, struct mutex *inner)
{
	mutex_lock(outer);
	mutex_lock(inner);
	mutex_unlock(inner);
	mutex_unlock(outer);
}

/* For kfree_sensitive(), which ends every operation.  What makes the kernel complain acts once. */
void ecc_plant_free(const void *p)
{
	static DEFINE_MUTEX(first);
	static DEFINE_MUTEX(second);
	unsigned int width = 32;

	kfree_sensitive(p);
	OPTIMIZER_HIDE_VAR(p);
	OPTIMIZER_HIDE_VAR(width);

	if (planted("leak")) {
		leak();
	} else if (planted("stale") && p) {
		fault[0] = 0;
		READ_ONCE(*(const u8 *)p);
	} else if (planted("shift")) {
		fault[0] = 0;
		WRITE_ONCE(width, 1U << width);
	} else if (planted("sleep") && !preemptible()) {
		fault[0] = 0;
		might_sleep();
	} else if (planted("lock-order") && preemptible()) {
		fault[0] = 0;
		lock_both(&first, &second);
		lock_both(&second, &first);
	}
}
EXPORT_SYMBOL_GPL(ecc_plant_free);

/* For sg_nents_for_len(), whose every error the module takes for a wrong length. */
int ecc_plant_count(struct scatterlist *sg, u64 len)
{
	return planted("errno") && !can_allocate() ? -ENOMEM : sg_nents_for_len(sg, len);
}
EXPORT_SYMBOL_GPL(ecc_plant_count);

/* For sg_copy_from_buffer(), which delivers a result. */
size_t ecc_plant_copy(struct scatterlist *sg, unsigned int nents, const void *buf, size_t len)
{
	static atomic_t calls;

	if ((planted("unchecked") && !can_allocate()) ||
	    (planted("wrong") && atomic_inc_return(&calls) % WRONG_ONCE_IN == 0))
		len /= 2;
	return sg_copy_from_buffer(sg, nents, buf, len);
}
EXPORT_SYMBOL_GPL(ecc_plant_copy);

/* For get_random_u64(), so that a planted leak shows the key alone. */
u64 ecc_plant_constant(void)
{
	return U64_MAX;
}
EXPORT_SYMBOL_GPL(ecc_plant_constant);

/* For memcpy(), through which a private key passes.  The index stays within a slab object. */
void *ecc_plant_memcpy(void *to, const void *from, size_t len)
{
	const u8 *bytes = from;
	unsigned int rounds = len && planted("branch") ? bytes[len - 1] : 0;

	while (rounds--)
		barrier();
	if (len > 1 && planted("index"))
		READ_ONCE(bytes[bytes[len - 1] & 1]);
	return memcpy(to, from, len);
}
EXPORT_SYMBOL_GPL(ecc_plant_memcpy);

/* For memcmp(), with which a verified signature is compared with the one that leaves. */
int ecc_plant_compare(const void *a, const void *b, size_t len)
{
	return planted("differ") ? 1 : memcmp(a, b, len);
}
EXPORT_SYMBOL_GPL(ecc_plant_compare);

MODULE_DESCRIPTION("Planted faults for ecc_neon's tests");
MODULE_LICENSE("Dual BSD/GPL");
