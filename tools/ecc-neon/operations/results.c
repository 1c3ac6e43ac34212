// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <signal.h>
#include <unistd.h>

#include "tools/ecc-neon/operations/results.h"
#include "tools/lib/base/path.h"
#include "tools/lib/identity/guard.h"

static struct output long_output;

static unsigned int secret_flags(const struct options *options)
{
	return force_flag(options) | OUTPUT_BINARY | OUTPUT_SECRET;
}

static const char *as_path(const char *path)
{
	return path && strcmp(path, "-") ? path : "/dev/stdout";
}

int check_results(const struct options *options, unsigned int flags)
{
	if (!options->secret)
		return output_check(options->out, flags);
	if (path_same(as_path(options->out), as_path(options->secret)))
		return usage_error("the secret and the output would go to the same place: give each its own file");
	if (options->place.force && guard_output(options->secret))
		return -1;
	return output_check(options->out, flags) ?: output_check(options->secret, secret_flags(options));
}

int write_results(const struct options *options, unsigned int flags, const uint8_t *data, size_t len,
		  size_t secret_len)
{
	struct output out = { .fd = -1 }, secret;
	int err;

	if (!options->secret)
		return output_write(options->out, flags, data, len);
	err = output_begin(&secret, options->secret, secret_flags(options)) ?:
	      output_begin(&out, options->out, flags) ?:
	      output_append(&secret, data + len, secret_len) ?: output_flush(&secret) ?:
	      output_append(&out, data, len) ?: output_flush(&out) ?:
	      output_commit(&secret) ?: output_commit(&out);
	output_end(&out);
	output_end(&secret);
	return err;
}

static void drop_draft(int number)
{
	if (*long_output.draft)
		unlink(long_output.draft);
	signal(number, SIG_DFL);
	raise(number);
}

int begin_long_output(struct output **out, const struct options *options, unsigned int flags)
{
	static const int fatal[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGXCPU };

	for (size_t i = 0; i < ARRAY_SIZE(fatal); i++)
		if (signal(fatal[i], drop_draft) == SIG_IGN)
			signal(fatal[i], SIG_IGN);
	/* Then a limit on a file's size is an error with a message, as a full disk is. */
	signal(SIGXFSZ, SIG_IGN);
	*out = &long_output;
	return output_begin(*out, options->out, flags);
}
