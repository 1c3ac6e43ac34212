# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

. ./guest.sh

# The client has no provider.
fetch() {
	printf 'GET / HTTP/1.0\r\n\r\n' | openssl s_client -connect 127.0.0.1:443 -quiet \
		-CAfile "$IN/root.crt" -verify_return_error -verify_hostname localhost "$@" 2>&1
}

# check_page PROTOCOL SCHEME OPTION
check_page() {
	mark_counters
	check_says "nginx serves $1, signing with $2" "^served with $1" fetch "$3" -sigalgs "$2"
	check_output "the module made that signature" rsa2048=1 served
}

load_module
echo www-data:x:33:33::/var/www:/bin/false >>/etc/passwd
echo www-data:x:33: >>/etc/group
mkdir -p /etc/nginx /var/lib/nginx /var/log/nginx
cp "$IN/server.key" .
cp "$IN/server.crt" /etc/nginx/www.crt
check "the manual's commands load the key" sh -e "$IN/load.sh"
rm server.key "$IN/server.key"

cat /etc/ssl/openssl.cnf /usr/share/ecc-neon/handles.cnf >handles.cnf
cat >nginx.conf <<END
user www-data;
daemon off;
pid $PWD/nginx.pid;
error_log $PWD/nginx.log info;
events { }
http { server {
	listen 127.0.0.1:443 ssl;
	$(cat "$IN/tls.conf")
	return 200 "served with \$ssl_protocol\n";
} }
END
# As a service, it has none of root's keyrings.
OPENSSL_CONF=$PWD/handles.cnf keyctl session - /usr/sbin/nginx -c "$PWD/nginx.conf" &
check "nginx starts" await grep 'start worker process' nginx.log

check_page TLSv1.3 rsa_pss_rsae_sha256 -tls1_3
check_page TLSv1.2 rsa_pss_rsae_sha384 -tls1_2
check_page TLSv1.2 rsa_pkcs1_sha256 -tls1_2
check_fails "it offers no RSA key exchange" 'handshake failure' fetch -tls1_2 -cipher kRSA

ecc-neon remove -q www
check_fails "without the key there is no handshake" 'internal error' fetch
check "and nginx logs why" await grep "key 'www': the key is missing" nginx.log

kill "$(cat nginx.pid)"
wait
forget_keys
keyctl clear @u
