# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""campaign.py ARCH=FLIPS...: flip single bits during signing, and let OpenSSL judge what comes out."""
import functools
import os
import random
import re
import sys
from collections import Counter
from pathlib import Path

from harness import debian, host
from harness.targets import ARCHES

SEED = int(os.environ.get("ECC_NEON_SEED") or 1)
PERCENT = {"nist-p256": 40, "ed25519": 40, "nist-k163": 18, "rsa2048": 2}
OUTCOMES = "right", "withheld", "crashed", "wrong"
CONTAINER = b"ECCN\1\1\1\0" + bytes(24)

Tally = Counter[tuple[str, bool, str]]  # key type, verify_signatures, outcome


def private_key(name: str) -> bytes:
    secret = random.Random(SEED).randbytes(32)
    if name == "nist-p256":
        return bytes.fromhex("30310201010420") + secret + bytes.fromhex("a00a06082a8648ce3d030107")
    if name == "nist-k163":
        return bytes.fromhex("3023020101041500") + secret[:20] + bytes.fromhex("a00706052b81040001")
    if name == "ed25519":
        return bytes.fromhex("302e020100300506032b657004220420") + secret
    return bytes.fromhex("".join(re.findall(r'\t"(\w+)"', (host.ROOT / "kunit/rsa_key.h").read_text())))


@functools.cache
def verifies(key: Path, signature: str) -> bool:
    key.with_suffix(".signature").write_bytes(bytes.fromhex(signature))
    key.with_suffix(".message").write_bytes(bytes(32))
    how = ("-rawin",) if key.stem == "ed25519" else ("-pkeyopt", "digest:sha256")
    return not host.attempt("openssl", "pkeyutl", "-verify", "-keyform", "DER", "-inkey", key, *how,
                            "-in", key.with_suffix(".message"), "-sigfile", key.with_suffix(".signature"))[0]


def judge(key: Path, result: str, clean: str) -> str:
    """Where the scheme is deterministic, a second valid signature is as bad as an invalid one."""
    if result in OUTCOMES:
        return result
    return "right" if (result == clean or key.stem.startswith("nist-")) and verifies(key, result) else "wrong"


def campaign(arch_name: str, flips: int, out: Path) -> Tally:
    arch = ARCHES[arch_name]
    sysroot = debian.sysroot(arch)
    host.run("make", "-s", f"-j{host.JOBS}", "-C", Path(__file__).parent, f"ARCH={arch.name}", f"O={out}",
             f"CC={arch.cc()}", f"SYSROOT={sysroot}", host.GENERATE_ONCE, out / "flip", out / "glitch.so")

    tally: Tally = Counter()
    for name, percent in PERCENT.items():
        key, count = out / f"{name}.der", flips * percent // 100
        key.write_bytes(private_key(name))
        key.with_suffix(".payload").write_bytes(CONTAINER + key.read_bytes())
        output = host.run(*arch.emulator or ("qemu-x86_64", "-cpu", "max"), "-L", sysroot, "-singlestep",
                          "-plugin", out / "glitch.so", out / "flip", key.with_suffix(".payload"),
                          str(count), str(SEED))
        key.with_suffix(".log").write_text(output)
        for verified in False, True:
            clean, *results = re.findall(rf"^{verified:d} \w+ (\w+)$", output, re.MULTILINE)
            if len(results) != count or not verifies(key, clean):
                raise host.Error(f"{key.with_suffix('.log')} lacks flips, or a right signature without one")
            tally.update((name, verified, judge(key, result, clean)) for result in results)
    return tally


def main() -> None:
    host.install("qemu-user", "openssl")
    tally: Tally = Counter()
    for arch, _, flips in (word.partition("=") for word in sys.argv[1:]):
        out = host.BUILD / "user" / arch
        with host.locked(out):
            out.mkdir(exist_ok=True)
            tally += campaign(arch, int(flips), out)

    for name in PERCENT:
        for verified in False, True:
            print(f"# {name}, verify_signatures={verified:d}:",
                  ", ".join(f"{tally[name, verified, outcome]} {outcome}" for outcome in OUTCOMES))
    checks = {f"{name}: with verify_signatures, no wrong signature leaves": not tally[name, True, "wrong"]
              for name in PERCENT}
    checks |= {f"{name}: without it, the check on the curve catches some": tally[name, False, "withheld"] > 0
               for name in PERCENT if name != "rsa2048"}
    checks["without it, some wrong ones are seen"] = any(tally[name, False, "wrong"] for name in PERCENT)
    for what, holds in checks.items():
        print("ok" if holds else "not ok", "-", what)


if __name__ == "__main__":
    try:
        main()
    except host.Error as error:
        sys.exit(str(error))
