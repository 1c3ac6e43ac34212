# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

.PHONY: bench
bench: | /usr/bin/python3
	@PYTHONPATH="$(CURDIR):$(CURDIR)/test" python3 -m bench.main $(BENCH_ARCH) $(if $(BENCH_DOCS),--docs)

help::
	@echo 'make bench            compare with OpenSSL [BENCH_ARCH=arm|arm64|x86_64] [BENCH_DOCS=1]'
