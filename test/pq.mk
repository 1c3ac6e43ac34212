# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# The programs of test/fuzz/pq, which gives Clang and its flags.

$(TOOLS_OUT)/fuzz-pq-stream $(TOOLS_OUT)/fuzz-pq-file: $(TOOLS_OUT)/fuzz-%: test/fuzz/%.c $(TOOLS_LIBRARY)
	$(TOOLS_COMPILE) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(TOOLS_LIBS)
