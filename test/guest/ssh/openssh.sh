# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash disable=SC2154
#
# OpenSSH's programs, with no private key in any file.

echo sshd:x:100:65534::/run/sshd:/bin/false >>/etc/passwd
mkdir -p /run/sshd
cat >sshd_config <<END
ListenAddress 127.0.0.1
HostKeyAgent /tmp/sockets/host
HostKey $IN/host
AuthorizedKeysFile $IN/authorized_keys
TrustedUserCAKeys $IN/authority.pub
StrictModes no
PasswordAuthentication no
END
cat >/etc/ssh/ssh_config <<END
Host backend
HostName 127.0.0.1
BatchMode yes
KexAlgorithms curve25519-sha256
END
sed 's/^/127.0.0.1 /' host.pub >/etc/ssh/ssh_known_hosts

serve /tmp/sockets/host ecc-neon agent host
host_agent=$agent
/usr/sbin/sshd -D -e -f "$IN/sshd_config" >sshd.log 2>&1 &
sshd=$!
check "sshd starts with its host key in the agent" await grep listening sshd.log

serve "$SSH_AUTH_SOCK" ecc-neon agent p256 p384 p521 ed
check_output "ssh-add lists the named keys, and no other" "$(cat p256.pub p384.pub p521.pub ed.pub)" \
	ssh-add -L

# counted COMMAND...: what the kernel computes for it.
counted() { mark_counters && "$@" >&2 && served; }
# log_in NAME OPTION...
log_in() {
	local name="$1"
	shift
	ssh -o IdentitiesOnly=yes -i "$name.pub" "$@" backend true
}
verifies() {
	sed 's/^/gateway /' "$1.pub" >signers
	ssh-keygen -Y verify -n file -f signers -I gateway -s "$2" <report
}

cat p256.pub p384.pub p521.pub ed.pub >authorized_keys
check_output "ssh logs in, and the kernel signs for both ends" nist-p256=2 counted log_in p256
for name in p384 p521; do
	check_output "and with $name" "nist-p256=1 nist-$name=1" counted log_in $name
done
check_output "and with Ed25519" "ed25519=1 nist-p256=1" counted log_in ed
for name in p256 p384 p521 ed; do
	ssh-keygen -Y sign -n file -f $name.pub <report >$name.sig 2>/dev/null
	check_says "ssh-keygen -Y signs with $name" '^Good "file" signature' verifies $name $name.sig
done
check "Ed25519's signature is the one that OpenSSH made from the file" cmp ed.sig ed.openssh
# Half of these numbers have a byte less than the field, and some a sign bit.
# shellcheck disable=SC2046 # each word is a file
check_output "OpenSSH verifies 32 signatures" "nist-p256=16 nist-p521=16" \
	counted ssh-add -T $(yes p256.pub p521.pub | head -n 16)

: >authorized_keys
check_fails "a key that is not authorized does not log in" 'Permission denied' log_in p384
check "with a certificate it does" log_in p384 -o CertificateFile=certificate
check_fails "an Ed25519 key does not either" 'Permission denied' log_in ed
check "but with its certificate" log_in ed -o CertificateFile=ed-certificate
cp p256.pub subject.pub
check_output "the agent's Ed25519 key signs a certificate" ed25519=1 \
	counted ssh-keygen -U -s ed.pub -I subject subject.pub
check_says "which OpenSSH accepts" 'Signing CA: ED25519' ssh-keygen -L -f subject-cert.pub

rekeys() { ssh -o RekeyLimit=16K backend head -c 100000 /dev/zero >/dev/null; }
cp p256.pub authorized_keys
check_says "sshd signs again at a rekey" '^nist-p256=([3-9]|[1-9][0-9])$' counted rekeys

check_fails "adding a key is refused" 'agent refused' ssh-add authority
check_fails "and so is removing one" 'agent refused' ssh-add -d p256.pub
check_fails "or all" 'Failed to remove' ssh-add -D
check_output "the keys are as before" "p256 p384 p521 ed" listed
logged "the log says what to do instead" "'ecc-neon load' and 'ecc-neon remove'"
stop "$agent"

# The agent that the example leaves must not hold the check's pipe.
follow_manual() {
	sh -e make-key.sh && cp id.pub authorized_keys &&
		echo 'kill $!' | cat use-key.sh - | sh -e >example.log 2>&1
	cat example.log
}
check_says "the manual's example logs in" '^Linux$' follow_manual
check_says "and signs" '^Good "file" signature' verifies id report.sig

stop "$host_agent"
check_fails "without its agent, sshd proves nothing" 'Connection (closed|reset)' ssh backend true
stop "$sshd"
