# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

LICENSE = "GPL-2.0-only | BSD-2-Clause"
LIC_FILES_CHKSUM = "\
    file://LICENSE;md5=88f5c23548c1bd792c0da50ad5edcd9b \
    file://LICENSES/BSD-2-Clause;md5=1e51a2a780af1f71f7efb1ba2740af32 \
    file://LICENSES/GPL-2.0-only;md5=b234ee4d69f5fce4486a80fdaf4a4263 \
"

def ecc_neon_words(d, name):
    """The words of one of the project's files, without its comments."""
    path = os.path.join(d.getVar("ECC_NEON_TOP"), name)
    bb.parse.mark_dependency(d, path)
    with open(path) as lines:
        return [word for line in lines for word in line.split("#")[0].split()]

def ecc_neon_version(d):
    return next(word.split('"')[1] for word in ecc_neon_words(d, "dkms.conf")
                if word.startswith("PACKAGE_VERSION="))

PV := "${@ecc_neon_version(d)}"

# A recipe lists in ECC_NEON_SOURCES the paths that it builds from.
FILESEXTRAPATHS:prepend := "${ECC_NEON_TOP}:"
SRC_URI = "${@' '.join('file://%s;subdir=${BP}' % path for path in d.getVar('ECC_NEON_SOURCES').split())}"
ECC_NEON_SOURCES = "LICENSE LICENSES"
