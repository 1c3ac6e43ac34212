# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

ecc-objects = $(patsubst %,api/$(1)/%.o,$(2))

# Keys of any type, and what they are built on
ecc_neon-y += $(call ecc-objects,lib,der hkdf aead) compat/hmac.o
ecc_neon-y += $(call ecc-objects,keys,registry key use glitch usage container key_file provision)
ecc_neon-y += $(call ecc-with,SEAL,api/keys/seal.o)
ecc_neon-y += $(if $(CONFIG_KEYS),api/keys/lookup.o)
ecc_neon-y += $(call ecc-with,HPKE,$(call ecc-objects,hpke,hpke request kdf dhkem))

# The curves' key types
ecc_neon-y += $(call ecc-objects,ec,curves formats ops pair signer ecdsa nonce signature)
ecc_neon-y += $(call ecc-with,MQV,api/ec/mqv.o) compat/sha512.o generated/aliases.o
ecc_neon-y += $(call ecc-with,ED25519,$(call ecc-objects,ec,ed25519 ed25519_type))

# RSA's
ecc_neon-y += $(call ecc-with,RSA,$(call ecc-objects,rsa,types formats key schemes padding pkcs1))
ecc_neon-y += $(call ecc-with,RSA,api/lib/digest.o)

# ML-KEM's, and the hybrids
ecc_neon-y += $(call ecc-with,MLKEM,$(call ecc-objects,mlkem,types engine formats key pure hybrid))

# The front ends
ecc_neon-y += api/sysfs/sysfs.o
ecc_neon-y += $(call ecc-objects,crypto,algs tfm kpp signing $(call ecc-with,HPKE,hpke))
ecc_neon-y += api/crypto/$(if $(ecc-have-sig-alg),sig,sig_akcipher).o
ifdef CONFIG_ASYMMETRIC_KEY_TYPE
ecc_neon-y += $(call ecc-objects,keyctl,parser subtype) compat/keys.o
endif
ifdef CONFIG_CRYPTO_USER_API
obj-m += $(call ecc-with,SOCKETS,ecc_neon_afalg.o)
ecc_neon_afalg-y := $(call ecc-objects,afalg,bind request)
endif

ecc-curve-lists := $(patsubst %.o,$(src)/%.c,$(filter ec/%_curves.o,$(ecc-core-objs)))
ecc-curve-lists += $(obj)/generated/prime_curves.c

quiet_cmd_ecc_aliases = GEN     $@
      cmd_ecc_aliases = mkdir -p $(@D) && sed '/^.include/d' $(ecc-curve-lists) | \
	$(CPP) -P $(ecc-without:%=-DECC_WITHOUT_%) - | sed -nf $< >$@

$(obj)/generated/aliases.c: $(src)/api/ec/aliases.sed $(ecc-curve-lists) FORCE
	$(call if_changed,ecc_aliases)

targets += generated/aliases.c
