# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

ccflags-y += -I$(src)
asflags-y += -I$(src)

obj-m += ecc_neon.o

include $(src)/version.mk
include $(src)/config/switches.mk
include $(src)/compat/probes.mk
include $(src)/sources.mk
# "make clean" and modpost read this file too, the first without a configuration.
ifneq ($(filter %/Makefile.build,$(MAKEFILE_LIST)),)
include $(src)/config/options.mk
endif
include $(sort $(wildcard $(src)/api/*.mk $(src)/kunit/*.mk $(src)/test/module/*.mk))

ecc_neon-y += ecc_neon_main.o $(ecc-core-objs)
ccflags-y += $(ecc-core-flags)
CFLAGS_ecc_neon_main.o += -DECC_NEON_RELEASE='"$(ECC_NEON_VERSION)"'

$(foreach o,$(ecc-vector-objs),\
	$(eval CFLAGS_$(o) += $$(ecc-vector-flags))\
	$(eval CFLAGS_REMOVE_$(o) += $$(ecc-vector-flags-remove)))

quiet_cmd_ecc_generate = GEN     $@
      cmd_ecc_generate = $(call ecc-generate,arch.$(ecc-arch).$*,$@)
quiet_cmd_ecc_curves = GEN     $@
      cmd_ecc_curves = $(call ecc-generate,curves,$@)

# This checks each curve, so it comes before the back ends.
ecc-prime-curves := $(obj)/generated/prime_curves.c
$(ecc-prime-curves): $(ecc-generator) FORCE
	$(call if_changed,ecc_curves)

$(ecc-assemblies:%=$(obj)/generated/%.S): $(obj)/generated/%.S: $(ecc-prime-curves) FORCE
	$(call if_changed,ecc_generate)

$(ecc-emitters:%=$(obj)/generated/%_impls.c): $(obj)/generated/%_impls.c: $(ecc-prime-curves) FORCE
	$(call if_changed,ecc_generate)

targets += $(ecc-generated)
# "make clean" knows no architecture, and so not those files.
clean-files += generated
