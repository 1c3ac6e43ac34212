# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Boots one guest and follows its console to the end."""

import os
import select
import shlex
import shutil
import subprocess
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from . import host, tap
from .console import Console
from .kernels import Kernel

_BOOT_SECONDS = 600

# Emulated CPUs on a busy host stall for longer than the watchdogs' defaults.
_COMMAND_LINE = (
    "loglevel=5 console_msg_format=syslog printk.time=1 printk.devkmsg=on "
    "log_buf_len=4M panic=-1 oops=panic random.trust_bootloader=on "
    "random.trust_cpu=on watchdog_thresh=60 no_timer_check "
    "rcupdate.rcu_cpu_stall_timeout=300")


@dataclass(frozen=True)
class Setup:
    """How a guest differs from its kernel's usual machine."""

    cpu: str = ""
    smp: int = 0
    memory: int = 1024
    append: str = ""
    qemu: tuple[str, ...] = ()
    make: tuple[str, ...] = ()  # variables for the modules' build


def _seeded_device_tree(kernel: Kernel, folder: Path) -> Path:
    host.install("device-tree-compiler")
    dtb = folder / "board.dtb"
    shutil.copyfile(next(kernel.fetch().dtbs.rglob(kernel.machine.dtb)), dtb)
    host.run("fdtput", "-p", "-t", "bx", dtb, "/chosen", "rng-seed",
             *(f"{byte:x}" for byte in os.urandom(64)))
    return dtb


def command(kernel: Kernel, setup: Setup, initramfs: Path) -> list[str]:
    machine = kernel.machine
    host.install(kernel.arch.qemu_package)
    words = [kernel.arch.qemu, "-M", machine.name, "-accel", "tcg",
             "-cpu", setup.cpu or machine.cpu, "-m", str(setup.memory),
             "-smp", str(setup.smp or machine.smp), "-nic", "none",
             "-display", "none", "-monitor", "none", "-no-reboot",
             *["-serial", "null"] * machine.uart, "-serial", "stdio",
             "-kernel", str(kernel.fetch().image), "-initrd", str(initramfs),
             "-append",
             f"console={machine.console} {_COMMAND_LINE} {setup.append}"]
    if machine.dtb:
        words += ["-dtb", str(_seeded_device_tree(kernel, initramfs.parent))]
    return words + list(setup.qemu)


def follow(words: list[str], log: Path, limits: Mapping[str, int],
           echo: Callable[[str], None] | None) -> tuple[Console, str | None]:
    """Run QEMU; return its console and, if it did not finish, why not.

    `limits` has the seconds that each of the guest's scripts may take.
    """
    console = Console()
    with log.open("wb", buffering=0) as transcript, subprocess.Popen(
            # No guest may outlive a harness that is killed.
            ["setpriv", "--pdeathsig", "KILL", *words],
            cwd=log.parent, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            env=host.environment({"QEMU_AUDIO_DRV": "none"})) as qemu:
        assert qemu.stdout
        transcript.write(shlex.join(words).encode() + b"\n")
        try:
            why = _read(qemu.stdout.fileno(), transcript.write, console,
                        limits, echo)
        finally:
            # Not every board can power off.
            qemu.kill()
    if why:
        why = tap.quote(why, log.read_text(errors="replace")
                        .splitlines()[-25:])
    return console, why


def _read(serial: int, record: Callable[[bytes], object], console: Console,
          limits: Mapping[str, int],
          echo: Callable[[str], None] | None) -> str | None:
    stage, since, rest = console.stage, time.monotonic(), b""
    while not console.finished:
        if console.stage != stage:
            stage, since = console.stage, time.monotonic()
        limit = limits.get(stage, _BOOT_SECONDS)
        left = since + limit - time.monotonic()
        if left <= 0 or not select.select([serial], [], [], left)[0]:
            return f"the guest timed out after {limit} s in {stage}"
        data = os.read(serial, 1 << 16)
        if not data:
            return f"the guest died in {stage}"
        data = data.replace(b"\r", b"")
        record(data)
        *lines, rest = (rest + data).split(b"\n")
        for line in lines:
            text = console.feed(line.decode(errors="replace"))
            if text is not None and echo:
                echo(text)
    return None
