// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <openssl/pem.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "tools/ecc-neon/message.h"
#include "tools/ecc-neon/output.h"

#ifndef RENAME_NOREPLACE
#define RENAME_NOREPLACE	1
#endif

static bool is_stdout(const char *path)
{
	return !path || !strcmp(path, "-") || !strcmp(path, "/dev/stdout");
}

/* A pipe or a device such as /dev/null is written to, not replaced. */
static bool is_stream(const char *path)
{
	struct stat st;

	return !stat(path, &st) && (S_ISFIFO(st.st_mode) || S_ISCHR(st.st_mode));
}

static int cannot_write(const char *path)
{
	if (errno == EEXIST)
		return fail("%s exists\nChoose another file, or add --force to replace it.", path);
	return fail("cannot write %s: %s\n%s", path, strerror(errno),
		    errno == ENOENT ? "Create its directory first." :
		    errno == ENOSPC || errno == EDQUOT ? "Make room, or write elsewhere." :
		    "Choose a place where this user may write.");
}

int output_check(const char *path, unsigned int flags)
{
	struct stat st;

	if (is_stdout(path)) {
		if ((flags & OUTPUT_BINARY) && isatty(STDOUT_FILENO))
			return fail("the output is binary, and would garble the terminal\n"
				    "Redirect it, or add --out FILE.");
		return 0;
	}
	if (is_stream(path) || lstat(path, &st))
		return 0;
	if (!stat(path, &st) && !S_ISREG(st.st_mode))
		return fail("%s is not a regular file\nName a file to write.", path);
	errno = EEXIST;
	return flags & OUTPUT_FORCE ? 0 : cannot_write(path);
}

static int write_all(int fd, const char *data, size_t len)
{
	ssize_t done;

	while (len) {
		done = write(fd, data, len);
		if (done < 0 && errno != EINTR)
			return -1;
		if (done > 0) {
			data += done;
			len -= done;
		}
	}
	return 0;
}

static int write_stream(const char *path, const void *data, size_t len)
{
	int fd = open(path, O_WRONLY | O_CLOEXEC), err = 0;

	if (fd < 0 || write_all(fd, data, len))
		err = cannot_write(path);
	if (fd >= 0)
		close(fd);
	return err;
}

static mode_t mode_for(const char *path, unsigned int flags)
{
	mode_t mask = umask(0);
	struct stat st;

	umask(mask);
	if (flags & OUTPUT_SECRET)
		return 0600;
	return stat(path, &st) ? 0666 & ~mask : st.st_mode & 0777;
}

int draft_write(struct draft *draft, const char *path, unsigned int flags, const void *data,
		size_t len)
{
	char copy[PATH_MAX];
	int fd, err = 0;

	*draft->temporary = '\0';
	draft->force = flags & OUTPUT_FORCE;
	if (output_check(path, flags))
		return -1;
	if (is_stdout(path))
		return write_all(STDOUT_FILENO, data, len) ? cannot_write("standard output") : 0;
	if (is_stream(path))
		return write_stream(path, data, len);

	/* Through a symbolic link, it is the target that is replaced. */
	if (!realpath(path, draft->path))
		snprintf(draft->path, PATH_MAX, "%s", path);
	strcpy(copy, draft->path);
	errno = ENAMETOOLONG;
	if (strlen(path) >= PATH_MAX ||
	    snprintf(draft->temporary, PATH_MAX, "%s/.ecc-neon-XXXXXX", dirname(copy)) >= PATH_MAX)
		fd = -1;
	else
		fd = mkostemp(draft->temporary, O_CLOEXEC);
	if (fd < 0) {
		*draft->temporary = '\0';
		return cannot_write(path);
	}

	/* This fails on file systems that have no modes, which is no reason to stop. */
	fchmod(fd, mode_for(path, flags));
	if (write_all(fd, data, len) || fsync(fd))
		err = cannot_write(path);
	if (close(fd) && !err)
		err = cannot_write(path);
	if (err)
		draft_discard(draft);
	return err;
}

static int rename_new(const char *from, const char *to)
{
	if (!syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE))
		return 0;
	if ((errno != EINVAL && errno != ENOSYS) || link(from, to))
		return -1;
	unlink(from);
	return 0;
}

int draft_commit(struct draft *draft)
{
	int fd;

	if (!*draft->temporary)
		return 0;
	if ((draft->force ? rename : rename_new)(draft->temporary, draft->path)) {
		cannot_write(draft->path);
		draft_discard(draft);
		return -1;
	}

	/* Gateways lose power: make the new name last too. */
	fd = open(dirname(draft->temporary), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (fd >= 0) {
		fsync(fd);
		close(fd);
	}
	*draft->temporary = '\0';
	return 0;
}

void draft_discard(struct draft *draft)
{
	if (*draft->temporary)
		unlink(draft->temporary);
	*draft->temporary = '\0';
}

int output_write(const char *path, unsigned int flags, const void *data, size_t len)
{
	struct draft draft;

	return draft_write(&draft, path, flags, data, len) ? -1 : draft_commit(&draft);
}

int output_pem(const char *path, unsigned int flags, const char *label, const void *der,
	       size_t len)
{
	BIO *bio = BIO_new(BIO_s_mem());
	char *text;
	int err;

	if (bio && PEM_write_bio(bio, label, "", der, len) > 0) {
		len = BIO_get_mem_data(bio, &text);
		err = output_write(path, flags, text, len);
	} else {
		err = fail("out of memory");
	}
	BIO_free(bio);
	return err;
}
