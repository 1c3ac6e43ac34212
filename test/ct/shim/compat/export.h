/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
#define ECC_EXPORT_FOR_KUNIT(sym)	static_assert(true, #sym)
