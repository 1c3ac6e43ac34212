/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Where an operation's results go: --out, and a secret's file beside it. */
#ifndef ECN_CLI_RESULTS_H
#define ECN_CLI_RESULTS_H

#include "tools/ecc-neon/cli/options.h"
#include "tools/lib/base/output.h"

/* Refuse now what write_results() would.  @flags are for --out. */
int check_results(const struct options *options, unsigned int flags);

/* @data has @len bytes for --out, and then @secret_len for the secret's file, if there is one. */
int write_results(const struct options *options, unsigned int flags, const uint8_t *data, size_t len,
		  size_t secret_len);

/* output_begin(), for long work: a signal that ends the command also removes a draft that has a name. */
int begin_long_output(struct output **out, const struct options *options, unsigned int flags);

#endif
