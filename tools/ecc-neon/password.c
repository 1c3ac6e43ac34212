// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <openssl/evp.h>
#include <string.h>
#include <unistd.h>

#include "tools/ecc-neon/message.h"
#include "tools/ecc-neon/password.h"

#define MAX_PASSWORD_LEN	1000

static int from_terminal(struct buffer *password, const char *what)
{
	int fd = open("/dev/tty", O_RDWR | O_CLOEXEC);
	char prompt[PATH_MAX];

	/* Without a terminal, libcrypto would read standard input. */
	if (fd < 0)
		return fail("%s needs a password, and there is no terminal to ask on\n"
			    "Give it with --password-file FILE or --password-fd N.", what);
	close(fd);

	snprintf(prompt, sizeof(prompt), "Password for %s: ", what);
	buffer_init(password, MAX_PASSWORD_LEN);
	if (EVP_read_pw_string((char *)password->data, MAX_PASSWORD_LEN, prompt, 0))
		return fail("no password was given for %s", what);
	return 0;
}

/* A byte at a time: the writer may keep its end open, and what follows is not ours. */
static int from_descriptor(struct buffer *password, const char *number)
{
	char *end;
	long fd = strtol(number, &end, 10);
	ssize_t got;
	size_t len;

	if (end == number || *end || fd < 0 || fd > INT_MAX)
		return fail("--password-fd takes the number of a descriptor, such as 3");

	buffer_init(password, MAX_PASSWORD_LEN + 1);
	for (len = 0; len <= MAX_PASSWORD_LEN; len++) {
		got = read(fd, password->data + len, 1);
		if (got < 0)
			return fail("cannot read descriptor %ld: %s\nOpen it, as in %ld<FILE.", fd,
				    strerror(errno), fd);
		if (!got || password->data[len] == '\n')
			return 0;
	}
	return fail("the password is longer than %d bytes", MAX_PASSWORD_LEN);
}

static int from_file(struct buffer *password, const char *path)
{
	if (input_read(password, path, 4 * MAX_PASSWORD_LEN, "\nIs it the password's file?"))
		return -1;

	/* Every other byte may be part of the password. */
	if (memchr(password->data, 0, password->len)) {
		text_normalize(password);
	} else if (!strncmp((char *)password->data, "\xef\xbb\xbf", 3)) {
		password->len -= 3;
		memmove(password->data, password->data + 3, password->len + 1);
	}
	return 0;
}

int password_read(struct buffer *password, const struct password_source *source, const char *what)
{
	int err;

	*password = (struct buffer){ };
	if (source->file)
		err = from_file(password, source->file);
	else if (source->fd)
		err = from_descriptor(password, source->fd);
	else
		err = from_terminal(password, what);
	if (err) {
		buffer_wipe(password);
		return -1;
	}
	password->len = strcspn((char *)password->data, "\r\n");
	password->data[password->len] = '\0';
	return 0;
}
