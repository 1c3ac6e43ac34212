# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The build takes a good row however it was saved, and says what is wrong with a bad one."""
import subprocess
import sys
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

from gen import rows
from gen.weierstrass import Curve, is_prime, square_roots
from made_up import row

OWN = {each.name: each for each in rows.read()}
GOOD = OWN["brainpool-p256"].curve


def pairing_curve():
    """Barreto and Naehrig's, of prime order and embedding degree 12."""
    u = 4965661367192848881
    p = 36 * u**4 + 36 * u**3 + 24 * u**2 + 6 * u + 1
    return Curve(p, 0, 3, 1, 2, p - 6 * u**2)


def curve25519():
    """In Weierstrass form; it has 8 n points."""
    p, a = 2**255 - 19, 486662
    third = pow(3, -1, p)
    return Curve(p, (3 - a * a) * third % p, (2 * a**3 - 9 * a) * third**3 % p, (9 + a * third) % p,
                 square_roots(9**3 + 81 * a + 9, p)[0], 2**252 + 27742317777372353535851937790883648493)


class Rows(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name, "extra.ini")

    def table(self, text):
        self.path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return rows.table(rows.read([self.path])[len(OWN):])

    def refused(self, text, cause):
        with self.subTest(cause), self.assertRaisesRegex(rows.BadRow, "extra.ini: .*" + cause):
            self.table(text)

    def test_unfit_curves(self):
        other = OWN["nist-p256"].curve
        for cause, curve in {
            "p is not prime": replace(GOOD, p=GOOD.p + 2),
            "n is not prime": replace(GOOD, n=GOOD.n + 2),
            "p equals n": replace(GOOD, n=GOOD.p),
            "the curve is singular": replace(GOOD, a=GOOD.p - 3, b=2, gx=2, gy=2),
            "G is not on the curve": replace(GOOD, gy=GOOD.gy + 1),
            "the order of G is not n": replace(GOOD, n=other.n),
            "the embedding degree is 12": pairing_curve(),
            "the curve has more than n points": curve25519(),
            "gx is not below p": replace(GOOD, gx=GOOD.gx + GOOD.p),
            "p has 127 bits": replace(GOOD, p=2**127 - 1),
            "p has 607 bits": replace(GOOD, p=2**607 - 1),
            "n takes more bytes than p": replace(GOOD, n=2**256 + 297),
        }.items():
            self.refused(row("mine", curve), "curve 'mine': " + cause)

    def test_malformed_rows(self):
        good = row("mine", GOOD)
        for name in "Mine", "a" * 24, "a--b", "9a", 'a"b':
            self.refused(row(name, GOOD), "a name is up to 23")
        for name in "nist-p256", "nist-k163", "curve25519", "ed25519":
            self.refused(row(name, GOOD), "another key type has that name")
        for oid in "1.3.132.0.34", "1.3.132.0.1":
            self.refused(good + f"oid = {oid}", "another key type has that oid")
        for oid in "", "1", "1.40.1", "3.1.1", "1.2.x":
            self.refused(good + f"oid = {oid}", "oid is not an object identifier")
        self.refused(good + "oid = 1.2" + ".300" * 16, "oid takes more than 32 bytes")
        self.refused(good.replace("gy =", "#"), "gy is missing")
        self.refused(good.replace("b = ", "b = z"), "b is not a number in hex")
        self.refused(good + "hpke_kem = 10", "'hpke_kem' is not one of")
        self.refused(good + good, "already exists")
        self.refused(good + "p = 5", "already exists")
        self.refused("p = 5", "no section header")
        self.refused("# nothing", "there is no curve in it")
        self.refused(good.encode("utf-16"), "utf-8")
        self.refused(good + "#" * rows.MAX_FILE_SIZE, "larger than 65536 bytes")

    def test_a_file_as_people_save_it(self):
        clean = row("mine", GOOD)
        colons = ":".join(f"{byte:02x}" for byte in GOOD.p.to_bytes(33, "big"))
        want = self.table(clean)
        for text in ("\ufeff" + clean, clean.replace("\n", "\r\n"), clean.replace("\n", "\r"), clean.rstrip(),
                     clean.replace("\n", "  # été\n\n"), clean.replace(" = ", "\t=\t0x"),
                     clean.upper().replace("MINE", "mine"),
                     "".join("  " + line for line in clean.splitlines(True)),
                     clean.replace(f"{GOOD.p:x}", f"\n    {colons[:45]}\n    {colons[45:]}"),
                     clean.replace(f"{GOOD.a:x}", f"{GOOD.a - GOOD.p:x}")):
            with self.subTest(text):
                self.assertEqual(self.table(text), want)

    def test_the_generator_stops_with_one_line_and_writes_nothing(self):
        output = self.path.with_name("curves.c")
        self.path.write_text(row("mine", replace(GOOD, n=GOOD.p)))
        for path, cause in (self.path, "curve 'mine': p equals n"), (output, "No such file"):
            done = subprocess.run([sys.executable, "-Bm", "gen.generate", "--curves", path, "curves", output],
                                  capture_output=True, text=True, cwd=rows.TOP)
            self.assertRegex(done.stderr, rf"\Aecc_neon: {path}: {cause}.*\n\Z")
            self.assertTrue(done.returncode and not output.exists())

    def test_twins(self):
        for each in OWN.values():
            self.assertEqual((each.curve.a * each.curve.twin**4 + 3) % each.curve.p, 0)
        self.assertIsNone(pairing_curve().twin)

    def test_a_known_prime_takes_its_own_code(self):
        self.assertIn('.field = "p256"', "".join(self.table(row("mine", OWN["nist-p256"].curve))))

    def test_primes_and_roots(self):
        primes = [n for n in range(2, 3000) if all(n % d for d in range(2, n))]
        self.assertEqual(list(filter(is_prime, range(3000))), primes)
        self.assertFalse(is_prime(3825123056546413051))  # which the first nine primes as witnesses pass
        for p in primes[1:25]:
            for square in range(1, p):
                self.assertEqual(square_roots(square, p), [x for x in range(p) if x * x % p == square])


if __name__ == "__main__":
    unittest.main()
