# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The KEMs and HPKE, written from their standards and not from the module.

Each KEM has public(private), encapsulate(public, coins) and decapsulate(private, enc).
"""

import hashlib
import hmac
from typing import NamedTuple

import libcrypto

Q = 3329
ZETAS = [pow(17, int(f"{i:07b}"[::-1], 2), Q) for i in range(128)]
HASHES = {1: "sha256", 2: "sha384", 3: "sha512"}
EXPORT_ONLY = 0xffff


def be16(*numbers):
    return b"".join(number.to_bytes(2, "big") for number in numbers)


def shake256(data, length):
    return hashlib.shake_256(data).digest(length)


def sha3_256(data):
    return hashlib.sha3_256(data).digest()


def pack(numbers, bits):
    return sum(x << bits * i for i, x in enumerate(numbers)).to_bytes(32 * bits, "little")


def unpack(data, bits):
    whole = int.from_bytes(data, "little")
    return [whole >> at & (1 << bits) - 1 for at in range(0, 8 * len(data), bits)]


def vector(data, bits):
    return [unpack(data[at:at + 32 * bits], bits) for at in range(0, len(data), 32 * bits)]


def compress(f, bits):
    return pack([((x << bits) + Q // 2) // Q % (1 << bits) for x in f], bits)


def decompress(f, bits):
    return [(x * Q + (1 << bits - 1)) >> bits for x in f]


def add(*polys):
    return [sum(column) % Q for column in zip(*polys)]


def butterflies(lengths):
    for length in lengths:
        for start in range(0, 256, 2 * length):
            for i in range(start, start + length):
                yield i, i + length, ZETAS[(256 + start) // (2 * length)]


def ntt(f):
    f = list(f)
    for i, j, zeta in butterflies((128, 64, 32, 16, 8, 4, 2)):
        f[i], f[j] = (f[i] + zeta * f[j]) % Q, (f[i] - zeta * f[j]) % Q
    return f


def inverse_ntt(f):
    f = list(f)
    for i, j, zeta in butterflies((2, 4, 8, 16, 32, 64, 128)):
        f[i], f[j] = f[i] + f[j], (f[i] - f[j]) * pow(zeta, -1, Q) % Q
    return [x * 3303 % Q for x in f]


def dot(left, right):
    def product(f, g):
        for i in range(0, 256, 2):
            yield f[i] * g[i] + f[i + 1] * g[i + 1] * 17 * ZETAS[i // 2]**2
            yield f[i] * g[i + 1] + f[i + 1] * g[i]

    return add(*map(product, left, right))


def uniform(rho, row, column):
    return [x for x in unpack(hashlib.shake_128(rho + bytes((column, row))).digest(840), 12)
            if x < Q][:256]


def noise(seed, nonce):
    return [(x & 3).bit_count() - (x >> 2).bit_count()
            for x in unpack(shake256(seed + bytes((nonce,)), 128), 4)]


class MlKem(NamedTuple):
    """FIPS 203."""
    id: int
    kdf: int
    k: int
    du: int
    dv: int
    private_len = 64

    @property
    def algorithm(self):
        return bytes.fromhex("06096086480165030404") + bytes((self.k - 1,))

    def _pair(self, seed):
        g, ranks = hashlib.sha3_512(seed[:32] + bytes((self.k,))).digest(), range(self.k)
        s = [ntt(noise(g[32:], i)) for i in ranks]
        t = [add(dot([uniform(g[:32], i, j) for j in ranks], s), ntt(noise(g[32:], self.k + i)))
             for i in ranks]
        return s, b"".join(pack(f, 12) for f in t) + g[:32]

    def public(self, seed):
        return self._pair(seed)[1]

    def expanded(self, seed):
        s, public = self._pair(seed)
        return b"".join(pack(f, 12) for f in s) + public + sha3_256(public) + seed[32:]

    def encapsulate(self, public, coins):
        m, ranks = coins[:32], range(self.k)
        g = hashlib.sha3_512(m + sha3_256(public)).digest()
        y = [ntt(noise(g[32:], i)) for i in ranks]
        u = [add(inverse_ntt(dot([uniform(public[-32:], j, i) for j in ranks], y)),
                 noise(g[32:], self.k + i)) for i in ranks]
        v = add(inverse_ntt(dot(vector(public[:-32], 12), y)), noise(g[32:], 2 * self.k),
                decompress(unpack(m, 1), 1))
        return g[:32], b"".join(compress(f, self.du) for f in u) + compress(v, self.dv)

    def decapsulate(self, seed, enc):
        s, public = self._pair(seed)
        u = [ntt(decompress(f, self.du)) for f in vector(enc[:-32 * self.dv], self.du)]
        v = decompress(unpack(enc[-32 * self.dv:], self.dv), self.dv)
        m = compress(add(v, [-x for x in inverse_ntt(dot(s, u))]), 1)
        secret, again = self.encapsulate(public, m)
        return secret if again == enc else shake256(seed[32:] + enc, 32)


class Curve(NamedTuple):
    name: str
    openssl_name: str
    private_len: int
    public_len: int

    def scalar(self, stream):
        """The first valid private key in a stream of bytes."""
        size = self.private_len
        if self.name == "curve25519":
            return stream[:size]
        n = libcrypto.order(self.openssl_name)
        candidates = (stream[at:at + size] for at in range(0, len(stream), size))
        return next(d for d in candidates if 0 < int.from_bytes(d, "big") < n)

    def exchange(self, peer, coins):
        d = self.scalar(coins)
        return libcrypto.agree(self.name, d, peer), libcrypto.point(self.name, d)


class Hybrid(NamedTuple):
    """draft-irtf-cfrg-concrete-hybrid-kems."""
    id: int
    kdf: int
    mlkem: MlKem
    curve: Curve
    label: bytes
    private_len = 32

    def halves(self, seed):
        stream = shake256(seed, 64 + 128)
        return stream[:64], self.curve.scalar(stream[64:])

    def public(self, seed):
        inner, d = self.halves(seed)
        return self.mlkem.public(inner) + libcrypto.point(self.curve.name, d)

    def encapsulate(self, public, coins):
        at = -self.curve.public_len
        first, enc = self.mlkem.encapsulate(public[:at], coins)
        second, point = self.curve.exchange(public[at:], coins[32:])
        return sha3_256(first + second + point + public[at:] + self.label), enc + point

    def decapsulate(self, seed, enc):
        (inner, d), at = self.halves(seed), -self.curve.public_len
        return sha3_256(self.mlkem.decapsulate(inner, enc[:at]) +
                        libcrypto.agree(self.curve.name, d, enc[at:]) + enc[at:] +
                        libcrypto.point(self.curve.name, d) + self.label)


class Kdf(NamedTuple):
    """RFC 9180, section 4."""
    hash: str
    suite: bytes

    def extract(self, salt, label, ikm):
        return hmac.digest(salt, b"HPKE-v1" + self.suite + label + ikm, self.hash)

    def expand(self, prk, label, info, length):
        info, out, block = be16(length) + b"HPKE-v1" + self.suite + label + info, b"", b""
        while len(out) < length:
            block = hmac.digest(prk, block + info + bytes((len(out) // len(prk) + 1,)), self.hash)
            out += block
        return out[:length]


class DhKem(NamedTuple):
    """RFC 9180, section 4.1."""
    id: int
    kdf: int
    curve: Curve

    @property
    def private_len(self):
        return self.curve.private_len

    def _secret(self, dh, context):
        kdf = Kdf(HASHES[self.kdf], b"KEM" + be16(self.id))
        prk = kdf.extract(b"", b"eae_prk", dh)
        return kdf.expand(prk, b"shared_secret", context, len(prk))

    def public(self, d):
        return libcrypto.point(self.curve.name, d)

    def encapsulate(self, public, coins):
        dh, enc = self.curve.exchange(public, coins)
        return self._secret(dh, enc + public), enc

    def decapsulate(self, d, enc):
        return self._secret(libcrypto.agree(self.curve.name, d, enc), enc + self.public(d))


class Request(NamedTuple):
    """What enc=hpke-x is asked. With no message it only exports."""
    kdf: int = 0
    aead: int = 0
    info: bytes = b""
    aad: bytes = b""
    context: bytes = b""
    export_len: int = 0
    message: bytes | None = None

    def preamble(self):
        strings = self.info, self.aad, self.context
        return (bytes((1, self.message is None)) +
                be16(self.kdf, self.aead, *map(len, strings), self.export_len) + b"".join(strings))

    def seal(self, kem, shared_secret):
        """RFC 9180, section 5: what follows the encapsulation, and the exported secret."""
        kdf_id, aead = self.kdf or kem.kdf, self.aead or 2
        kdf = Kdf(HASHES[kdf_id], b"HPKE" + be16(kem.id, kdf_id, aead))
        context = b"\0" + kdf.extract(b"", b"psk_id_hash", b"") + kdf.extract(b"", b"info_hash", self.info)
        secret = kdf.extract(shared_secret, b"secret", b"")
        exported = kdf.expand(kdf.expand(secret, b"exp", context, len(secret)), b"sec", self.context,
                              self.export_len)
        if self.message is None:
            return b"", exported
        cipher = libcrypto.chacha20_poly1305 if aead == 3 else libcrypto.aes_gcm
        return cipher(kdf.expand(secret, b"key", context, 16 if aead == 1 else 32),
                      kdf.expand(secret, b"base_nonce", context, 12), self.aad, self.message), exported


X25519 = Curve("curve25519", "X25519", 32, 32)
P256 = Curve("nist-p256", "prime256v1", 32, 65)
P384 = Curve("nist-p384", "secp384r1", 48, 97)
ML_KEM_768, ML_KEM_1024 = MlKem(0x41, 1, 3, 10, 4), MlKem(0x42, 2, 4, 11, 5)

POST_QUANTUM = {
    "ml-kem-768": ML_KEM_768,
    "ml-kem-1024": ML_KEM_1024,
    "mlkem768-x25519": Hybrid(0x647a, 1, ML_KEM_768, X25519, bytes.fromhex("5c2e2f2f5e5c")),
    "mlkem768-p256": Hybrid(0x50, 1, ML_KEM_768, P256, b"MLKEM768-P256"),
    "mlkem1024-p384": Hybrid(0x51, 2, ML_KEM_1024, P384, b"MLKEM1024-P384"),
}
KEMS = POST_QUANTUM | {"curve25519": DhKem(0x20, 1, X25519), "nist-p256": DhKem(0x10, 1, P256),
                       "nist-p384": DhKem(0x11, 2, P384)}
