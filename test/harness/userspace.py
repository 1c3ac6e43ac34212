# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The tests that need no kernel: C programs, Python units, host scripts."""

import functools
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from . import debian, host, tap
from .host import script_variables
from .jobs import Job
from .targets import ARCHES

SANITIZED = "x86_64-sanitize"
BUILDS = (*ARCHES, SANITIZED)

_SECONDS = 3600
_TIMED_OUT = 124


def _tap(*command: host.Word, log: Path,
         env: Mapping[str, host.Word]) -> tap.Tally:
    status, output = host.attempt("timeout", "--foreground", str(_SECONDS),
                                  *command, cwd=host.ROOT, env=env)
    if status == _TIMED_OUT:
        output += f"\nnot ok - timed out after {_SECONDS} s\n"
    log.parent.mkdir(parents=True, exist_ok=True)
    log.write_text(output)
    return tap.count(output.splitlines(), status)


def _programs(build: str, pattern: str, thorough: bool,
              cases: str = "") -> tap.Tally:
    arch = ARCHES[build.split("-")[0]]
    host.install("qemu-user" if arch.emulator else "libssl-dev")
    sysroot = debian.sysroot(arch)
    emulator = (*arch.emulator, "-L", str(sysroot)) if arch.emulator else ()
    out = host.BUILD / "user" / build
    tally = tap.Tally()
    with host.locked(out):
        out.mkdir(exist_ok=True)
        host.run("make", "-s", f"-j{host.JOBS}", "-C", host.ROOT / "test/user",
                 f"ARCH={arch.name}", f"O={out}", f"CC={arch.cc()}",
                 f"SYSROOT={sysroot}", host.GENERATE_ONCE,
                 *(["SANITIZE=1"] if build == SANITIZED else []))
        programs = sorted(out.glob(f"{pattern}_test"))
        if not programs:
            raise host.Error(f"there is no {out}/{pattern}_test")
        env = script_variables(thorough)
        if cases:
            env["ECC_NEON_CASE"] = cases
        for program in programs:
            tally.add(_tap(*emulator, program, env=env,
                           log=host.beside(program, ".log")), program.name)
    return tally


def _unit_tests(path: Path, thorough: bool) -> tap.Tally:
    status, output = host.attempt(
        sys.executable, "-m", "unittest", "discover", "-s", path.parent,
        "-p", path.name, cwd=host.ROOT,
        env=script_variables(thorough)
        | {"PYTHONPATH": f"{host.ROOT}:{host.ROOT}/test"})
    ran = re.search(r"^Ran ([1-9]\d*) test", output, re.MULTILINE)
    if status or not ran:
        raise host.Error(tap.quote("unittest failed" if status else
                                   "no test ran", output.splitlines()[-60:]))
    match = re.search(r"^OK .*skipped=(\d+)", output, re.MULTILINE)
    skipped = int(match[1]) if match else 0
    return tap.Tally(int(ran[1]) - skipped, skips=["by unittest"] * skipped)


def program_jobs(builds: tuple[str, ...] = BUILDS, pattern: str = "*",
                 thorough: bool = False) -> list[Job]:
    return [Job(f"user/{build}",
                functools.partial(_programs, build, pattern, thorough))
            for build in builds]


def script_jobs(folder: str, pattern: str = "*",
                thorough: bool = False) -> list[Job]:
    return [Job(f"{folder}/{path.name}", functools.partial(
        _tap, path, env=script_variables(thorough),
        log=host.BUILD / folder / f"{path.stem}.log"))
        for path in sorted(host.ROOT.glob(f"test/{folder}/{pattern}.sh"))]


def vector_jobs() -> list[Job]:
    """Every one of NIST's vectors, on every back end."""
    return [Job(f"user/{arch}, all vectors",
                functools.partial(_programs, arch, "protocol", True, "NIST*"))
            for arch in ARCHES]


def host_jobs(pattern: str = "*", thorough: bool = False) -> list[Job]:
    test = host.ROOT / "test"
    jobs = [Job(str(path.relative_to(test)),
                functools.partial(_unit_tests, path, thorough))
            for path in sorted(test.glob(f"*/test_{pattern}.py"))]
    return jobs + script_jobs("host", pattern, thorough)


def hard_jobs() -> list[Job]:
    """The checks of docs/security.md that boot no suite of test/guest."""
    jobs = script_jobs("hard", thorough=True)
    for name in ("added_curves", "limbs", "models", "mutations", "planted",
                 "sections"):
        jobs += host_jobs(name, True)
    # Every case but NIST's vectors, which are vector_jobs().
    return jobs + [Job(f"user/{build}",
                       functools.partial(_programs, build, "*", True, "[!N]*"))
                   for build in BUILDS]
