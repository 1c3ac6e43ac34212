/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* What ecc_neon_plant exports.  No source calls these: see test/stress/plant.sh. */
#ifndef ECC_TEST_MODULE_PLANT_H
#define ECC_TEST_MODULE_PLANT_H

#include <linux/scatterlist.h>
#include <linux/sysfs.h>

extern int ecc_plant_zero;

int ecc_plant_nothing(void);
int ecc_plant_group(struct kobject *kobj, const struct attribute_group *group);
void ecc_plant_free(const void *p);
int ecc_plant_count(struct scatterlist *sg, u64 len);
size_t ecc_plant_copy(struct scatterlist *sg, unsigned int nents, const void *buf, size_t len);
u64 ecc_plant_constant(void);
void *ecc_plant_memcpy(void *to, const void *from, size_t len);
int ecc_plant_compare(const void *a, const void *b, size_t len);

#endif
