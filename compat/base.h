/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * All that fp/, ec/, rsa/, mlkem/ and arch/ take from their surroundings, so that the same
 * sources build in the kernel and in user space.
 */
#ifndef ECC_COMPAT_BASE_H
#define ECC_COMPAT_BASE_H

#ifdef __KERNEL__
#include <linux/atomic.h>
#include <linux/bitops.h>
#include <linux/build_bug.h>
#include <linux/err.h>
#include <linux/errno.h>
#include <linux/kernel.h>
#include <linux/mm.h>
#include <linux/random.h>
#include <linux/sched.h>
#include <linux/slab.h>
#include <linux/string.h>
#include <linux/types.h>
#else
#include "compat/user.h"
#endif

#endif
