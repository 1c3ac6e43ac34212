# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

# Operations on flat buffers
ecc_neon-y += api/curves.o api/key.o api/der.o api/signature.o api/nonce.o api/ecdsa.o
ecc_neon-y += api/hkdf.o compat/hmac.o compat/hmac512.o

# Adaptors to the crypto API, and sysfs
ecc_neon-y += api/algs.o api/tfm.o api/kpp.o api/ecdsa_tfm.o api/sysfs.o
ecc_neon-y += $(if $(ecc-have-sig-alg),api/ecdsa_sig.o,api/ecdsa_akcipher.o)

ecc_neon-y += $(call ecc-with,MQV,api/kpp_mqv.o)
ecc_neon-y += $(call ecc-with,HPKE,api/hpke.o api/hpke_akcipher.o)
