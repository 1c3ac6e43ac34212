# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

.PHONY: test-packages

test-packages: | /usr/bin/python3
	@"$(HARNESS)" target $@

help::
	@echo 'make test-packages    install and run each of the ways of docs/install.md'
