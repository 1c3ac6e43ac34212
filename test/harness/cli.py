# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The command line of test/run."""

import argparse
import functools
import shlex
from collections.abc import Callable
from pathlib import Path

from . import (debian, host, jobs, kernels, lint, module, proofs, suites,
               system, userspace)
from .console import Output
from .qemu import Setup
from .session import Run, Session, share_boots
from .suites import Suite, Variant
from .targets import ARCHES

Arguments = argparse.Namespace
_echo = functools.partial(print, flush=True)


def _target(args: Arguments) -> int:
    thorough = args.name != "test"
    wanted = [(kernel, Run(suite, variant, backend))
              for suite in map(suites.load, suites.names())
              for variant in suite.variants
              for kernel in variant.kernels(args.name)
              for backend in args.name == "test-all" and variant.backends
              or ("auto",)]
    chosen = kernels.select(args.kernel or kernels.known())
    order = list(kernels.known().values())
    sessions = share_boots(pair for pair in wanted if pair[0] in chosen)
    sessions.sort(key=lambda session: order.index(session.kernel))
    for session in sessions:
        session.thorough = thorough

    work = []
    if args.name in ("test", "test-all") and not args.kernel:
        work += userspace.program_jobs() + userspace.host_jobs()
    if args.name == "test-all" and not args.kernel:
        work += userspace.vector_jobs()
    if args.name == "test-hard" and not args.kernel:
        # The debug kernel's guests take longest, so they start first.
        work += [jobs.Job(session.name, session.execute)
                 for session in sessions if session.kernel.special]
        sessions = [session for session in sessions
                    if not session.kernel.special]
        work += userspace.hard_jobs()
    if args.name == "test-packages":
        work += userspace.script_jobs("packages")
    return jobs.perform(work + [jobs.Job(session.name, session.execute)
                                for session in sessions])


def _suite(args: Arguments) -> int:
    wanted = []
    for suite in map(suites.load, args.names):
        variants = {variant.name: variant for variant in suite.variants}
        if args.variant not in variants:
            raise host.Error(f"{suite.name} has no variant '{args.variant}'")
        variant = variants[args.variant]
        wanted += [(kernel, Run(suite, variant, backend))
                   for kernel in (kernels.select(args.kernel) if args.kernel
                                  else variant.kernels("test"))
                   for backend in args.backend or ["auto"]]
    if not wanted:
        raise host.Error("name a kernel with -k")
    sessions = share_boots(wanted)
    for session in sessions:
        session.thorough = args.thorough
        session.echo = None if args.quiet else _echo
    return jobs.perform((jobs.Job(session.name, session.execute)
                         for session in sessions), width=1)


def _script(args: Arguments) -> int:
    like = suites.load(args.like) if args.like else Suite("", Path())
    suite = Suite(
        "script", args.script.resolve(), like.folder, programs=like.programs,
        packages=(*like.packages, *args.package),
        modules=(*like.modules, *args.module),
        files=(*like.files, *(str(path.resolve()) for path in args.file)),
        timeout=args.timeout)
    setup = Setup(args.cpu, args.smp, append=args.append,
                  qemu=tuple(shlex.split(args.qemu)), make=tuple(args.make),
                  disk=args.disk)
    run = Run(suite, Variant(setup=setup), args.backend)
    worst = 0
    for kernel in kernels.select(args.kernel):
        session = Session(kernel, [run], build_modules=not args.no_build,
                          echo=_echo)
        with host.locked(session.folder):
            host.fresh(session.folder)
            outputs, problems = session.boot(kernel, [run])
        for problem in problems:
            host.say(problem)
        host.say(f"the log and $OUT are in {session.folder}")
        status = outputs.get(run.name, Output()).status
        worst = max(worst, 1 if problems or status is None else status)
    return worst


def _user(args: Arguments) -> int:
    builds = tuple(args.build or userspace.BUILDS)
    return jobs.perform(userspace.program_jobs(builds, args.only,
                                               args.thorough), width=1)


def _host(args: Arguments) -> int:
    return jobs.perform(userspace.host_jobs(args.only, args.thorough), width=1)


def _hard(args: Arguments) -> int:
    return jobs.perform(userspace.script_jobs("hard", args.only, True),
                        width=1)


def _prove(args: Arguments) -> int:
    return proofs.prove(args.only)


def _packages(args: Arguments) -> int:
    return jobs.perform(userspace.script_jobs("packages", args.only), width=1)


def _debian_root(args: Arguments) -> int:
    print(system.tarball())
    return 0


def _apt_sources(args: Arguments) -> int:
    print(*debian.sources(), sep="\n")
    return 0


def _boot_root(args: Arguments) -> int:
    return system.boot(args.root.resolve(), args.log.resolve(), args.read_only)


def _lint(args: Arguments) -> int:
    return jobs.perform(lint.jobs(args.files, args.kernel or []))


def _build(args: Arguments) -> int:
    for kernel in kernels.select(args.kernel):
        print(*module.build(kernel, tuple(args.make)), sep="\n")
    return 0


def _kdir(args: Arguments) -> int:
    for kernel in kernels.select(args.kernel):
        tree = kernel.fetch()
        print(f"KDIR={tree.kdir}", *tree.make_variables)
    return 0


def _source(args: Arguments) -> int:
    print(kernels.source(args.series))
    return 0


def _sysroot(args: Arguments) -> int:
    arch = ARCHES[args.arch]
    arch.cross_compile()
    print(debian.tree(arch, args.package, args.suite) if args.package
          else debian.sysroot(arch, args.suite))
    return 0


def _install(args: Arguments) -> int:
    host.install(*args.packages)
    return 0


def _list(args: Arguments) -> int:
    print("kernels:", *kernels.known())
    print("suites:", *suites.names())
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="test/run", description="Build and test ecc_neon under QEMU.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, action: Callable[[Arguments], int], text: str,
                kernel: bool | None = None) -> Callable[..., object]:
        """Add a command, whose -k is absent, optional or required."""
        sub = commands.add_parser(name, help=text, description=text)
        sub.set_defaults(action=action)
        if kernel is not None:
            sub.add_argument("-k", "--kernel", action="append",
                             required=kernel, help="a name or a pattern")
        return sub.add_argument

    many = {"action": "append", "default": []}
    thorough = {"action": "store_true", "help": "set ECC_NEON_THOROUGH"}
    make = dict(many, metavar="NAME=VALUE", help="for the modules' build")

    add = command("target", _target, "run all that a make target covers",
                  False)
    add("name", help="test, test-all, or another key under [kernels]")

    add = command("suite", _suite, "run guest suites", False)
    add("names", nargs="+", metavar="SUITE")
    add("-b", "--backend", **many)
    add("--variant", default="")
    add("--thorough", **thorough)
    add("-q", "--quiet", action="store_true", help="print only failures")

    add = command("script", _script, "run a shell script in a guest", True)
    add("script", type=Path)
    add("-b", "--backend", default="auto")
    add("-p", "--package", help="a Debian package for the guest", **many)
    add("-m", "--module", help="an in-tree module for the guest", **many)
    add("-f", "--file", type=Path, help="put beside the script", **many)
    add("--like", metavar="SUITE", help="with this suite's programs and files")
    add("--cpu", default="")
    add("--smp", type=int, default=0)
    add("--append", default="", help="more kernel command line")
    add("--qemu", default="", help="more arguments for QEMU")
    add("--make", **make)
    add("--disk", action="store_true", help="with an ext4 disk")
    add("--timeout", type=int, default=Suite.timeout, metavar="SECONDS")
    add("--no-build", action="store_true", help="leave our modules out")

    add = command("user", _user, "run the user-space C tests")
    add("-a", "--build", choices=userspace.BUILDS, **many)
    add("only", nargs="?", default="*", help="NAME of one NAME_test")
    add("--thorough", **thorough)

    add = command("host", _host, "run the Python tests and the host scripts")
    add("only", nargs="?", default="*", help="NAME of test_NAME.py or NAME.sh")
    add("--thorough", **thorough)

    add = command("hard", _hard, "run the host scripts of test-hard")
    add("only", nargs="?", default="*", help="NAME of test/hard/NAME.sh")

    add = command("prove", _prove, "prove the generated assembly")
    add("only", nargs="*", help="patterns for the routines' names")

    add = command("packages", _packages, "run the scripts of test-packages")
    add("only", nargs="?", default="*", help="NAME of test/packages/NAME.sh")

    command("debian-root", _debian_root,
            "print where the tarball of a clean Debian system is")

    command("apt-sources", _apt_sources,
            "print a sources.list for Debian 12, with this host's mirrors")

    add = command("boot-root", _boot_root, "boot that system, unpacked")
    add("root", type=Path)
    add("log", type=Path)
    add("--read-only", action="store_true")

    add = command("lint", _lint, "run the linters; with FILEs, W=1 and sparse "
                  "run only on the kernels that -k names", False)
    add("files", nargs="*", type=Path, metavar="FILE")

    add = command("build", _build, "build the modules", True)
    add("--make", **make)

    command("kdir", _kdir, "print make's variables for a kernel", True)

    add = command("source", _source, "print where a series' source is")
    add("series", choices=sorted({kernel.series for kernel
                                  in kernels.known().values()}))

    add = command("sysroot", _sysroot, "print where a target's libraries are")
    add("arch", choices=ARCHES)
    add("--suite", default="bookworm", help="trixie has OpenSSL 3.5")
    add("-p", "--package", help="instead of the usual libraries", **many)

    add = command("install", _install, "install what the host lacks")
    add("packages", nargs="+", metavar="PACKAGE")

    command("list", _list, "name the kernels and the suites")
    return parser


def main() -> int:
    try:
        args = _parser().parse_args()
        status: int = args.action(args)
        return status
    except (host.Error, OSError) as error:
        host.say(f"test/run: {error}")
        return 1
    except KeyboardInterrupt:
        return 130
