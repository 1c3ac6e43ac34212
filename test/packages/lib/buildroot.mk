# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# Stands in for Buildroot: takes the package's makefile through the same steps.
# The caller gives the BR2_ options, the directories and the toolchain.

INSTALL := install
qstrip = $(subst ",,$(1))
TARGET_CONFIGURE_OPTS = CC="$(TARGET_CROSS)gcc --sysroot=$(STAGING_DIR)" \
	CPPFLAGS="-D_LARGEFILE_SOURCE -D_LARGEFILE64_SOURCE -D_FILE_OFFSET_BITS=64" \
	CFLAGS="-Os -g0 -D_FORTIFY_SOURCE=1" LDFLAGS=""
KCONFIG_ENABLE_OPT = @echo $(1)=y

include $(BR2_EXTERNAL_ECC_NEON_PATH)/external.mk

# Buildroot goes straight to kbuild, past the project's Makefile.
KBUILD = $(MAKE) -C $(LINUX_DIR) ARCH=$(KERNEL_ARCH) CROSS_COMPILE=$(TARGET_CROSS) \
	INSTALL_MOD_PATH=$(TARGET_DIR) INSTALL_MOD_STRIP=1 WERROR=0 \
	$(ECC_NEON_MODULE_MAKE_OPTS) PWD=$(@D)/. M=$(@D)/.

define newline


endef
hooks = $(foreach hook,$(ECC_NEON_$(1)_HOOKS),$($(hook))$(newline))

$(ECC_NEON_DIR)/.installed:
	rsync -a $(ECC_NEON_OVERRIDE_SRCDIR_RSYNC_EXCLUSIONS) $(ECC_NEON_SITE)/ $(@D)
	+$(ECC_NEON_BUILD_CMDS)
	+$(KBUILD) modules
	+$(ECC_NEON_INSTALL_TARGET_CMDS)
	$(ECC_NEON_INSTALL_INIT_SYSV)
	$(ECC_NEON_INSTALL_INIT_SYSTEMD)
	$(call hooks,POST_INSTALL_TARGET)
	+$(KBUILD) modules_install

finalize: $(ECC_NEON_DIR)/.installed
	$(call hooks,TARGET_FINALIZE)

kernel-options:
	$(ECC_NEON_LINUX_CONFIG_FIXUPS)

version:
	@echo $(ECC_NEON_VERSION)
