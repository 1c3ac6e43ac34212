# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Hands the prover the objects that kbuild has made of the generator's output."""

import functools
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from . import host, kernels, module

# Debian's, so that no kernel has to be built.
KERNELS = "arm-6.12", "arm64-6.12", "x86_64-6.1"
THUMB = "thumb"


@functools.cache
def objects() -> dict[str, list[Path]]:
    """For each architecture, and for ARMv7 again as Thumb-2.  Each has its
    source beside it."""
    found = {}
    for kernel in kernels.select(KERNELS):
        built = module.build(kernel)[0].parent
        with host.locked(built):
            sources = sorted(built.glob("generated/*.S"))
            found[kernel.arch.name] = [path.with_suffix(".o")
                                       for path in sources]
            if kernel.arch.name == "arm":
                (built / THUMB).mkdir(exist_ok=True)
                found[THUMB] = [_thumb(kernel, path, built / THUMB)
                                for path in sources]
    return found


def _thumb(kernel: kernels.Kernel, source: Path, folder: Path) -> Path:
    copy = folder / source.name
    out = copy.with_suffix(".o")
    if not out.exists() or out.stat().st_mtime < source.stat().st_mtime:
        shutil.copy(source, copy)
        host.run(kernel.arch.cc(), "-Wa,-mthumb", f"-I{host.ROOT}", "-c",
                 "-o", out, copy)
    return out


def prove(patterns: Sequence[str]) -> int:
    return subprocess.run(
        [sys.executable, "-B", "-m", "proof", f"-j{host.JOBS}",
         *(f"--only={pattern}" for pattern in patterns),
         *(path for paths in objects().values() for path in paths)],
        cwd=host.ROOT, check=False).returncode
