################################################################################
#
# ecc-neon
#
################################################################################

# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

# The package builds the source tree that it is part of.
ECC_NEON_SITE = $(realpath $(BR2_EXTERNAL_ECC_NEON_PATH)/../..)
ECC_NEON_SITE_METHOD = local
ECC_NEON_VERSION = $(shell sed -n 's/^PACKAGE_VERSION="\(.*\)"$$/\1/p' $(ECC_NEON_SITE)/dkms.conf)
ECC_NEON_OVERRIDE_SRCDIR_RSYNC_EXCLUSIONS = \
	--exclude=/bench --exclude=/build --exclude=/generated --exclude=/kunit \
	--exclude=/test --exclude='*.o' --exclude='*.ko'
ECC_NEON_LICENSE = GPL-2.0 or BSD-2-Clause
ECC_NEON_LICENSE_FILES = LICENSE LICENSES/BSD-2-Clause LICENSES/GPL-2.0-only

# The generator needs a newer Python than Buildroot asks of the host.
ECC_NEON_DEPENDENCIES = host-python3

ECC_NEON_MODULE_MAKE_OPTS = \
	PYTHON3=$(HOST_DIR)/bin/python3 \
	ECC_NEON_BINARY=$(if $(BR2_PACKAGE_ECC_NEON_BINARY),y,n) \
	ECC_NEON_SMALL_PRIMES=$(if $(BR2_PACKAGE_ECC_NEON_SMALL_PRIMES),y,n) \
	ECC_NEON_BRAINPOOL=$(if $(BR2_PACKAGE_ECC_NEON_BRAINPOOL),y,n) \
	ECC_NEON_M221=$(if $(BR2_PACKAGE_ECC_NEON_M221),y,n) \
	ECC_NEON_X448=$(if $(BR2_PACKAGE_ECC_NEON_X448),y,n) \
	ECC_NEON_ED25519=$(if $(BR2_PACKAGE_ECC_NEON_ED25519),y,n) \
	ECC_NEON_RSA=$(if $(BR2_PACKAGE_ECC_NEON_RSA),y,n) \
	ECC_NEON_MLKEM=$(if $(BR2_PACKAGE_ECC_NEON_MLKEM),y,n) \
	ECC_NEON_MQV=$(if $(BR2_PACKAGE_ECC_NEON_MQV),y,n) \
	ECC_NEON_HPKE=$(if $(BR2_PACKAGE_ECC_NEON_HPKE),y,n) \
	ECC_NEON_SEAL=$(if $(BR2_PACKAGE_ECC_NEON_SEAL),y,n) \
	ECC_NEON_SOCKETS=$(if $(BR2_PACKAGE_ECC_NEON_SOCKETS),y,n)

ECC_NEON_KERNEL_OPTIONS = $(filter-out \
	$(if $(BR2_PACKAGE_ECC_NEON_SOCKETS),,CONFIG_NET CONFIG_CRYPTO_USER_API%), \
	$(shell sed -n '/^CONFIG_/s/=y$$//p' $(ECC_NEON_SITE)/config/ecc_neon.cfg))

define ECC_NEON_LINUX_CONFIG_FIXUPS
	$(foreach option,$(ECC_NEON_KERNEL_OPTIONS),
		$(call KCONFIG_ENABLE_OPT,$(option)))
endef

define ECC_NEON_INSTALL_MODULES_LOAD
	$(INSTALL) -D -m 0644 $(@D)/tools/boot/ecc_neon.conf \
		$(TARGET_DIR)/etc/modules-load.d/ecc_neon.conf
	$(if $(BR2_PACKAGE_ECC_NEON_SOCKETS_AT_BOOT),
		echo ecc_neon_afalg >>$(TARGET_DIR)/etc/modules-load.d/ecc_neon.conf)
endef
ECC_NEON_POST_INSTALL_TARGET_HOOKS += ECC_NEON_INSTALL_MODULES_LOAD

define ECC_NEON_CHECK_SIGNED
	$(TARGET_MAKE_ENV) $(ECC_NEON_DIR)/packaging/check-signed $(LINUX_DIR)/.config \
		$(TARGET_DIR)/lib/modules/
endef
ECC_NEON_TARGET_FINALIZE_HOOKS += ECC_NEON_CHECK_SIGNED

ifeq ($(BR2_PACKAGE_ECC_NEON_TOOLS),y)
ECC_NEON_DEPENDENCIES += keyutils openssl p11-kit
ECC_NEON_RECIPEDIR = $(call qstrip,$(BR2_PACKAGE_ECC_NEON_RECIPEDIR))
ECC_NEON_MAKE_OPTS = \
	$(TARGET_CONFIGURE_OPTS) PREFIX=/usr UNITDIR= INITDIR= RECIPEDIR=$(ECC_NEON_RECIPEDIR)

define ECC_NEON_BUILD_CMDS
	$(TARGET_MAKE_ENV) $(MAKE) -C $(@D) $(ECC_NEON_MAKE_OPTS) tools
endef

define ECC_NEON_INSTALL_TARGET_CMDS
	$(TARGET_MAKE_ENV) $(MAKE) -C $(@D) $(ECC_NEON_MAKE_OPTS) \
		DESTDIR=$(TARGET_DIR) install-tools
endef

# Before the network, and the daemons that need the keys.
define ECC_NEON_INSTALL_INIT_SYSV
	$(INSTALL) -D -m 0755 $(@D)/build/tools/ecc-neon-keys.init \
		$(TARGET_DIR)/etc/init.d/S35ecc-neon-keys
endef

define ECC_NEON_INSTALL_INIT_SYSTEMD
	$(foreach unit,keys.service agent@.service agent@.socket,
		$(INSTALL) -D -m 0644 $(@D)/build/tools/ecc-neon-$(unit) \
			$(TARGET_DIR)/usr/lib/systemd/system/ecc-neon-$(unit))
endef

define ECC_NEON_PERMISSIONS
	$(ECC_NEON_RECIPEDIR) d 700 0 0 - - - - -
endef
endif

$(eval $(kernel-module))
$(eval $(generic-package))
