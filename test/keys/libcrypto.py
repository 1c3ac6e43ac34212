# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""What the models of the formats leave to the openssl command."""

import re
import subprocess
import tempfile

# The contents of each curve's AlgorithmIdentifier.
ALGORITHMS = {
    "curve25519": bytes.fromhex("06032b656e"),
    "nist-p256": bytes.fromhex("06072a8648ce3d0201" "06082a8648ce3d030107"),
    "nist-p384": bytes.fromhex("06072a8648ce3d0201" "06052b81040022"),
}


def openssl(*arguments, data=b""):
    return subprocess.run(("openssl", *arguments), input=data, check=True,
                          capture_output=True).stdout


def field(text, name):
    digits = re.search(rf"^{name}: *\n((?: .*\n)+)", text.decode(), re.M)[1]
    return bytes.fromhex(digits.replace(":", ""))


def order(name):
    text = openssl("ecparam", "-name", name, "-param_enc", "explicit", "-text")
    return int.from_bytes(field(text, "Order"), "big")


def der(tag, contents):
    size = len(contents)
    length = size.to_bytes(1 + (size > 255), "big")
    return bytes((tag, 0x80 + len(length)) if size > 127 else (tag,)) + length + contents


def pkcs8(algorithm, private):
    return der(0x30, der(2, b"\0") + der(0x30, algorithm) + der(4, private))


def spki(algorithm, public):
    return der(0x30, der(0x30, algorithm) + der(3, b"\0" + public))


def _private_key(curve, secret):
    private = der(4, secret)
    if curve != "curve25519":
        private = der(0x30, der(2, b"\1") + private)
    return pkcs8(ALGORITHMS[curve], private)


def point(curve, secret):
    return field(openssl("pkey", "-inform", "DER", "-text", data=_private_key(curve, secret)), "pub")


def agree(curve, secret, peer):
    with tempfile.NamedTemporaryFile() as own, tempfile.NamedTemporaryFile() as other:
        own.write(_private_key(curve, secret))
        other.write(spki(ALGORITHMS[curve], peer))
        own.flush()
        other.flush()
        return openssl("pkeyutl", "-derive", "-keyform", "DER", "-inkey", own.name,
                       "-peerform", "DER", "-peerkey", other.name)


def _authenticated(data, text, length_of):
    return b"".join([*(part + bytes(-len(part) % 16) for part in (data, text)),
                     length_of(data), length_of(text)])


def chacha20_poly1305(key, nonce, data, message):
    """RFC 8439."""
    stream = openssl("enc", "-chacha20", "-K", key.hex(), "-iv", (bytes(4) + nonce).hex(),
                     data=bytes(64) + message)
    text = _authenticated(data, stream[64:], lambda part: len(part).to_bytes(8, "little"))
    return stream[64:] + openssl("mac", "-binary", "-macopt", f"hexkey:{stream[:32].hex()}",
                                 "Poly1305", data=text)


def aes_gcm(key, nonce, data, message):
    """SP 800-38D, since the command has no AEAD."""
    def ctr(iv, text):
        return openssl("enc", f"-aes-{8 * len(key)}-ctr", "-K", key.hex(), "-iv", iv.hex(), data=text)

    h = int.from_bytes(ctr(bytes(16), bytes(16)), "big")
    stream = ctr(nonce + b"\0\0\0\1", bytes(16) + message)
    text = _authenticated(data, stream[16:], lambda part: (8 * len(part)).to_bytes(8, "big"))
    tag = 0
    for at in range(0, len(text), 16):
        x, tag = tag ^ int.from_bytes(text[at:at + 16], "big"), 0
        for bit in range(128):
            tag = tag >> 1 ^ (tag & 1) * (0xe1 << 120) ^ (x >> bit & 1) * h
    return stream[16:] + (tag ^ int.from_bytes(stream[:16], "big")).to_bytes(16, "big")
