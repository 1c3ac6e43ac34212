# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Use the sockets, well and badly, and print TAP.  It runs in $IN."""

import errno
import os
import socket
import struct
import sys
import threading

DECRYPT, ENCRYPT, SIGN, VERIFY, PUBLIC_KEY, SHARED_SECRET, SEAL, OPEN = range(8)
DER, PUBLIC, GENERATE = 1, 3, 4
USE_DERIVE = 2
MONTGOMERY = {"curve25519": 32, "curve448": 56, "m221": 28}
# The bytes in an encapsulation.
POST_QUANTUM = {"ml-kem-768": 1088, "ml-kem-1024": 1568, "mlkem768-x25519": 1120,
                "mlkem768-p256": 1153, "mlkem1024-p384": 1665}
HPKE = ("nist-p256", "nist-p384", "nist-p521", *MONTGOMERY)
QUICK = ("nist-p256", "brainpool-p256", "nist-k233", "m221")
THOROUGH = os.environ.get("ECC_NEON_THOROUGH")
UNPRIVILEGED = "/sys/module/ecc_neon_afalg/parameters/unprivileged"
RESTRICT = "/proc/sys/crypto/af_alg_restrict"


def read(name):
    with open(name, "rb") as file:
        return file.read()


def write(name, text, mode="w"):
    with open(name, mode) as file:
        file.write(text)


def equal(what, expected, actual):
    if expected == actual:
        print("ok -", what, flush=True)
    else:
        print(f"not ok - {what}\n# expected {expected!r}, got {actual!r}",
              flush=True)


def error_of(action, *arguments, **options):
    try:
        action(*arguments, **options)
    except OSError as error:
        return error.errno
    return 0


def fails(what, name, action, *arguments, **options):
    equal(f"{what}: {name}", getattr(errno, name),
          error_of(action, *arguments, **options))


def container(kind, curve, body=b"", use=0):
    header = b"ECCN" + bytes((1, kind, use, 0))
    return header + curve.encode().ljust(24, b"\0") + body


def bound(kind, name):
    parent = socket.socket(socket.AF_ALG, socket.SOCK_SEQPACKET)
    parent.bind((kind, name))
    return parent


def set_key(parent, key):
    parent.setsockopt(socket.SOL_ALG, socket.ALG_SET_KEY, key)


def opened(kind, name, key):
    with bound(kind, name) as parent:
        set_key(parent, key)
        return parent.accept()[0]


def call(sock, op, data=b""):
    assert sock.sendmsg_afalg([data], op=op) == len(data)
    return sock.recv(16384)


def verify(sock, signature, digest):
    prefix = len(signature).to_bytes(2, "big")
    return call(sock, VERIFY, prefix + signature + digest)


def raw_private(curve, length):
    if curve in MONTGOMERY:
        return read(curve + ".p8")[-length:]
    sec1 = read(curve + ".sec1")
    at = sec1.index(b"\2\1\1\4") + 4
    return sec1[at + 1:at + 1 + sec1[at]].rjust(length, b"\0")


def test_ecdh(curve):
    name = curve if curve in MONTGOMERY else "ecdh-" + curve
    if curve != "m221":
        secret = read(curve + ".secret")
        size = len(secret) * (1 if curve in MONTGOMERY else 2)
        sock = opened("kpp", name, raw_private(curve, len(secret)))
        equal(f"{name}: the public key and secret are OpenSSL's",
              (read(curve + ".spki")[-size:], secret),
              (call(sock, PUBLIC_KEY),
               call(sock, SHARED_SECRET, read(curve + ".peer")[-size:])))
    if THOROUGH or curve in ("m221", "nist-p256"):
        a, b = opened("kpp", name, b""), opened("kpp", name, b"")
        pub_a, pub_b = call(a, PUBLIC_KEY), call(b, PUBLIC_KEY)
        equal(f"{name}: generated keys differ and agree",
              (True, call(a, SHARED_SECRET, pub_b)),
              (pub_a != pub_b, call(b, SHARED_SECRET, pub_a)))


def test_ecdsa(curve):
    name = "ecdsa-" + curve
    signer = opened("akcipher", name, read(curve + ".p8"))
    verifier = opened("akcipher", name, read(curve + ".spki"))
    for length in (20, 32, 64) if THOROUGH else (32,):
        digest = os.urandom(length)
        signature = call(signer, SIGN, digest)
        write(os.environ["OUT"] + "/signatures",
              f"{curve} x962 {digest.hex()} {signature.hex()}\n", "a")
    equal(f"{name}: OpenSSL's signature verifies", b"",
          verify(verifier, read(curve + ".sig"), read("digest")))
    fails(f"{name}: a wrong one", "EKEYREJECTED",
          verify, verifier, signature, read("digest"))


def test_ed25519():
    """The suite ed25519 has the signatures and verdicts."""
    sock = opened("akcipher", "ed25519", read("ed25519.p8"))
    equal("ed25519: the public key and signature are OpenSSL's",
          (read("ed25519.spki")[-32:], read("ed25519.sig")),
          (call(sock, PUBLIC_KEY), call(sock, SIGN, read("digest"))))
    for op in DECRYPT, ENCRYPT, SHARED_SECRET:
        fails(f"ed25519: operation {op}", "EOPNOTSUPP", call, sock, op)
    fails("ed25519: an X25519 key", "EINVAL",
          opened, "akcipher", "ed25519", read("curve25519.p8"))

    sock.sendmsg_afalg([bytes(9000)], op=SIGN, flags=socket.MSG_MORE)
    fails("ed25519: another operation in a long request", "EINVAL",
          call, sock, PUBLIC_KEY)
    equal("ed25519: nothing is left of it", read("ed25519.sig"),
          call(sock, SIGN, read("digest")))
    sock.sendmsg_afalg([bytes(9000)], op=SIGN, flags=socket.MSG_MORE)
    sock.close()


def test_hpke(curve):
    name = "hpke-" + curve
    owner = opened("akcipher", name, container(GENERATE, curve))
    point = b"\4" * curve.startswith("nist") + call(owner, PUBLIC_KEY)
    sender = opened("akcipher", name, container(PUBLIC, curve, point))
    for message in b"", os.urandom(4096):
        sealed = call(sender, ENCRYPT, message)
        equal(f"{name}: {len(message)} bytes there and back",
              (POST_QUANTUM.get(curve, len(point)) + len(message) + 16, message),
              (len(sealed), call(owner, DECRYPT, sealed)))
    fails(f"{name}: a cut ciphertext", "EBADMSG",
          call, owner, DECRYPT, sealed[:-1])
    fails(f"{name}: a long message", "EMSGSIZE",
          call, sender, ENCRYPT, bytes(4097))
    fails(f"{name}: no private half", "EPERM", call, sender, DECRYPT, sealed)


def request(info=b"", aad=b"", context=b"", export_len=0, flags=0, aead=0):
    return struct.pack(">BB6H", 1, flags, 0, aead, len(info), len(aad), len(context),
                       export_len) + info + aad + context


def test_requests():
    """The suite mlkem has the known answers."""
    curve = "mlkem1024-p384"
    sock = opened("akcipher", "hpke-" + curve, container(GENERATE, curve))
    equal("a request of zeros is the plain operation", b"text",
          call(sock, DECRYPT, call(sock, SEAL, request() + b"text")))

    short = request(export_len=4096)
    made = call(sock, SEAL, short + bytes(4096))
    equal("a result may be longer than any plain one", bytes(4096) + made[-4096:],
          call(sock, OPEN, short + made[:-4096]))

    longest, message = request(*(os.urandom(4096) for _ in range(3)), 4096), os.urandom(4096)
    made = call(sock, SEAL, longest + message)
    sock.sendmsg_afalg([longest[:5]], op=OPEN, flags=socket.MSG_MORE)
    sock.send(longest[5:], socket.MSG_MORE)
    sock.send(made[:-4096])
    equal("the longest request opens, in pieces", message + made[-4096:], sock.recv(8192))
    fails("one byte more", "EMSGSIZE", call, sock, OPEN, longest + made[:-4095])
    fails("other info", "EBADMSG", call, sock, OPEN, request(b"info") + made[:-4096])
    fails("an unknown AEAD", "EPROTONOSUPPORT", call, sock, SEAL, request(aead=4))
    fails("an empty request", "EINVAL", call, sock, OPEN)
    fails("operation 8", "EOPNOTSUPP", call, sock, 8)

    sock = opened("akcipher", "hpke-" + curve, container(GENERATE, curve, use=USE_DERIVE))
    only = request(export_len=32, flags=1)
    fails("opening with a key that derives", "EPERM",
          call, sock, OPEN, only + call(sock, SEAL, only)[:-32])
    sock.sendmsg_afalg([only], op=OPEN, flags=socket.MSG_MORE)
    sock.close()


def test_names():
    for kind, name in (
            ("kpp", "dh"), ("kpp", "nist-p256"), ("kpp", "ecdh-curve25519"),
            ("kpp", "ecdh-nist-p256-generic"), ("kpp", "ecdsa-nist-p256"),
            ("akcipher", "rsa"), ("akcipher", "ecdsa-curve25519"),
            ("akcipher", "hpke-nist-p224"), ("akcipher", "ecdsa-"),
            ("kpp", "ed25519"), ("akcipher", "ecdsa-ed25519"),
            ("akcipher", "hpke-ed25519"), ("akcipher", "curve25519"),
            ("kpp", "ml-kem-768"), ("kpp", "ecdh-mlkem768-p256"), ("akcipher", "ml-kem-768")):
        fails(f"binding {kind} {name}", "ENOENT", bound, kind, name)


def test_keys():
    parent = bound("kpp", "ecdh-nist-p256")
    fails("accept before a key", "ENOKEY", parent.accept)
    for what, key in (("a short key", b"\1" * 31), ("a long one", b"\1" * 33),
                      ("zero", bytes(32)), ("a key over n", b"\xff" * 32)):
        set_key(parent, b"")
        fails(what, "EINVAL", set_key, parent, key)
    fails("a refused key leaves none", "ENOKEY", parent.accept)
    set_key(parent, b"")
    child = parent.accept()[0]
    fails("rekeying under a child", "EBUSY", set_key, parent, b"")
    first = call(child, PUBLIC_KEY)
    child.close()
    set_key(parent, b"")
    equal("rekeying after it", True,
          call(parent.accept()[0], PUBLIC_KEY) != first)

    parent = bound("akcipher", "ecdsa-nist-p256")
    fails("a key on another curve", "EINVAL",
          set_key, parent, read("nist-p384.sec1"))
    fails("no key at all", "EBADMSG", set_key, parent, b"")
    sock = opened("akcipher", "ecdsa-nist-p256",
                  container(DER, "", read("key.der"), USE_DERIVE))
    fails("signing with a key for another use", "EPERM",
          call, sock, SIGN, bytes(32))
    sock = opened("akcipher", "ecdsa-nist-p256", read("public.der"))
    fails("signing with a public key", "EPERM", call, sock, SIGN, bytes(32))
    fails("reading back a public payload", "EPERM", call, sock, PUBLIC_KEY)
    sock = opened("akcipher", "hpke-nist-p256", read("key.der"))
    equal("a plain key file takes its use from the name", b"text",
          call(sock, DECRYPT, call(sock, ENCRYPT, b"text")))


def test_order():
    sock = opened("kpp", "ecdh-nist-p256", raw_private("nist-p256", 32))
    peer, secret = read("nist-p256.peer")[-64:], read("nist-p256.secret")
    fails("a read before any request", "EINVAL", sock.recv, 64)
    fails("a write with no operation", "EINVAL", sock.send, peer)
    for op in SIGN, DECRYPT, SEAL, OPEN, 8, 1 << 30:
        fails(f"operation {op} on kpp", "EOPNOTSUPP", call, sock, op)
    fails("input to operation 4", "EMSGSIZE", call, sock, PUBLIC_KEY, b"x")
    fails("a megabyte", "EMSGSIZE", call, sock, SHARED_SECRET, bytes(1 << 20))
    fails("a short peer", "EINVAL", call, sock, SHARED_SECRET, peer[1:])
    fails("a peer off the curve", "EINVAL",
          call, sock, SHARED_SECRET, peer[::-1])
    fails("an IV", "EINVAL", sock.sendmsg_afalg, op=PUBLIC_KEY, iv=bytes(16))

    sock.sendmsg_afalg([peer[:9]], op=SHARED_SECRET, flags=socket.MSG_MORE)
    fails("a read in mid-request", "EINVAL", sock.recv, 64)
    sock.send(peer[9:])
    fails("a short read", "EOVERFLOW", sock.recv, 31)
    fails("a write over a result", "EBUSY", call, sock, PUBLIC_KEY)
    equal("the result is still whole, and then there is no more",
          (secret, secret, b"", b""),
          (sock.recv(64, socket.MSG_PEEK), sock.recv(64), sock.recv(64),
           os.read(sock.fileno(), 64)))

    sock.sendmsg_afalg([peer], op=SHARED_SECRET, flags=socket.MSG_MORE)
    fails("another operation in mid-request", "EINVAL", call, sock, PUBLIC_KEY)
    fails("that request is gone", "EINVAL", sock.send, b"")
    sock.sendmsg_afalg([peer], op=SHARED_SECRET, flags=socket.MSG_MORE)
    fails("too much, in pieces", "EMSGSIZE", sock.send, peer * 2)
    sock.settimeout(60)
    equal("the socket still works, with a timeout and SPKI too", secret,
          call(sock, SHARED_SECRET, read("nist-p256.peer")))

    sock.sendmsg_afalg([peer], op=SHARED_SECRET, flags=socket.MSG_MORE)
    sock.close()
    opened("kpp", "curve25519", b"").sendmsg_afalg(op=PUBLIC_KEY)
    fails("a peer of small order", "EINVAL",
          call, opened("kpp", "curve25519", b""), SHARED_SECRET, bytes(32))


def test_verdicts():
    sock = opened("akcipher", "ecdsa-nist-p256", read("key.der"))
    signature, digest = read("nist-p256.sig"), read("digest")
    verify(sock, signature, digest)
    fails("a wrong digest", "EKEYREJECTED", verify, sock, signature, bytes(32))
    fails("a read repeats the verdict", "EKEYREJECTED", sock.recv, 1)
    fails("BER", "EBADMSG", verify, sock, b"\x30\x81" + signature[1:], digest)
    fails("a byte after the DER", "EBADMSG",
          verify, sock, signature + b"\0", digest)
    fails("no digest", "EINVAL", verify, sock, signature, b"")
    fails("no length", "EINVAL", call, sock, VERIFY, b"\0")
    fails("a length past the end", "EINVAL",
          call, sock, VERIFY, b"\xff\xff" + signature + digest)
    fails("signing 19 bytes", "EINVAL", call, sock, SIGN, bytes(19))
    fails("signing 65 bytes", "EMSGSIZE", call, sock, SIGN, bytes(65))


def test_threads():
    parent = bound("kpp", "curve25519")
    set_key(parent, raw_private("curve25519", 32))
    peer, results = read("curve25519.peer"), []

    def work():
        for _ in range(10):
            with parent.accept()[0] as sock:
                results.append(call(sock, SHARED_SECRET, peer))

    threads = [threading.Thread(target=work) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    equal("children of one socket work at once",
          [read("curve25519.secret")] * 40, results)


def as_nobody(kind, name):
    """The errno with which a user without capabilities binds."""
    if not os.fork():
        os.setuid(65534)
        os._exit(error_of(bound, kind, name))
    return os.waitstatus_to_exitcode(os.wait()[1])


def test_privilege():
    equal("an unprivileged user is refused", [errno.EPERM] * 2,
          [as_nobody("kpp", "curve25519"),
           as_nobody("akcipher", "ecdsa-nist-p256")])
    write(UNPRIVILEGED, "1")
    equal("unless the parameter allows it", 0, as_nobody("kpp", "curve25519"))
    write(UNPRIVILEGED, "0")
    if not os.path.exists(RESTRICT):
        print("ok - af_alg_restrict # SKIP this kernel has none")
        return
    level = read(RESTRICT).decode()
    early = socket.socket(socket.AF_ALG, socket.SOCK_SEQPACKET)
    write(RESTRICT, "2")
    fails("af_alg_restrict=2 stops a socket made before it", "ENOENT",
          early.bind, ("kpp", "curve25519"))
    write(RESTRICT, "0")
    equal("af_alg_restrict=0 does not open ours", errno.EPERM,
          as_nobody("kpp", "curve25519"))
    write(RESTRICT, level)


def main():
    fails("binding does not load the module", "ENOENT",
          bound, "kpp", "curve25519")
    equal("ecc_neon_afalg loads", 0, os.system("modprobe ecc_neon_afalg"))
    for curve in sorted(os.listdir("/sys/module/ecc_neon/curves")):
        if curve.startswith(("ed25519", "rsa", "ml")) or not (THOROUGH or curve in QUICK):
            continue
        test_ecdh(curve)
        if curve not in MONTGOMERY:
            test_ecdsa(curve)
        if curve in HPKE:
            test_hpke(curve)
    for curve in POST_QUANTUM:
        test_hpke(curve)
    test_requests()
    test_ed25519()
    test_names()
    test_keys()
    test_order()
    test_verdicts()
    test_threads()
    test_privilege()

    examples = {}
    exec(read("manual.py"), examples)
    equal("the examples of docs/sockets.md run", 32, len(examples["secret"]))


if __name__ == "__main__":
    sys.exit(main())
