# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# ECC_NEON_<FAMILY>=n leaves a family out of the modules.  Makefiles find it in
# ecc-without, and C sees ECC_WITHOUT_<FAMILY> defined.

ecc-families := BINARY SMALL_PRIMES BRAINPOOL M221 X448 ED25519 RSA MLKEM MQV HPKE SEAL SOCKETS

define ecc-read-switch
ECC_NEON_$(1) ?= y
ifeq ($$(strip $$(ECC_NEON_$(1))),n)
ecc-without += $(1)
else ifneq ($$(strip $$(ECC_NEON_$(1))),y)
$$(error ecc_neon: ECC_NEON_$(1) must be y or n, not "$$(ECC_NEON_$(1))")
endif
endef

ecc-without :=
$(foreach family,$(ecc-families),$(eval $(call ecc-read-switch,$(family))))

ccflags-y += $(ecc-without:%=-DECC_WITHOUT_%)
