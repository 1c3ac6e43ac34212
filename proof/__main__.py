# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Prove the routines of objects that were assembled from the generator's output."""
import argparse
import configparser
import fnmatch
import gc
import multiprocessing
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from proof import Unproved, routines
from proof.listing import Listing
from proof.prime_fields import Prime, primes

# The workers inherit these.
_listings: list[Listing] = []
_primes: dict[str, Prime] = {}


def _attempt(job: tuple[int, str]) -> tuple[int, str, str, set[int], float]:
    """Also returns the complaint, the places that the proof went through, and its seconds."""
    start, visited, complaint = time.process_time(), set[int](), ""
    try:
        for call in routines.prove(_listings[job[0]], job[1], _primes):
            visited |= call.machine.visited
    except Unproved as error:
        complaint = str(error)
    gc.collect()
    return *job, complaint, visited, time.process_time() - start


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m proof", description=__doc__)
    parser.add_argument("objects", nargs="+", type=Path, metavar="OBJECT")
    parser.add_argument("--only", action="append", default=[], metavar="GLOB",
                        help="just the routines with such names, as in 'ec_p256_*'")
    parser.add_argument("--curves", action="append", default=[], type=Path, metavar="FILE",
                        help="a file that ECC_NEON_EXTRA_CURVES named")
    parser.add_argument("-j", "--jobs", type=int, help="processes; by default one for each CPU")
    parser.add_argument("-v", "--verbose", action="store_true", help="name each routine that is proved")
    return parser.parse_args()


def main() -> int:
    args = _arguments()
    _primes.update(primes(args.curves))
    _listings.extend(map(Listing, args.objects))

    def wanted(name: str) -> bool:
        return not args.only or any(fnmatch.fnmatchcase(name, glob) for glob in args.only)

    jobs = [(i, name) for i, listing in enumerate(_listings) for name in listing.exported if wanted(name)]
    if not jobs:
        raise Unproved("there is no such routine")
    # A proof keeps all its terms, so collecting garbage within one only takes time.
    gc.disable()
    gc.freeze()
    visited: dict[int, set[int]] = defaultdict(set)
    failed: set[tuple[int, str]] = set()
    with multiprocessing.get_context("fork").Pool(args.jobs) as pool:
        for i, name, complaint, places, seconds in pool.imap_unordered(_attempt, jobs):
            visited[i] |= places
            if complaint:
                failed.add((i, name))
                print(f"{_listings[i].title}: {name} is not proved: {complaint}", flush=True)
            elif args.verbose:
                print(f"{_listings[i].title}: {name} ({seconds:.1f} s)", flush=True)

    proved: Counter[str] = Counter()
    for i, listing in enumerate(_listings):
        for name, span in listing.routines.items():
            missed = next((place for place in span if place not in visited[i]), None)
            if wanted(name) and (i, name) not in failed:
                if missed is None:
                    proved[listing.title] += 1
                else:
                    failed.add((i, name))
                    print(f"{listing.title}: {name} is not proved: no proof reaches {listing.where(missed)}")
    for arch in dict.fromkeys(listing.title for listing in _listings):
        print(f"{arch}: {proved[arch]} routines proved")
    return bool(failed)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Unproved, OSError, subprocess.CalledProcessError, configparser.Error) as error:
        sys.exit(f"proof: {error}")
