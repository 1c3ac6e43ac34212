# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

.PHONY: prove

prove: | /usr/bin/python3
	@"$(HARNESS)" prove

help::
	@echo 'make prove            prove all generated assembly, as kbuild has assembled it'
