# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

.PHONY: test-ipsec

test-ipsec: | /usr/bin/python3
	@"$(HARNESS)" target $@

help::
	@echo 'make test-ipsec       strongSwan, TLS and OpenVPN through the OpenSSL provider'
