# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# The entry points for people and build systems; Kbuild describes the modules.
# ARCH, CROSS_COMPILE and any other variable pass through to the kernel's make.

KERNEL_SRC ?= /lib/modules/$(shell uname -r)/build
KDIR ?= $(KERNEL_SRC)
HARNESS := $(CURDIR)/test/run

include version.mk

.PHONY: all modules modules_install clean help demo test test-all lint

all: modules

modules modules_install:
	@test -f "$(KDIR)/Makefile" || { \
		echo "No kernel build tree at $(KDIR)." >&2; \
		echo "Install the kernel's headers, or set KDIR; see 'make help'." >&2; \
		exit 1; }
	$(MAKE) -C "$(KDIR)" M="$(CURDIR)" $@

clean:
	rm -rf build
	if test -f "$(KDIR)/Makefile"; then $(MAKE) -C "$(KDIR)" M="$(CURDIR)" clean; fi

demo lint test test-all: | /usr/bin/python3

/usr/bin/python3:
	@echo "installing with apt: python3"
	sudo=$$(test "$$(id -u)" = 0 || echo sudo); $$sudo apt-get -q update; \
		$$sudo apt-get -qy install --no-install-recommends python3

demo:
	@"$(HARNESS)" suite demo -k arm-6.12

test test-all:
	@"$(HARNESS)" target $@

lint:
	@"$(HARNESS)" lint $(FILES)

# A fragment adds its own lines with another "help::" rule.
help::
	@echo 'make [KDIR=dir ARCH=arch CROSS_COMPILE=prefix]'
	@echo '                      build the modules (KERNEL_SRC is another name for KDIR)'
	@echo 'make modules_install  install them [INSTALL_MOD_PATH=root]'
	@echo 'make clean            remove all that was built in this tree'
	@echo 'make demo             watch an emulated Cortex-A9 use the module'
	@echo 'make test             user-space tests, KUnit, and a guest of each architecture'
	@echo 'make test-all         the same on every kernel and back end'
	@echo 'make lint             run the linters [FILES="file..."]'

-include tools/targets.mk packaging/targets.mk bench/targets.mk $(sort $(wildcard test/*.mk))
