# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

.PHONY: test-hard

test-hard: | /usr/bin/python3
	@"$(HARNESS)" target $@

help::
	@echo 'make test-hard        the checks of docs/security.md, in their long form'
