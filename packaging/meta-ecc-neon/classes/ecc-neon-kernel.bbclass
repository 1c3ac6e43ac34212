# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# Adds the options that ecc_neon needs to any kernel recipe:
#
#   KERNEL_CLASSES:append = " ecc-neon-kernel"
#
# A fragment in SRC_URI would reach only the recipes that use kernel-yocto, and
# some of those replace the configuration afterwards.

ECC_NEON_KERNEL_FRAGMENT ?= "${ECC_NEON_TOP}/config/ecc_neon.cfg"

do_configure[file-checksums] += "${ECC_NEON_KERNEL_FRAGMENT}:True"
do_configure[vardepsexclude] += "ECC_NEON_KERNEL_FRAGMENT"

do_configure:append() {
	cd ${B}
	${S}/scripts/kconfig/merge_config.sh -m .config ${ECC_NEON_KERNEL_FRAGMENT}
	${KERNEL_CONFIG_COMMAND}
}
