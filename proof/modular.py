# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""What a sum of integer terms is modulo a prime, as a polynomial in a routine's inputs."""
from collections import defaultdict
from collections.abc import Hashable, Sequence

from proof import require, residue
from proof.integers import Integers
from proof.polynomials import Input, Polynomial, PrimeField, sum_of_products
from proof.ranges import Case
from proof.terms import ONE, Form, Kind, Term, form, multiplied_out


class Modular:
    def __init__(self, field: PrimeField, integers: Integers) -> None:
        self.field, self.integers = field, integers
        self.inputs: dict[Term, Input] = {}
        self.known: dict[frozenset[tuple[Term, int]], Polynomial] = {}
        self.declare([ONE], [1], Polynomial(field, {(): 1}))

    def declare(self, pieces: Sequence[Term], weights: Sequence[int], meaning: Polynomial) -> None:
        element = Input({piece: weight % self.field.p for piece, weight in zip(pieces, weights)}, meaning)
        self.inputs.update(dict.fromkeys(pieces, element))

    def of(self, f: Form) -> Polynomial:
        p = self.field.p
        f = {term: k % p for term, k in f.items() if k % p}
        if not f:
            return Polynomial(self.field, {})
        k = f[min(f, key=lambda term: term.serial)]
        inverse = self.field.inverse(k)
        f = {term: j * inverse % p for term, j in f.items()}
        key = frozenset(f.items())
        if key not in self.known:
            self.known[key] = self.work_out(f, None)
        return self.known[key].scaled(k)

    def work_out(self, f: Form, case: Case | None) -> Polynomial:
        inputs: dict[Input, dict[Hashable, int]] = defaultdict(dict)
        choices: dict[Term, Form] = defaultdict(dict)
        products: Form = {}
        carries: Form = {}
        for term, k in residue.leaves(f, self.field.p):
            if term.kind is Kind.INPUT:
                require(term in self.inputs, "a result depends on what was in a register or in memory before")
                inputs[self.inputs[term]][term] = k
            elif term.kind is Kind.CHOICE:
                choices[term.parts[0]][term] = k
            else:
                (products if term.kind is Kind.PRODUCT else carries)[term] = k

        parts = [element.multiple(found) for element, found in inputs.items()]
        parts.append((self.constant(carries, case), self.inputs[ONE].meaning))
        for condition, words in choices.items():
            arms = [self.work_out(form((k, word.parts[1 + value]) for word, k in words.items()),
                                  (condition, value))
                    for value in (0, 1)]
            require(arms[0] == arms[1] or self.integers.fits(condition, (condition.sample, condition.sample)),
                    "a correction changes the residue")
            parts.append((1, arms[condition.sample]))
        pairs = ((a, b, k % self.field.p) for (a, b), k in multiplied_out(products).items())
        return Polynomial.sum(self.field, [*parts, (1, sum_of_products(self.field, pairs, self.of))])

    def constant(self, carries: Form, case: Case | None) -> int:
        """Carries that were dropped must make no difference: each alone, or with those of its weight."""
        p, total = self.field.p, 0
        alike: dict[int, Form] = defaultdict(dict)
        for term, k in carries.items():
            if self.integers.fits(term, (term.sample, term.sample)):
                total += k * term.sample
            else:
                weight = min(k % p, -k % p)
                alike[weight][term] = 1 if k % p == weight else -1
        for weight, f in alike.items():
            low, high = (0, 1) if self.integers.in_limbs else self.integers.words.of(f, lambda a, b: a >= b,
                                                                                     case)
            require(low >= high, "a number may overflow, or a carry is lost")
            total += weight * low
        return total % p
