# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# The arithmetic, as both Kbuild and the user-space build see it.  They set src
# and the CONFIG_ options used here, and Kbuild sets ecc-without.  The *.mk
# files of arch/ add to:
#
#   ecc-core-objs    objects
#   ecc-core-flags   compiler flags for all of them
#   ecc-vector-objs  those of them that are C with intrinsics, and get
#                    ecc-vector-flags in place of ecc-vector-flags-remove
#   ecc-emitters     Python modules that write a family of back ends
#
# and may set ecc-rsa-impl to the file of rsa/ whose assembly their rsa.py writes, and
# ecc-mlkem-impl likewise.

# $(call ecc-with,FAMILY,WORDS) is WORDS, unless the family is left out.
ecc-with = $(if $(filter $(1),$(ecc-without)),,$(2))

ecc-core-objs := arch/section.o fp/num.o fp/prime.o fp/invert.o
ecc-core-objs += $(addprefix ec/, curves.o group.o work.o element.o scalar.o point.o \
	window.o comb.o ladder.o coz.o wnaf.o ecdh.o ecdsa.o generic_mod_p.o \
	prime.o montgomery.o montgomery_curves.o)
ecc-core-objs += $(call ecc-with,ED25519,ec/eddsa.o ec/edwards.o)
ecc-core-objs += $(call ecc-with,MQV,ec/mqv.o)
ecc-core-objs += $(call ecc-with,BINARY,fp/binary.o ec/binary.o ec/binary_curves.o \
	ec/generic_binary.o)

ecc-arch-$(CONFIG_X86_64) := x86
ecc-arch-$(CONFIG_ARM64) := arm64
# A kernel for ARMv6 as well may be running on one.
ifneq ($(CONFIG_CPU_V6)$(CONFIG_CPU_V6K),)
else ifdef CONFIG_CPU_V7
ecc-arch-y := arm
endif
ecc-arch := $(or $(if $(CONFIG_CPU_BIG_ENDIAN),,$(ecc-arch-y)),none)

include $(sort $(wildcard $(src)/arch/$(ecc-arch)/*.mk))

ecc-assemblies := $(ecc-emitters)
ifeq ($(filter RSA,$(ecc-without)),)
ecc-core-objs += $(patsubst %,rsa/%.o,engine key pair power work portable $(ecc-rsa-impl))
ecc-core-flags += $(if $(ecc-rsa-impl),-DRSA_HAS_ARCH_IMPL)
ecc-assemblies += $(if $(ecc-rsa-impl),rsa)
endif
ifeq ($(filter MLKEM,$(ecc-without)),)
ecc-core-objs += $(patsubst %,mlkem/%.o,coding engine kem key poly portable sample sponge work $(ecc-mlkem-impl))
ecc-core-flags += $(if $(ecc-mlkem-impl),-DMLKEM_HAS_NEON)
ecc-assemblies += $(if $(ecc-mlkem-impl),mlkem)
endif

ecc-generated := generated/prime_curves.c
ecc-generated += $(ecc-assemblies:%=generated/%.S) $(ecc-emitters:%=generated/%_impls.c)
ecc-core-objs += $(addsuffix .o,$(basename $(ecc-generated)))
ecc-extra-curves := $(foreach file,$(ECC_NEON_EXTRA_CURVES),$(if $(filter /%,$(file)),,$(src)/)$(file))
# The generator is left to say that a file of curves is missing.
ecc-generator := $(wildcard $(src)/gen/*.py $(src)/arch/$(ecc-arch)/*.py \
	$(src)/ec/prime_curves.ini $(ecc-extra-curves))

# $(call ecc-generate,EMITTER,OUTPUT)
ecc-generate = mkdir -p $(dir $(2)) && PYTHONPATH=$(src) $(or $(PYTHON3),python3) -B \
	-m gen.generate $(ecc-without:%=--without %) $(ecc-extra-curves:%=--curves %) $(1) $(2)
