# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# Says what this kernel's configuration costs, and stops if nothing is left.
# Where an option has no prompt, the message names one that selects it.

ecc-lacks = $(info ecc_neon: no $(1): the kernel lacks $(2))
ecc-remedy := config/ecc_neon.cfg has the options to add

ecc-ecdsa-core := $(if $(ecc-have-sig-alg),$(CONFIG_CRYPTO_SIG2),$(CONFIG_CRYPTO_AKCIPHER2))
ecc-sockets := $(if $(filter SOCKETS,$(ecc-without)),,$(CONFIG_CRYPTO_USER_API))
ecc-hpke-core := $(if $(filter HPKE,$(ecc-without)),,$(CONFIG_CRYPTO_AKCIPHER2))
ecc-interfaces := $(CONFIG_CRYPTO_KPP2) $(ecc-ecdsa-core) $(ecc-hpke-core) \
	$(CONFIG_ASYMMETRIC_KEY_TYPE) $(ecc-sockets)

ifeq ($(CONFIG_CRYPTO),)
$(error ecc_neon: the kernel lacks CONFIG_CRYPTO; $(ecc-remedy))
endif
ifeq ($(strip $(ecc-interfaces)),)
$(error ecc_neon: nothing could use the module: the kernel lacks CONFIG_CRYPTO_ECDH, \
	CONFIG_CRYPTO_ECDSA and CONFIG_ASYMMETRIC_KEY_TYPE; $(ecc-remedy))
endif

# The same rules as in compat/crypto.h and compat/hmac.c.
ecc-hash-lib = $(and $(ecc-have-hmac-lib),$(filter y,$(CONFIG_CRYPTO_LIB_$(1))))
ecc-off = $(strip $(foreach option,$(1),$(if $(CONFIG_$(option)),,CONFIG_$(option))))
ecc-hmac-needs = $(if $(call ecc-hash-lib,$(1)),,CRYPTO_HMAC CRYPTO_$(1))

# $(call ecc-feature,NAME,OPTIONS): NAME needs all of OPTIONS.
ecc-feature = $(if $(call ecc-off,$(2)),$(call ecc-lacks,$(1),$(call ecc-off,$(sort $(2)))))

ifeq ($(ecc-arch),arm)
$(call ecc-feature,NEON,KERNEL_MODE_NEON)
endif
ifeq ($(CONFIG_CRYPTO_KPP2),)
$(call ecc-lacks,key agreement in the crypto API,CONFIG_CRYPTO_ECDH)
endif
ifeq ($(ecc-ecdsa-core),)
$(call ecc-lacks,ECDSA in the crypto API,CONFIG_CRYPTO_ECDSA)
endif
$(call ecc-feature,signing,$(if $(call ecc-hash-lib,SHA512),,CRYPTO_SHA512))
ifeq ($(filter ED25519,$(ecc-without)),)
$(call ecc-feature,Ed25519,$(if $(call ecc-hash-lib,SHA512),,CRYPTO_SHA512))
endif
$(call ecc-feature,keys in the keyring,KEYS ASYMMETRIC_KEY_TYPE)
$(call ecc-feature,provisioning,$(call ecc-hmac-needs,SHA512) \
	$(if $(CONFIG_TRUSTED_KEYS),,ENCRYPTED_KEYS))
$(call ecc-feature,counters,SYSFS)

ifeq ($(filter RSA,$(ecc-without)),)
$(call ecc-feature,RSA,KEYS ASYMMETRIC_KEY_TYPE)
$(call ecc-feature,PSS or OAEP with SHA-224 or SHA-256,CRYPTO_SHA256)
$(call ecc-feature,PSS or OAEP with SHA-384 or SHA-512,CRYPTO_SHA512)
endif

ifeq ($(filter MLKEM,$(ecc-without)),)
$(call ecc-feature,ML-KEM encapsulation with enc=kem,KEYS ASYMMETRIC_KEY_TYPE)
endif

ifeq ($(filter SEAL,$(ecc-without)),)
$(call ecc-feature,sealed keys,CRYPTO_CHACHA20POLY1305)
endif

ifeq ($(filter HPKE,$(ecc-without)),)
$(call ecc-feature,HPKE,CRYPTO_GCM CRYPTO_AES)
$(call ecc-feature,HPKE with ChaCha20-Poly1305,CRYPTO_CHACHA20POLY1305)
$(call ecc-feature,HPKE with SHA-256,$(call ecc-hmac-needs,SHA256))
$(call ecc-feature,HPKE with SHA-384 or SHA-512,$(call ecc-hmac-needs,SHA512))
ifeq ($(CONFIG_CRYPTO_AKCIPHER2),)
$(call ecc-lacks,HPKE in the crypto API,CONFIG_ASYMMETRIC_PUBLIC_KEY_SUBTYPE)
endif
endif

ifeq ($(filter SOCKETS,$(ecc-without))$(CONFIG_CRYPTO_USER_API),)
$(call ecc-lacks,sockets (ecc_neon_afalg.ko),CONFIG_CRYPTO_USER_API_HASH)
endif
