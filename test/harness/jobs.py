# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Runs jobs side by side and reports their sum."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from . import host
from .tap import Tally


@dataclass(frozen=True)
class Job:
    name: str
    work: Callable[[], Tally]


def _perform(job: Job) -> Tally:
    started = time.monotonic()
    try:
        tally = job.work()
    except (host.Error, OSError) as error:
        tally = Tally(failures=[str(error)])
    lines = [f"{'FAIL' if tally.failures else 'ok  '} {job.name}: {tally} "
             f"({time.monotonic() - started:.0f} s)"]
    lines += [f"  skipped {number}: {why}"
              for why, number in Counter(tally.skips).items()]
    lines += [f"  failed: {text}" for text in tally.failures]
    print("\n".join(lines) + "\n", end="", flush=True)
    return tally


def perform(jobs: Iterable[Job], width: int = host.JOBS) -> int:
    """Start the jobs in order; return the exit status for them all."""
    jobs = list(jobs)
    total = Tally()
    pool = ThreadPoolExecutor(width)
    try:
        for job, tally in zip(jobs, pool.map(_perform, jobs)):
            total.add(tally, job.name)
    finally:
        pool.shutdown(cancel_futures=True)
    if not jobs:
        total.failures.append("there was nothing to run")
    print()
    for text in total.failures:
        print("FAILED", text.splitlines()[0])
    print(total, flush=True)
    return 1 if total.failures else 0
