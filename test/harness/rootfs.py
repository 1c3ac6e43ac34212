# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""A guest's root: Debian packages, then an overlay, as one initramfs."""

import lzma
import os
import re
import shutil
import stat
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from . import debian, host
from .kernels import Tree
from .targets import Arch

_PACKAGES = ("busybox", "keyutils", "openssl")
_UNWANTED = re.compile(r"usr/share/(doc|info|lintian|locale|man)/|.*/gconv/")


def _entry(out: BinaryIO, name: str, mode: int, data: bytes = b"") -> None:
    """Append one member, owned by root, in cpio's "newc" format."""
    path = os.fsencode(name) + b"\0"
    fields = (0, mode, 0, 0, 1, 0, len(data), 0, 0, 0, 0, len(path), 0)
    header = b"070701" + b"".join(b"%08x" % field for field in fields)
    for part in header + path, data:
        out.write(part + bytes(-len(part) % 4))


def pack(archive: Path, arch: Arch, packages: Iterable[str],
         overlay: Path) -> None:
    with archive.open("wb") as out:
        for root in debian.tree(arch, (*_PACKAGES, *packages)), overlay:
            for path in sorted(root.rglob("*")):
                name, mode = str(path.relative_to(root)), path.lstat().st_mode
                if root != overlay and _UNWANTED.match(name):
                    continue
                if stat.S_ISLNK(mode):
                    _entry(out, name, mode, os.fsencode(path.readlink()))
                elif stat.S_ISDIR(mode):
                    _entry(out, name, mode | 0o755)
                else:
                    _entry(out, name, mode, path.read_bytes())
        _entry(out, "TRAILER!!!", 0)


def _module_name(name: str) -> str:
    return name.split(".")[0].replace("-", "_")


def add_modules(overlay: Path, tree: Tree, ours: Iterable[Path],
                names: Iterable[str]) -> None:
    """Install modules for modprobe, with those that they depend on.

    Besides `ours` and the in-tree `names` go all of the kernel's crypto/,
    which the crypto API loads on demand. A name that is no module here is
    taken to be built in.
    """
    host.install("kmod")
    paths = {_module_name(path.name): path
             for path in tree.modules.rglob("*.ko*")}
    wanted = [name for name, path in paths.items()
              if "/kernel/crypto/" in str(path) and name != "tcrypt"]
    wanted += map(_module_name, names)
    for path in ours:
        paths[path.stem] = path
        wanted.append(path.stem)

    folder = overlay / "usr/lib/modules" / tree.release
    folder.mkdir(parents=True, exist_ok=True)
    while wanted:
        name = wanted.pop()
        if name not in paths:
            continue
        path = paths.pop(name)
        image = path.read_bytes()
        if path.suffix == ".xz":
            image = lzma.decompress(image)
        (folder / f"{name}.ko").write_bytes(image)
        for needs in re.findall(rb"\0depends=([\w,-]+)\0", image):
            wanted += map(_module_name, needs.decode().split(","))
    for builtin in (tree.kdir / "modules.builtin",
                    tree.modules.with_name("modules.builtin")):
        if builtin.exists():
            shutil.copy(builtin, folder)
    host.run("depmod", "-b", overlay, tree.release)


def copy(source: Path, target: Path) -> None:
    """Copy a file or a directory's contents, leaving the copy writable."""
    if source.is_dir():
        target.mkdir(parents=True, exist_ok=True)
        for child in source.iterdir():
            copy(child, target / child.name)
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
    target.chmod(source.stat().st_mode | 0o644)
