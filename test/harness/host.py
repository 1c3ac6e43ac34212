# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The machine that runs the tests: its commands, packages and cache."""

import contextlib
import fcntl
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
CACHE = Path(os.environ.get("ECC_NEON_CACHE")
             or Path.home() / ".cache/ecc_neon").resolve()
APT_LOCK = CACHE / "host-packages"
JOBS = int(os.environ.get("ECC_NEON_JOBS") or 2)

# For make: run the generator once for all the builds of an architecture.
GENERATE_ONCE = (f"PYTHON3={ROOT}/test/harness/generate-once.sh "
                 f"{CACHE}/generated")

Word = str | Path

# What an outer make or a cross-building shell must not pass on to our builds.
_INHERITED = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "MAKEOVERRIDES", "ARCH",
              "CROSS_COMPILE", "KDIR", "KERNEL_SRC", "KBUILD_OUTPUT", "CC",
              "CFLAGS", "LDFLAGS", "O", "V", "W")


class Error(Exception):
    """A failure whose message is all that the user needs."""


def say(message: str) -> None:
    sys.stderr.write(message + "\n")
    sys.stderr.flush()


def environment(extra: Mapping[str, Word] | None = None) -> dict[str, str]:
    env = {k: v for k, v in os.environ.items() if k not in _INHERITED}
    env["LC_ALL"] = "C.UTF-8"
    env["PATH"] = env.get("PATH", os.defpath) + ":/usr/sbin:/sbin"
    env.update({k: str(v) for k, v in (extra or {}).items()})
    return env


def attempt(*command: Word, cwd: Path | None = None,
            env: Mapping[str, Word] | None = None) -> tuple[int, str]:
    """Run a command; return its status and all that it printed."""
    try:
        done = subprocess.run(command, cwd=cwd, env=environment(env),
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, errors="replace")
    except OSError as error:
        raise Error(f"cannot run {command[0]}: {error.strerror}") from None
    return done.returncode, done.stdout


def run(*command: Word, cwd: Path | None = None,
        env: Mapping[str, Word] | None = None) -> str:
    """Run a command that must succeed; return all that it printed."""
    status, output = attempt(*command, cwd=cwd, env=env)
    if status:
        tail = "\n".join(output.splitlines()[-60:])
        raise Error(f"{shlex.join(map(str, command))}\n"
                    f"ended with status {status}:\n{tail}")
    return output


def digest(*words: str) -> str:
    return hashlib.sha256("\0".join(words).encode()).hexdigest()[:12]


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def fresh(path: Path) -> Path:
    """Make `path` an empty directory."""
    if path.exists():
        shutil.rmtree(path)
    path.mkdir(parents=True)
    return path


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other threads and processes off `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with beside(path, ".lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if path != APT_LOCK:
                say(f"waiting for another job to finish with {path}")
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def cached(name: str, fill: Callable[[Path], None], version: str = "",
           resume: bool = False) -> Path:
    """Return the cache's directory `name`, filled once for each `version`.

    Kernel trees and wrappers record their own path, so `fill` works in
    place, and a stamp that is renamed in afterwards marks the entry whole.
    It starts from an empty directory unless it can `resume`.
    """
    path = CACHE / name
    stamp = beside(path, ".ready")

    def ready() -> bool:
        try:
            return stamp.read_text() == version and path.is_dir()
        except FileNotFoundError:
            return False

    if ready():
        return path
    with locked(path):
        if not ready():
            stamp.unlink(missing_ok=True)
            if not (resume and path.is_dir()):
                fresh(path)
            fill(path)
            draft = beside(path, ".draft")
            draft.write_text(version)
            draft.rename(stamp)
    return path


def _missing(packages: tuple[str, ...]) -> list[str]:
    _, listing = attempt("dpkg-query", "-W", "-f",
                         "${db:Status-Status} ${Package}\n", *packages)
    lines = listing.splitlines()
    return [name for name in packages if f"installed {name}" not in lines]


def _apt_get() -> list[str]:
    return [*([] if os.geteuid() == 0 else ["sudo"]), "env",
            "DEBIAN_FRONTEND=noninteractive", "apt-get", "-q",
            "-o", "DPkg::Lock::Timeout=300"]


def update_apt() -> None:
    """Refresh the host's package lists; one source being down is no error."""
    attempt(*_apt_get(), "update")


def install(*packages: str) -> None:
    """Install those of these Debian packages that the host lacks."""
    if not packages or not _missing(packages):
        return
    with locked(APT_LOCK):
        missing = _missing(packages)
        if not missing:
            return
        say(f"installing with apt: {' '.join(missing)}")
        update_apt()
        run(*_apt_get(), "install", "-y", "--no-install-recommends", *missing)


def vectors() -> Path | None:
    """The directory of outside test vectors, if there is one."""
    path = Path(os.environ.get("ECC_NEON_VECTORS")
                or ROOT.parent / "shared/vectors")
    return path.resolve() if path.is_dir() else None


def script_variables(thorough: bool) -> dict[str, Word]:
    """What every test and hook that runs on the host is told."""
    variables: dict[str, Word] = {
        "TOP": ROOT, "HARNESS": ROOT / "test/run",
        "TAP_LIB": ROOT / "test/harness/guest/tap.sh",
        "UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1"}
    if path := vectors():
        variables["ECC_NEON_VECTORS"] = path
    if thorough:
        variables["ECC_NEON_THOROUGH"] = "1"
    return variables
