# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash disable=SC2154
#
# RSA at both ends, with the files and functions of openssh.sh.

serve /tmp/sockets/host ecc-neon agent rsa
host_agent=$agent
sed -i "s|^HostKey .*|HostKey $IN/rsa|" sshd_config
sed 's/^/127.0.0.1 /' rsa.pub >/etc/ssh/ssh_known_hosts
echo 'PubkeyAcceptedAlgorithms +ssh-rsa' >>sshd_config
/usr/sbin/sshd -D -e -f "$IN/sshd_config" >rsa-sshd.log 2>&1 &
sshd=$!
check "sshd starts with an RSA host key in the agent" await grep listening rsa-sshd.log

serve "$SSH_AUTH_SOCK" ecc-neon agent rsa rsa4096
cat rsa.pub rsa4096.pub >authorized_keys
check_output "ssh-add lists RSA keys" "$(cat authorized_keys)" ssh-add -L

uses() { ecc-neon list --json | sed -n "/\"name\": \"$1\"/,/\"uses\"/ s/.*\"uses\": \([0-9]*\).*/\1/p"; }
# signatures NAME OPTION...: how many that key makes for a login.
signatures() {
	local before
	before=$(uses "$1")
	log_in "$@" && echo $(($(uses "$1") - before))
}
for algorithm in rsa-sha2-256 rsa-sha2-512; do
	check_output "ssh logs in with $algorithm, and the kernel signs for both ends" 2 \
		signatures rsa -o PubkeyAcceptedAlgorithms=$algorithm -o HostKeyAlgorithms=$algorithm
done
check_fails "but not with SHA-1, which sshd would take" 'agent refused' \
	log_in rsa -o PubkeyAcceptedAlgorithms=ssh-rsa
logged "the log says why" 'refused to sign with SHA-1'
check_output "only the two flags of SHA-2 get a signature" "14 14 5 5 end" probe ask rsa-hashes
: >authorized_keys
check_output "an RSA-4096 key logs in with its certificate" 1 \
	signatures rsa4096 -o CertificateFile=rsa-certificate
check_output "ssh-keygen -Y gets the signature that OpenSSH made from the file" "$(cat rsa.openssh)" \
	sh -c 'ssh-keygen -q -Y sign -n file -f rsa.pub <report'

stop "$agent"
stop "$host_agent"
stop "$sshd"
