// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <openssl/asn1.h>
#include <openssl/crypto.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/ecc-neon/input.h"
#include "tools/ecc-neon/message.h"

void buffer_init(struct buffer *buffer, size_t len)
{
	buffer->len = len;
	buffer->size = len + 1;
	buffer->data = allocate(buffer->size);
}

void buffer_wipe(struct buffer *buffer)
{
	if (buffer->data)
		OPENSSL_cleanse(buffer->data, buffer->size);
	free(buffer->data);
	*buffer = (struct buffer){ };
}

const char *input_name(const char *path)
{
	return strcmp(path, "-") ? path : "standard input";
}

int input_open(const char *path)
{
	int fd = strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
	struct stat st;

	if (fd < 0)
		return fail("cannot read %s: %s\n%s", input_name(path), strerror(errno),
			    errno == EACCES ? "Run this as a user who may read it." :
					      "Check the path.");
	if (!fstat(fd, &st) && S_ISDIR(st.st_mode)) {
		close(fd);
		return fail("%s is a directory\nName a file.", input_name(path));
	}
	return fd;
}

int input_read(struct buffer *out, const char *path, size_t limit, const char *too_long)
{
	int fd = input_open(path), err = 0;
	size_t len = 0;
	struct stat st;
	ssize_t got;

	if (fd < 0)
		return -1;

	buffer_init(out, limit + 1);
	if (!fstat(fd, &st) && S_ISREG(st.st_mode) && st.st_size > (off_t)limit)
		len = limit + 1;
	while (!err && len <= limit && (got = read(fd, out->data + len, limit + 1 - len))) {
		if (got > 0)
			len += got;
		else if (errno != EINTR)
			err = fail("cannot read %s: %s", input_name(path), strerror(errno));
	}
	close(fd);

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

/* 0 for text that is not UTF-16; otherwise 1 + the place of each unit's low byte. */
static int utf16_order(const struct buffer *text)
{
	const uint8_t *p = text->data;

	if (text->len < 2)
		return 0;
	if ((p[0] == 0xff && p[1] == 0xfe) || (p[0] && !p[1]))
		return 1;
	if ((p[0] == 0xfe && p[1] == 0xff) || (!p[0] && p[1]))
		return 2;
	return 0;
}

static void from_utf16(struct buffer *text, int low)
{
	unsigned long unit, lead = 0;
	struct buffer out;
	size_t i, len = 0;
	int n;

	buffer_init(&out, 2 * text->len);
	for (i = 0; i + 1 < text->len; i += 2) {
		unit = text->data[i + low] | text->data[i + !low] << 8;
		if ((unit & 0xfc00) == 0xd800) {
			lead = unit;
			continue;
		}
		if ((unit & 0xfc00) == 0xdc00 && lead)
			unit = 0x10000 + ((lead & 0x3ff) << 10) + (unit & 0x3ff);
		lead = 0;
		n = UTF8_putc(out.data + len, 4, unit);
		len += n > 0 ? n : 0;
	}
	out.len = len;
	buffer_wipe(text);
	*text = out;
}

void text_normalize(struct buffer *text)
{
	int order = utf16_order(text);
	const char *in, *end;
	char *out;

	if (order)
		from_utf16(text, order - 1);

	out = (char *)text->data;
	for (in = out, end = in + text->len; in < end; in++) {
		if (!strncmp(in, "\xef\xbb\xbf", 3) || !strncmp(in, "\xe2\x80\x8b", 3)) {
			in += 2;
		} else if (!strncmp(in, "\xc2\xa0", 2)) {
			*out++ = ' ';
			in++;
		} else if (*in == '\r') {
			if (in[1] != '\n')
				*out++ = '\n';
		} else if (*in && *in != '\x1a') {
			*out++ = *in;
		}
	}
	*out = '\0';
	text->len = out - (char *)text->data;
}

char *text_trim(char *text)
{
	char *end = text + strlen(text);

	while (end > text && isspace((unsigned char)end[-1]))
		*--end = '\0';
	return text + strspn(text, " \t\n\v\f");
}

size_t hex_decode(uint8_t *out, size_t size, const char *text)
{
	static const char separators[] = " \t\n:";
	int high, low;
	size_t len = 0;

	text += strspn(text, separators);
	if (!strncasecmp(text, "0x", 2))
		text += 2;
	for (; *text; text += 2, text += strspn(text, separators)) {
		high = OPENSSL_hexchar2int(text[0]);
		low = OPENSSL_hexchar2int(text[1]);
		if (high < 0 || low < 0 || len == size)
			return 0;
		out[len++] = high << 4 | low;
	}
	return len;
}

char *hex_encode(char *out, const uint8_t *data, size_t len)
{
	size_t i;

	*out = '\0';
	for (i = 0; i < len; i++)
		sprintf(out + 2 * i, "%02x", data[i]);
	return out;
}
