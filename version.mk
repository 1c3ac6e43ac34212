# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# dkms.conf has the version, since it alone cannot read it from elsewhere.

ECC_NEON_VERSION := $(shell sed -n 's/^PACKAGE_VERSION="\(.*\)"$$/\1/p' \
	$(dir $(lastword $(MAKEFILE_LIST)))dkms.conf)
