# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The linters, on the whole project or on some of its files."""

import functools
import re
from collections.abc import Callable
from pathlib import Path

from . import host, kernels, module, tap
from .jobs import Job
from .kernels import Kernel

# The kernels of "make test": each architecture, and each series, once.
KERNELS = ("zynq-7.3", "arm64-6.12", "x86_64-6.1")

# The checkpatch messages that do not apply to some files, by their paths.
_EXCUSED = (
    # Advice to use what only the kernel has, or to avoid what libc is made of.
    (r"(tools|bench|test)/(?!(.*/)?module/)|compat/user\.h",
     "ARRAY_SIZE,CONST_STRUCT,ENOSYS,NAKED_SSCANF,"
     "PREFER_DEFINED_ATTRIBUTE_MACRO,PREFER_FALLTHROUGH,SSCANF_TO_KSTRTO,"
     "STRCPY,STRNCPY,USE_NEGATIVE_ERRNO,VOLATILE"),
    # Its job is to stand in for the names and macros of other kernels.
    (r"compat/", "COMPLEX_MACRO,CONSTANT_COMPARISON,LINUX_VERSION_CODE,"
     "NEW_TYPEDEFS,SIZEOF_ADDRESS"),
    # AF_ALG writes to the operations that it is given.
    (r"api/afalg/request\.", "CONST_STRUCT"),
    # Functions whose names look like those of loop macros.
    (r"test/user/lib/check\.c", "OPEN_BRACE"),
    # Assembler macros.
    (r"compat/asm\.h", "MULTISTATEMENT_MACRO_USE_DO_WHILE,SPACING"),
    # Long numbers in hex, which nobody greps the log for.
    (r".*(curves|vectors|answers)\.[ch]", "MISSING_SPACE,SPLIT_STRING"),
)

_SPARSE = f"CHECK=sparse -include {Path(__file__).with_name('sparse.h')}"
_SPDX = "SPDX-License-Identifier: "
_BATCH = 16


def _tool(package: str, *command: host.Word) -> tap.Tally:
    host.install(package)
    status, output = host.attempt(*command, cwd=host.ROOT)
    if status:
        raise host.Error(tap.quote("findings", output.splitlines()))
    return tap.Tally(passed=1)


def _excuses(path: Path) -> tuple[str, ...]:
    return tuple(names for pattern, names in _EXCUSED
                 if re.match(pattern, str(path)))


def _checkpatch(files: list[Path]) -> tap.Tally:
    """Check files that all have the same excuses."""
    script = kernels.source("7.3") / "scripts/checkpatch.pl"
    return _tool("perl", "perl", script, "--no-tree", "--file", "--terse",
                 "--show-types", "--no-summary",
                 "--typedefsfile", Path(__file__).with_name("typedefs.txt"),
                 *(f"--ignore={names}" for names in _excuses(files[0])),
                 *files)


def _mypy(files: list[Path]) -> tap.Tally:
    return _tool("mypy", "env", "MYPYPATH=.:test", "mypy", "--strict",
                 "--explicit-package-bases", "--cache-dir",
                 host.BUILD / "mypy", *files)


def _licences(files: list[Path]) -> tap.Tally:
    bare = [f"{path} does not start with {_SPDX}..." for path in files
            if _SPDX not in "".join(_text(path).splitlines()[:2])]
    return tap.Tally(passed=int(not bare), failures=bare)


def _compiler_and_sparse(kernel: Kernel) -> tap.Tally:
    host.install("sparse")
    copy = host.BUILD / "lint" / kernel.name
    with host.locked(copy):
        module.make(kernel, copy, "W=1")
        # Unlike W=1, C=2 goes over objects that are up to date.
        status, output = host.attempt(
            *module.make_command(kernel, copy), "W=1", "C=2", _SPARSE)
    # The kernel's headers are not ours to fix, but after an error in one,
    # sparse has not understood our code.
    findings = [line for line in output.splitlines()
                if " error: " in line or " warning: " in line
                and not _in_kernel_header(line, copy)]
    if status or findings:
        raise host.Error(tap.quote("sparse's findings", dict.fromkeys(
            findings or output.splitlines())))
    if not re.search(r"^ +CHECK ", output, re.MULTILINE):
        raise host.Error(tap.quote("sparse did not run", output.splitlines()))
    return tap.Tally(passed=1)


def _in_kernel_header(line: str, copy: Path) -> bool:
    path = line.split(":")[0]
    return "include/" in path and not path.startswith(str(copy))


def _text(path: Path) -> str:
    return (host.ROOT / path).read_text(errors="replace")


def _is_script(path: Path, suffix: str, interpreter: str) -> bool:
    return path.suffix == suffix or bool(
        re.match(rf"#!.*\b{interpreter}\b", _text(path)))


def _chosen(names: list[Path]) -> list[Path]:
    files = list(module.project_files())
    if not names:
        return files
    chosen = []
    for name in names:
        inside = [path for path in files
                  if (host.ROOT / path).is_relative_to(name.resolve())]
        if not inside:
            raise host.Error(f"{name} holds no file of the project")
        chosen += inside
    return list(dict.fromkeys(chosen))


def jobs(names: list[Path], patterns: list[str]) -> list[Job]:
    """Lint `names`, or everything; build with W=1 and sparse on `patterns`."""
    files = _chosen(names)
    c = [path for path in files if path.suffix in (".c", ".h")]
    shell = [path for path in files if _is_script(path, ".sh", "(ba)?sh")]
    python = [path for path in files if _is_script(path, ".py", "python3")]
    typed = [path for path in python if path.suffix == ".py"
             and (path.parts[0] != "test" or path.parts[1] == "harness")]

    work = [Job(f"W=1 and sparse, {kernel.name}",
                functools.partial(_compiler_and_sparse, kernel))
            for kernel in kernels.select(patterns
                                         or (() if names else KERNELS))]

    def add(name: str, paths: list[Path],
            action: Callable[[list[Path]], tap.Tally]) -> None:
        if paths:
            work.append(Job(name, functools.partial(action, paths)))

    for excuses in sorted(set(map(_excuses, c))):
        group = [path for path in c if _excuses(path) == excuses]
        for start in range(0, len(group), _BATCH):
            add(f"checkpatch, from {group[start]}",
                group[start:start + _BATCH], _checkpatch)
    add("licence tags", c + shell + python, _licences)
    add("shellcheck", shell,
        lambda paths: _tool("shellcheck", "shellcheck", *paths))
    add("flake8", python, lambda paths: _tool("flake8", "flake8", *paths))
    add("mypy", typed, _mypy)
    return work
