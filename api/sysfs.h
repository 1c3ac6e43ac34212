/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* /sys/module/ecc_neon/curves/<curve>/: one value a file, for root only. */
#ifndef ECC_API_SYSFS_H
#define ECC_API_SYSFS_H

int ecc_sysfs_init(void);
void ecc_sysfs_exit(void);

#endif
