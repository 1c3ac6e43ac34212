# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

SUMMARY = "Constant-time public-key cryptography: the tools"
DESCRIPTION = "The ecc-neon command, an SSH agent, an OpenSSL provider, a PKCS#11 module, \
and a service that restores the keys at boot, for the ecc_neon kernel module."
SECTION = "security"

require ecc-neon.inc

ECC_NEON_SOURCES += "Makefile arch compat dkms.conf fp include mlkem tools version.mk"
SRC_URI += "file://run-ptest"

DEPENDS = "keyutils openssl p11-kit"

inherit bash-completion ptest systemd update-rc.d

B = "${WORKDIR}/build"

# With a read-only root, put this on a partition that belongs to the one device.
ECC_NEON_RECIPEDIR ?= "${sysconfdir}/ecc-neon/recipes"

EXTRA_OEMAKE = "\
    -C ${S} TOOLS_OUT=${B} \
    PREFIX=${prefix} BINDIR=${bindir} LIBDIR=${libdir} DATADIR=${datadir} MANDIR=${mandir} \
    SYSCONFDIR=${sysconfdir} UNITDIR=${systemd_system_unitdir} INITDIR=${INIT_D_DIR} \
    RECIPEDIR=${ECC_NEON_RECIPEDIR} \
"

do_configure[cleandirs] = "${B}"

do_compile() {
	oe_runmake tools
}

do_install() {
	oe_runmake DESTDIR=${D} install-tools
}

SYSTEMD_SERVICE:${PN} = "ecc-neon-keys.service"

# Before the daemons, which start at 20 by default.
INITSCRIPT_NAME = "ecc-neon-keys"
INITSCRIPT_PARAMS = "start 15 2 3 4 5 ."

PACKAGES =+ "${PN}-pkcs11 ${PN}-provider"
SUMMARY:${PN}-pkcs11 = "PKCS#11 module for the ecc_neon kernel module"
FILES:${PN}-pkcs11 = "${libdir}/pkcs11 ${datadir}/p11-kit"
SUMMARY:${PN}-provider = "OpenSSL provider for the ecc_neon kernel module"
FILES:${PN}-provider = "${libdir}/ossl-modules ${sysconfdir}/ecc-neon/openssl.cnf \
    ${datadir}/ecc-neon/handles.cnf"
CONFFILES:${PN}-provider = "${sysconfdir}/ecc-neon/openssl.cnf"
FILES:${PN} += "${ECC_NEON_RECIPEDIR} ${systemd_system_unitdir}"

RDEPENDS:${PN} += "ecc-neon-modules"
RDEPENDS:${PN}-pkcs11 += "ecc-neon-modules"
RDEPENDS:${PN}-provider += "ecc-neon-modules"
