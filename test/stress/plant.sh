# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=sh
#
# For a suite's prepare.sh.

# With CONFIG_MODVERSIONS, a module must know the checksum of each symbol that it uses.
add_versions() {
	"${CC%gcc}objcopy" -O binary -j __versions "$1" versions
	python3 -c '
import sys
size = 4 if sys.argv[1] == "arm" else 8
for crc, name, *_ in map(str.split, sys.stdin):
    entry = int(crc, 16).to_bytes(size, "little") + name.encode()
    sys.stdout.buffer.write(entry.ljust(64, b"\0"))
' "$ARCH" <"$TOP/build/$KERNEL/Module.symvers" >>versions
	"${CC%gcc}objcopy" --update-section __versions=versions "$1"
	rm versions
}

# plant NAME OLD=NEW...: make $IN/NAME.ko, a copy of ecc_neon.ko that uses the
# symbol NEW wherever the module uses OLD.
plant() {
	copy=$IN/$1.ko
	shift
	"${CC%gcc}objcopy" --strip-debug "$ROOTFS"/usr/lib/modules/*/ecc_neon.ko "$copy"
	for pair; do
		"${CC%gcc}objcopy" --redefine-sym "$pair" "$copy"
	done
	if grep -q '^CONFIG_MODVERSIONS=y' "$ROOTFS/harness/config"; then
		add_versions "$copy"
	fi
}

# The copy whose fault is chosen by the parameter of ecc_neon_plant.
plant_stand_ins() {
	plant planted sysfs_create_group=ecc_plant_group kfree_sensitive=ecc_plant_free \
		sg_nents_for_len=ecc_plant_count sg_copy_from_buffer=ecc_plant_copy
}
