/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
#ifndef ECC_COMPAT_EXPORT_H
#define ECC_COMPAT_EXPORT_H

#include <linux/build_bug.h>
#include <linux/export.h>
#include <linux/kconfig.h>

/* EXPORT_SYMBOL_IF_KUNIT() is missing from older kernels, and needs a namespace. */
#if IS_ENABLED(CONFIG_KUNIT)
#define ECC_EXPORT_FOR_KUNIT(sym)	EXPORT_SYMBOL_GPL(sym)
#else
#define ECC_EXPORT_FOR_KUNIT(sym)	static_assert(sizeof(&(sym)))
#endif

#endif
