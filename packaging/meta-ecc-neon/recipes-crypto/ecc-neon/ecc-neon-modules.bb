# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

SUMMARY = "Constant-time public-key cryptography: the kernel modules"
DESCRIPTION = "ecc_neon registers ECDH, ECDSA, Ed25519, ECMQV and HPKE with the kernel's \
crypto API, and keeps private keys, RSA's and ML-KEM's too, in the keyring. \
ecc_neon_afalg adds AF_ALG sockets."
SECTION = "kernel/modules"

require ecc-neon.inc

ECC_NEON_MODULE_SOURCES := "${@' '.join(ecc_neon_words(d, 'packaging/module-sources'))}"
ECC_NEON_SOURCES += "${ECC_NEON_MODULE_SOURCES} packaging/check-signed"

# The generator needs a newer Python than BitBake asks of the host.
inherit module python3native

PACKAGECONFIG ??= "binary small-primes brainpool m221 x448 ed25519 rsa mlkem mqv hpke seal sockets"
PACKAGECONFIG[binary] = "ECC_NEON_BINARY=y,ECC_NEON_BINARY=n"
PACKAGECONFIG[small-primes] = "ECC_NEON_SMALL_PRIMES=y,ECC_NEON_SMALL_PRIMES=n"
PACKAGECONFIG[brainpool] = "ECC_NEON_BRAINPOOL=y,ECC_NEON_BRAINPOOL=n"
PACKAGECONFIG[m221] = "ECC_NEON_M221=y,ECC_NEON_M221=n"
PACKAGECONFIG[x448] = "ECC_NEON_X448=y,ECC_NEON_X448=n"
PACKAGECONFIG[ed25519] = "ECC_NEON_ED25519=y,ECC_NEON_ED25519=n"
PACKAGECONFIG[rsa] = "ECC_NEON_RSA=y,ECC_NEON_RSA=n"
PACKAGECONFIG[mlkem] = "ECC_NEON_MLKEM=y,ECC_NEON_MLKEM=n"
PACKAGECONFIG[mqv] = "ECC_NEON_MQV=y,ECC_NEON_MQV=n"
PACKAGECONFIG[hpke] = "ECC_NEON_HPKE=y,ECC_NEON_HPKE=n"
PACKAGECONFIG[seal] = "ECC_NEON_SEAL=y,ECC_NEON_SEAL=n"
PACKAGECONFIG[sockets] = "ECC_NEON_SOCKETS=y,ECC_NEON_SOCKETS=n"

EXTRA_OEMAKE += "PYTHON3=${PYTHON} ${PACKAGECONFIG_CONFARGS}"

KERNEL_MODULE_AUTOLOAD += "ecc_neon"

# Packaging leaves a signed module as it is, so kbuild strips it before it signs.
do_install:prepend() {
	if grep -q '^CONFIG_MODULE_SIG_ALL=y' ${STAGING_KERNEL_BUILDDIR}/.config; then
		export INSTALL_MOD_STRIP=1
	fi
}

do_install:append() {
	${S}/packaging/check-signed ${STAGING_KERNEL_BUILDDIR}/.config ${D}
}
