# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

. ./guest.sh
. ./system.sh
export VARIANT=systemd
cd "$IN" || exit

# What the packages' own scripts would have done.
configure() {
	mkdir -p /var/log /var/tmp /etc/ssh/sshd_config.d /etc/systemd/system/multi-user.target.wants
	echo sshd:x:100:65534::/run/sshd:/bin/false >>/etc/passwd
	echo 0123456789abcdef0123456789abcdef >/etc/machine-id
	mount -t tmpfs run /run
	find /usr/lib/systemd/system -path '*.wants/*' ! -name systemd-journald.service -exec rm {} +
	ln -s /usr/lib/systemd/system/ssh.service /etc/systemd/system/multi-user.target.wants
	# PAM is not set up here, and root's home is /tmp.
	sed 's/^UsePAM .*/StrictModes no\nAuthorizedKeysFile \/etc\/ssh\/client.pub/' \
		/usr/share/openssh/sshd_config >/etc/ssh/sshd_config
	echo 'ListenAddress 127.0.0.1' >>/etc/ssh/sshd_config
	mark_installed
}

step() { check "the manual's step '$1'" system dash -e "$IN/$1.sh"; }

# With UserKnownHostsFile as an option, ssh does not update it by default.
log_in() {
	ssh -v -F none -i /etc/ssh/client -o BatchMode=yes -o UserKnownHostsFile=/etc/ssh/known \
		-o UpdateHostKeys=yes 127.0.0.1 sleep 1 2>&1
}
# proves FILE: a login, in which the host shows that key.  sshd is away while it reloads.
proves() {
	await sh -c 'netstat -ltn | grep :22' && log_in >login.log &&
		grep -F "Server host key: ssh-ed25519 $(ssh-keygen -lf "$1" | cut -d ' ' -f 2)" \
			login.log && return
	tail login.log
	gateway_log | tail -n 30
	return 1
}
agent_pid() { system systemctl show --value -p MainPID ecc-neon-agent@host.service; }

first_boot() {
	ssh-keygen -q -t ed25519 -N '' -f /etc/ssh/ssh_host_ed25519_key
	ssh-keygen -q -t ed25519 -N '' -f /etc/ssh/client
	sed 's/^/127.0.0.1 /' /etc/ssh/ssh_host_ed25519_key.pub >/etc/ssh/known
	load_module
	boot_systemd
	check "sshd starts with its key in a file" proves /etc/ssh/ssh_host_ed25519_key.pub

	step adopt
	check_says "systemd's socket has mode 0600" '^600$' system stat -c %a /run/ecc-neon-agent/host
	mark_counters
	check "the client sees no change" proves /etc/ssh/ssh_host_ed25519_key.pub
	check_says "and the kernel has signed" '^ed25519=' served
	check_says "the agent has no capability" '^CapEff:.0+$' \
		system cat "/proc/$(agent_pid)/status"

	system systemctl kill -s KILL ecc-neon-agent@host.service
	check "the next login starts an agent that was killed" proves /etc/ssh/host.pub

	system systemctl start ecc-neon-agent@later.socket
	check_fails "an agent whose key is missing lists none" 'no identities' \
		system env SSH_AUTH_SOCK=/run/ecc-neon-agent/later ssh-add -l
	ecc-neon genkey later --quiet 2>/dev/null
	check_says "until the key is there" ' later ' \
		system env SSH_AUTH_SOCK=/run/ecc-neon-agent/later ssh-add -l

	rm /etc/ssh/ssh_host_ed25519_key
	save_disk
}

second_boot() {
	local pid
	restore_disk
	boot_systemd
	check "after a reboot sshd has the same key, with no file" \
		proves /etc/ssh/ssh_host_ed25519_key.pub
	pid=$(agent_pid)

	step announce
	check "the first key still serves" proves /etc/ssh/ssh_host_ed25519_key.pub
	cp /etc/ssh/host.next.pub next.pub
	check "and the client learns the next" grep -F "$(cut -d ' ' -f 2 next.pub)" /etc/ssh/known
	step switch
	check "which serves after the switch" proves next.pub
	step retire
	check "and once the first is retired" proves next.pub
	check_says "the agent was not restarted" "^$pid\$" agent_pid
}

configure
if [ "$BOOT" = 1 ]; then
	first_boot
else
	second_boot
fi
kill -KILL "$SYSTEMD"
forget_keys
