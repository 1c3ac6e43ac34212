// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* libcrypto's PEM reader wants each line as it was written; people's files are not like that. */
#include <ctype.h>
#include <openssl/asn1.h>
#include <openssl/evp.h>
#include <string.h>

#include "tools/ecc-neon/armour.h"
#include "tools/ecc-neon/message.h"

#define BEGIN	"---BEGIN "
#define END	"---END "

static struct block *add_block(struct blocks *blocks)
{
	blocks->at = grow(blocks->at, blocks->count, sizeof(*blocks->at));
	return &blocks->at[blocks->count++];
}

/* The length of the SEQUENCE that fills @data, but for padding at the end; or 0. */
static size_t der_len(const struct buffer *data)
{
	const uint8_t *p = data->data, *end = p + data->len, *rest;
	int flags, tag, class;
	long len;

	if (data->len < 2 || *p != (V_ASN1_CONSTRUCTED | V_ASN1_SEQUENCE))
		return 0;
	flags = ASN1_get_object(&p, &len, &tag, &class, data->len);
	if (flags & 0x80)
		return 0;
	/* Some PKCS#12 writers use BER's indefinite lengths. */
	if (flags & 1)
		return data->len;
	for (rest = p + len; rest < end; rest++)
		if (*rest && *rest != 0xff && !isspace(*rest))
			return 0;
	return p + len - data->data;
}

static void decode_base64(struct buffer *der, const char *text, const char *end)
{
	struct buffer digits;
	size_t len = 0, whole;
	int decoded;

	buffer_init(&digits, end - text + 3);
	for (; text < end; text++)
		/* Besides white space: padding, the quoting of mail, comments and strings. */
		if (!isspace((unsigned char)*text) && !strchr("=->#\"',", *text))
			digits.data[len++] = *text;
	whole = len * 3 / 4;
	while (len % 4)
		digits.data[len++] = 'A';

	buffer_init(der, len);
	decoded = EVP_DecodeBlock(der->data, digits.data, len);
	der->len = decoded > 0 && (size_t)decoded >= whole ? whole : 0;
	buffer_wipe(&digits);
}

/* Returns the first byte after the headers of RFC 1421, if there are any. */
static const char *read_headers(struct block *block, const char *body, const char *end)
{
	const char *value = memmem(body, end - body, "DEK-Info:", 9);
	size_t len;

	if (!value)
		return body;
	value += 9;
	value += strspn(value, " \t");
	len = strcspn(value, " \t\n");
	if (value + len > end)
		return end;
	snprintf(block->dek_info, sizeof(block->dek_info), "%.*s", (int)len, value);
	return value + len;
}

/* JSON and environment files spell their line ends out. */
static void unescape(char *text)
{
	for (; (text = strchr(text, '\\')); text++) {
		if (text[1] == 'n' || text[1] == 'r')
			text[1] = '\n';
		*text = ' ';
	}
}

static void find_armoured(struct blocks *blocks, char *text)
{
	char *label, *body, *end, *next = strstr(text, BEGIN);
	struct block *block;

	while (next) {
		label = next + strlen(BEGIN);
		body = label + strcspn(label, "-\n");
		next = strstr(body, BEGIN);
		end = memmem(body, next ? (size_t)(next - body) : strlen(body), END, strlen(END));

		block = add_block(blocks);
		snprintf(block->label, sizeof(block->label), "%.*s", (int)(body - label), label);
		if (end)
			decode_base64(&block->der, read_headers(block, body, end), end);
	}
}

int blocks_read(struct blocks *blocks, const char *path)
{
	struct buffer *file = &blocks->file;
	struct buffer copy, der;

	*blocks = (struct blocks){ };
	if (input_read(file, path, MAX_KEY_FILE_LEN, ", which no key file is\nCheck the path."))
		return -1;

	buffer_init(&copy, file->len);
	memcpy(copy.data, file->data, file->len);
	if (der_len(&copy) && !memmem(copy.data, copy.len, BEGIN, strlen(BEGIN))) {
		copy.len = der_len(&copy);
		add_block(blocks)->der = copy;
		return 0;
	}

	text_normalize(&copy);
	unescape((char *)copy.data);
	find_armoured(blocks, (char *)copy.data);
	if (!blocks->count) {
		decode_base64(&der, (char *)copy.data, (char *)copy.data + copy.len);
		der.len = der_len(&der);
		if (der.len)
			add_block(blocks)->der = der;
		else
			buffer_wipe(&der);
	}
	buffer_wipe(&copy);
	return 0;
}

void blocks_wipe(struct blocks *blocks)
{
	while (blocks->count)
		buffer_wipe(&blocks->at[--blocks->count].der);
	free(blocks->at);
	blocks->at = NULL;
	buffer_wipe(&blocks->file);
}
