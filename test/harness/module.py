# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Builds this project's modules in a copy of the tree, one per kernel."""

import fnmatch
import functools
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from . import host
from .kernels import Kernel
from .targets import Arch

_WARNING = re.compile(r"\bwarning:", re.IGNORECASE)
# In every arch/arm: 32-bit division, and the stubs that unwind tables name.
_ARM_KERNELS_OWN = re.compile(r"__aeabi_(u?idiv(mod)?|unwind_cpp_pr\d)")


def project_files() -> Iterator[Path]:
    """The project's files, relative to its root; a tarball has no git."""
    ignored = [".git"] + [
        line.rstrip("/")
        for line in (host.ROOT / ".gitignore").read_text().splitlines()
        if line and not line.startswith("#")]

    def wanted(path: Path) -> bool:
        return not any(
            fnmatch.fnmatch(f"/{path}", "/" + pattern.lstrip("/"))
            if "/" in pattern else fnmatch.fnmatch(path.name, pattern)
            for pattern in ignored)

    for folder, folders, files in os.walk(host.ROOT):
        here = Path(folder).relative_to(host.ROOT)
        folders[:] = sorted(name for name in folders if wanted(here / name))
        yield from (here / name for name in sorted(files)
                    if wanted(here / name))


def sync(copy: Path) -> None:
    """Bring `copy` up to date, touching only the files that differ."""
    manifest = copy / ".synced"
    names = [str(path) for path in project_files()]
    if manifest.exists():
        for name in set(manifest.read_text().splitlines()) - set(names):
            (copy / name).unlink(missing_ok=True)
    for name in names:
        original, twin = host.ROOT / name, copy / name
        if not twin.exists() or twin.read_bytes() != original.read_bytes():
            twin.parent.mkdir(parents=True, exist_ok=True)
            twin.unlink(missing_ok=True)
            shutil.copy(original, twin)
    manifest.write_text("".join(name + "\n" for name in names))


def make_command(kernel: Kernel, copy: Path) -> list[host.Word]:
    tree = kernel.fetch()
    return ["make", f"-j{host.JOBS}", "-C", tree.kdir, f"M={copy}",
            *tree.make_variables, host.GENERATE_ONCE, "ECC_NEON_TESTS=y",
            "modules"]


def make(kernel: Kernel, copy: Path, *variables: str) -> None:
    """Update `copy` and build it; a warning is an error."""
    command = make_command(kernel, copy)
    sync(copy)
    started = (copy / ".synced").stat().st_mtime_ns
    status, output = host.attempt(*command, "-s", *variables)
    warned = _WARNING.search(output)
    if warned:
        # Or the next, incremental build would pass in silence.
        for product in copy.rglob("*.o"):
            if product.stat().st_mtime_ns >= started:
                product.unlink()
        (copy / "Module.symvers").unlink(missing_ok=True)
    if status or warned:
        raise host.Error(f"the build for {kernel.name} "
                         f"{'failed' if status else 'warned'}:\n{output}")


def _symbols(arch: Arch, which: str, path: host.Word) -> set[str]:
    listing = host.run(arch.cross_compile() + "nm", "--quiet", "--extern-only",
                       "--format=just-symbols", which, path)
    return set(listing.split())


@functools.cache
def _libgcc(arch: Arch) -> set[str]:
    path = host.run(arch.cc(), "-print-libgcc-file-name").strip()
    return {name for name in _symbols(arch, "--defined-only", path)
            if not _ARM_KERNELS_OWN.fullmatch(name)}


def refuse_libgcc(arch: Arch, path: Path) -> None:
    """modpost lets through the helpers of which this kernel has a copy."""
    if names := _symbols(arch, "--undefined-only", path) & _libgcc(arch):
        raise host.Error(f"{path} needs libgcc's " + ", ".join(sorted(names)))


def build(kernel: Kernel, variables: tuple[str, ...] = ()) -> list[Path]:
    """Build every module for `kernel`, and list them."""
    copy = host.BUILD / (kernel.tree or kernel.name)
    if variables:
        copy = host.beside(copy, "-" + host.digest(*variables))
    with host.locked(copy):
        make(kernel, copy, *variables)
        order = (copy / "modules.order").read_text().splitlines()
        modules = [(copy / line).with_suffix(".ko") for line in order]
        for path in modules:
            refuse_libgcc(kernel.arch, path)
        return modules
