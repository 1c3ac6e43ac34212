# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

ifdef CONFIG_KERNEL_MODE_NEON
ecc-mlkem-impl := neon
endif
