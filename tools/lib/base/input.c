// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/lib/base/input.h"

const char *input_name(const char *path)
{
	return strcmp(path, "-") ? path : "standard input";
}

int input_open(const char *path)
{
	int fd = strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC) :
				     fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
	struct stat st;

	if (fd < 0)
		return fail("cannot read %s: %s\n%s", input_name(path), strerror(errno),
			    errno == EACCES ? "Run this as a user who may read it." :
			    errno == ENOENT || errno == ENOTDIR ? "Check the path." :
			    "Mend that, and try again.");
	if (!fstat(fd, &st) && S_ISDIR(st.st_mode)) {
		close(fd);
		return fail("%s is a directory\nName a file.", input_name(path));
	}
	return fd;
}

ssize_t input_fill(int fd, const char *path, void *out, size_t len)
{
	size_t done = 0;
	ssize_t got;

	while (done < len && (got = read(fd, (char *)out + done, len - done))) {
		if (got > 0)
			done += got;
		else if (errno != EINTR)
			return fail("cannot read %s: %s", input_name(path), strerror(errno));
	}
	return done;
}

int input_read(struct buffer *out, const char *path, size_t limit, const char *too_long)
{
	int fd = input_open(path), err = 0;
	size_t len = 0;
	struct stat st;
	ssize_t got;

	*out = (struct buffer){ };
	if (fd < 0)
		return -1;
	if (buffer_init(out, limit + 1)) {
		close(fd);
		return -1;
	}

	if (!fstat(fd, &st) && S_ISREG(st.st_mode) && st.st_size > (off_t)limit)
		len = limit + 1;
	got = len ? 0 : input_fill(fd, path, out->data, limit + 1);
	close(fd);
	if (got < 0) {
		buffer_wipe(out);
		return -1;
	}
	len += got;

	if (len > limit && limit == MAX_KEY_FILE_LEN)
		err = fail("%s is larger than 1 MiB%s", input_name(path), too_long);
	else if (len > limit)
		err = fail("%s is larger than %zu bytes%s", input_name(path), limit, too_long);

	/* The rest was never touched, and wiping it would only fault it in. */
	out->len = len;
	out->size = len + 1;
	if (err)
		buffer_wipe(out);
	return err;
}

bool is_regular(const char *path)
{
	struct stat st;

	return !stat(path, &st) && S_ISREG(st.st_mode);
}
