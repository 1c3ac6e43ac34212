# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

tar -cC "$INSTALLED" . | tar -xC "$ROOTFS" --keep-directory-symlink
depmod -b "$ROOTFS" "$(ls "$ROOTFS/lib/modules")"
echo "$VERSION" >version
