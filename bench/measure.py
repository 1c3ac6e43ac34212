# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Runs the benchmark's programs: in a guest kernel, under qemu-user, and on this machine."""
import json
from collections import defaultdict
from pathlib import Path
from statistics import median

from bench import model
from bench.results import (HERE, IN_TREE, MLKEM, MONTGOMERY, OPENSSL, OURS, PRIME, RSA, SCALAR, Key,
                           Results, curves, targets)
from harness import debian, host, kernels
from harness.console import Output
from harness.qemu import Setup
from harness.session import Run, Session
from harness.suites import Program, Suite, Variant
from harness.targets import ARCHES

SERIES = "6.12"
PASSES = 3  # over all curves on this machine, since a busy spell can outlast one curve


def folder_of(arch: str) -> Path:
    folder = host.BUILD / "bench" / arch
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _program(arch: str, name: str) -> Path:
    path = folder_of(arch) / name
    host.run("make", "-s", f"-j{host.JOBS}", "-C", HERE, f"ARCH={arch}", f"O={path.parent}",
             f"CC={ARCHES[arch].cc()}", f"SYSROOT={debian.sysroot(ARCHES[arch])}", path)
    return path


def kernel_of(arch: str) -> kernels.Kernel:
    return kernels.select([f"{arch}-{SERIES}"])[0]


def _rsa_files(folder: Path) -> list[str]:
    """What guest_rsa.c reads."""
    (folder / "digest").write_bytes(bytes(32))
    for name in RSA:
        key = folder / f"{name}.der"
        host.run("openssl", "genpkey", "-quiet", "-algorithm", "RSA", "-pkeyopt", f"bits:{name[3:]}",
                 "-outform", "DER", "-out", key)
        host.run("openssl", "pkeyutl", "-sign", "-keyform", "DER", "-inkey", key, "-pkeyopt", "digest:sha256",
                 "-in", folder / "digest", "-out", key.with_suffix(".signature"))
        key.with_suffix(".container").write_bytes(b"ECCN\1\1\1\0" + bytes(24) + key.read_bytes())
    return [str(folder / f"{name}.{suffix}") for name in RSA for suffix in ("container", "signature")]


def in_guest(arch: str) -> Results:
    """Calls through the crypto API, or keyctl for RSA and KEMs; a figure is the median of its rounds."""
    folder = folder_of(arch)
    runs = (OURS, "simd", *curves()), (SCALAR, "scalar", *PRIME, *MONTGOMERY), (IN_TREE, "simd", *PRIME)
    (folder / "curves").write_text("".join(" ".join(words) + "\n" for words in runs))
    suite = Suite("bench", HERE / "guest.sh", files=(str(folder / "curves"), *_rsa_files(folder)),
                  timeout=3600,
                  programs=(Program("bench-guest", ("bench/guest.c", "test/module/client.c"), (), ()),
                            Program("bench-rsa", ("bench/guest_rsa.c",), (), ()),
                            Program("bench-kem", ("bench/guest_kem.c",), (), ())))
    # With a clock that counts instructions, few regions meet a timer tick.
    setup = Setup(smp=1, qemu=("-icount", "shift=0,sleep=off", *model.tracing(folder)))
    run = Run(suite, Variant(setup=setup))
    session = Session(kernel_of(arch), [run])
    with host.locked(session.folder):
        host.fresh(session.folder)
        outputs, problems = session.boot(session.kernel, [run])
        output = outputs.get(run.name, Output())
        if problems or output.status != 0:
            raise host.Error("\n".join(["the guest failed:", *problems, *output.lines]))
        labels = [line.split()[1:] for line in (session.out(run) / "regions").read_text().splitlines()]

    host.say(f"{arch}: replaying {len(labels)} calls on the model")
    rounds: dict[Key, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for (impl, curve, op, number), cycles in zip(labels, model.regions(arch, folder), strict=True):
        if op != "-":
            rounds[Key(arch, curve, op, impl)][number] += cycles
    return {key: median(sums.values()) for key, sums in rounds.items()} | {
        target.key._replace(impl=OPENSSL): target.openssl_cycles
        for target in targets() if target.key.arch == arch and target.openssl_cycles}


def parts(arch: str) -> Results:
    """Point operations, first use and tables."""
    host.install("qemu-user")
    results: Results = {}
    for line in host.run(model.TOOL, "--json", _program(arch, "parts"), *curves()).splitlines():
        if line.startswith("tables"):
            op, curve, size = line.split()
            results[Key(arch, curve, op)] = int(size)
        else:
            region = json.loads(line)
            impl, curve, op, times = region["label"].split()
            results[Key(arch, curve, op, impl)] = region["cycles"] // int(times)
    return results


def rival(arch: str) -> Results:
    """OpenSSL 3.5's ML-KEM."""
    host.install("qemu-user")
    output = host.run(model.TOOL, "--json", "-L", debian.sysroot(ARCHES[arch], "trixie"),
                      _program(arch, "rival"), "libcrypto.so.3", *MLKEM)
    return {Key(arch, *region["label"].split())._replace(impl=OPENSSL): region["cycles"]
            for region in map(json.loads, output.splitlines())}


def native(arch: str) -> Results:
    """Both versions of OpenSSL run in one process, on the newer one's libc."""
    old, new = (debian.sysroot(ARCHES[arch], suite) / "usr/lib" / ARCHES[arch].triplet
                for suite in ("bookworm", "trixie"))
    output = host.run(new / "ld-linux-x86-64.so.2", "--library-path", new, _program(arch, "native"),
                      old / "libcrypto.so.3", new / "libcrypto.so.3", *[*curves(), *RSA, *MLKEM] * PASSES)
    results: Results = {}
    for impl, curve, op, value in map(str.split, output.splitlines()):
        for name in impl, impl.partition("-")[0]:  # openssl-3.0 also counts as openssl
            key = Key(arch, curve, op, name)
            results[key] = min(float(value), results.get(key, float(value)))
    return results
