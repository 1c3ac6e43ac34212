// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <errno.h>
#include <fcntl.h>
#include <openssl/pem.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "tools/lib/base/buffer.h"
#include "tools/lib/base/output.h"
#include "tools/lib/base/path.h"

#ifndef RENAME_NOREPLACE
#define RENAME_NOREPLACE	1
#endif

#define LOCKED_DRAFT	OUTPUT_DRAFT "draft"

static bool is_stdout(const char *path)
{
	return !path || !strcmp(path, "-") || !strcmp(path, "/dev/stdout");
}

bool output_is_stream(const char *path)
{
	struct stat st;

	return is_stdout(path) ||
	       (!stat(path, &st) && (S_ISFIFO(st.st_mode) || S_ISCHR(st.st_mode)));
}

static const char *remedy(int err)
{
	switch (err) {
	case ENOENT:
	case ENOTDIR:
		return "Create its directory first.";
	case ENOSPC:
	case EDQUOT:
	case EFBIG:
		return "Make room, or write elsewhere.";
	case EACCES:
	case EPERM:
		return "Choose a place where this user may write.";
	case EROFS:
		return "Mount the file system for writing, or write elsewhere.";
	case EBUSY:
		return "Something is mounted on it; unmount that, or write elsewhere.";
	case EIO:
		return "The storage is failing; see dmesg.";
	default:
		return "Mend that, or write elsewhere.";
	}
}

static int cannot_write(const char *path)
{
	if (errno == EEXIST)
		return fail("%s exists\nChoose another file, or add --force to replace it.", path);
	return fail("cannot write %s: %s\n%s", path, strerror(errno), remedy(errno));
}

int output_check(const char *path, unsigned int flags)
{
	char folder[PATH_MAX];
	struct stat st;

	if (is_stdout(path) && (flags & OUTPUT_BINARY) && isatty(STDOUT_FILENO))
		return fail("the output is binary, and would garble the terminal\n"
			    "Redirect it, or add --out FILE.");
	if (output_is_stream(path))
		return 0;
	if (lstat(path, &st))
		return faccessat(AT_FDCWD, path_folder(folder, path), W_OK, AT_EACCESS) &&
		       errno != EPERM ? cannot_write(path) : 0;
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
	int fd, err = 0;

	if (is_stdout(path))
		return write_all(STDOUT_FILENO, data, len) ? cannot_write("standard output") : 0;
	fd = open(path, O_WRONLY | O_CLOEXEC);
	if (fd < 0 || write_all(fd, data, len))
		err = cannot_write(path);
	if (fd >= 0)
		close(fd);
	return err;
}

/* Through a symbolic link, it is the target that is replaced. */
static int resolve(char target[PATH_MAX], const char *path)
{
	return realpath(path, target) ? 0 : path_format(target, "%s", path);
}

static int open_folder(const char *path)
{
	char folder[PATH_MAX];

	return open(path_folder(folder, path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

/* Gateways lose power: make a change of names last.  A drop box cannot be opened for that. */
static int sync_folder(const char *path)
{
	int fd = open_folder(path), err = 0;

	if (fd < 0)
		return 0;
	if (fsync(fd) && errno != EINVAL)
		err = cannot_write(path);
	close(fd);
	return err;
}

static int name_draft(char draft[PATH_MAX], const char *target, unsigned int flags)
{
	char folder[PATH_MAX];
	struct timespec now;

	clock_gettime(CLOCK_REALTIME, &now);
	path_folder(folder, target);
	errno = ENAMETOOLONG;
	return flags & OUTPUT_LOCKED ? path_format(draft, "%s/" LOCKED_DRAFT, folder) :
	       path_format(draft, "%s/" OUTPUT_DRAFT "%lx-%lx", folder, syscall(SYS_gettid),
			   now.tv_nsec);
}

/* mkstemp() would not heed the umask, which a thread cannot read without changing it. */
static int create_for(const char *target, unsigned int flags, const char *path, int how)
{
	struct stat st;
	bool replaces = !stat(target, &st);
	int fd;

	fd = open(path, how | O_WRONLY | O_CLOEXEC, replaces || flags & OUTPUT_SECRET ? 0600 : 0666);
	/* This fails on file systems that have no modes, which is no reason to stop. */
	if (fd >= 0 && replaces && !(flags & OUTPUT_SECRET))
		fchmod(fd, st.st_mode & 0777);
	return fd;
}

static int open_draft(char draft[PATH_MAX], const char *target, unsigned int flags)
{
	return name_draft(draft, target, flags) ?: create_for(target, flags, draft, O_CREAT | O_EXCL);
}

/* FAT has no links, and NFS no flags for renaming. */
static int rename_new(const char *from, const char *to)
{
	if (!syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE))
		return 0;
	if ((errno != EINVAL && errno != ENOSYS) || link(from, to))
		return -1;
	unlink(from);
	return 0;
}

int output_write(const char *path, unsigned int flags, const void *data, size_t len)
{
	char target[PATH_MAX], draft[PATH_MAX];
	int fd, err = 0;

	if (output_check(path, flags))
		return -1;
	if (output_is_stream(path))
		return write_stream(path, data, len);
	if (resolve(target, path))
		return -1;
	fd = open_draft(draft, target, flags);
	if (fd < 0)
		return cannot_write(path);

	if (write_all(fd, data, len) || fsync(fd))
		err = errno;
	if (close(fd) && !err)
		err = errno;
	if (!err && (flags & OUTPUT_FORCE ? rename : rename_new)(draft, target))
		err = errno;
	if (!err)
		return sync_folder(target);
	unlink(draft);
	errno = err;
	return cannot_write(path);
}

/* A file with no name gets one by way of /proc. */
static int open_nameless(const char *target, unsigned int flags)
{
	char folder[PATH_MAX];

	return access("/proc/self/fd", F_OK) ?:
	       create_for(target, flags, path_folder(folder, target), O_TMPFILE);
}

static int link_nameless(int fd, const char *to)
{
	char from[32];

	snprintf(from, sizeof(from), "/proc/self/fd/%d", fd);
	return linkat(AT_FDCWD, from, AT_FDCWD, to, AT_SYMLINK_FOLLOW);
}

int output_begin(struct output *out, const char *path, unsigned int flags)
{
	*out = (struct output){ .path = is_stdout(path) ? "standard output" : path, .flags = flags, .fd = -1 };
	if (output_check(path, flags) || (!output_is_stream(path) && resolve(out->target, path)))
		return -1;
	if (is_stdout(path))
		out->fd = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
	else if (!*out->target)
		out->fd = open(path, O_WRONLY | O_CLOEXEC);
	else
		out->fd = open_nameless(out->target, flags);

	if (out->fd < 0 && *out->target)
		out->fd = open_draft(out->draft, out->target, flags);
	if (out->fd >= 0)
		return 0;
	*out->draft = '\0';
	return cannot_write(out->path);
}

int output_append(struct output *out, const void *data, size_t len)
{
	return write_all(out->fd, data, len) ? cannot_write(out->path) : 0;
}

int output_flush(struct output *out)
{
	return *out->target && fsync(out->fd) ? cannot_write(out->path) : 0;
}

static int put_in_place(struct output *out)
{
	bool force = out->flags & OUTPUT_FORCE;

	if (!*out->draft) {
		if (!link_nameless(out->fd, out->target))
			return 0;
		/* Only renaming can replace a file. */
		if (errno != EEXIST || !force || name_draft(out->draft, out->target, out->flags) ||
		    link_nameless(out->fd, out->draft))
			return -1;
	}
	return (force ? rename : rename_new)(out->draft, out->target);
}

int output_commit(struct output *out)
{
	if (!*out->target)
		return 0;
	if (fsync(out->fd) || put_in_place(out))
		return cannot_write(out->path);
	*out->draft = '\0';
	return sync_folder(out->target);
}

void output_end(struct output *out)
{
	if (out->fd >= 0)
		close(out->fd);
	if (*out->draft)
		unlink(out->draft);
	*out->draft = '\0';
	out->fd = -1;
}

int output_pem(const char *path, unsigned int flags, const char *label, const void *der,
	       size_t len)
{
	/* This kind wipes its memory. */
	BIO *bio = BIO_new(BIO_s_secmem());
	char *text;
	int err;

	if (bio && PEM_write_bio(bio, label, "", der, len) > 0) {
		len = BIO_get_mem_data(bio, &text);
		err = output_write(path, flags, text, len);
	} else {
		err = out_of_memory();
	}
	BIO_free(bio);
	return err;
}

int output_remove(const char *path)
{
	if (unlink(path) && errno != ENOENT)
		return fail("cannot remove %s: %s\n%s", path, strerror(errno), remedy(errno));
	return sync_folder(path);
}

int output_lock(const char *path)
{
	char target[PATH_MAX];
	int fd;

	if (resolve(target, path))
		return -1;
	fd = open_folder(target);
	if (fd < 0)
		return cannot_write(path);
	/* NFS cannot lock a folder, which is no reason to stop. */
	while (flock(fd, LOCK_EX) && errno == EINTR)
		;
	unlinkat(fd, LOCKED_DRAFT, 0);
	/* The new holder acts on what it sees, so that must not be undone by a power cut. */
	fsync(fd);
	return fd;
}

void output_unlock(int lock)
{
	if (lock < 0)
		return;
	/* A child that was forked meanwhile shares the descriptor. */
	flock(lock, LOCK_UN);
	close(lock);
}
