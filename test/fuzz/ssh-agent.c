// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * The agent's side of a connection, on any bytes that come in pieces of any size.
 * Each whole request must get one well-formed reply, of a type that answers it.
 * This file stands in for the keyring.
 */
#include <assert.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tools/ecc-neon/agent/client.h"
#include "tools/lib/keyfile/ssh_key.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len);

int served_list(struct key_refs *keys, const struct served *served)
{
	struct key_ref *ref;

	*keys = (struct key_refs){ };
	ref = APPEND(keys);
	strcpy(ref->name, "key");
	ref->key = (struct ecn_key){ .type = ecn_type_find("nist-p521"), .point = { 4 } };
	return 0;
}

/* The point serves as the signature, so that the fuzzer chooses r and s. */
int served_sign(const struct served *served, const struct ecn_key *wanted, int hash,
		uint8_t pair[ECN_MAX_RSA_LEN], const uint8_t *data, size_t len)
{
	if (ecn_is_rsa(wanted->type)) {
		assert(len == (hash == NID_sha256 ? 32 : 64) && ecn_rsa_signs_with(hash));
		memcpy(pair, wanted->point, ecn_field_len(wanted->type));
		return *data ? 0 : fail("no such key");
	}
	if (ecn_signs_messages(wanted->type)) {
		memset(pair, *wanted->point, 2 * ecn_order_len(wanted->type));
		return len && !data[len - 1] ? fail("no such key") : 0;
	}
	assert(len == (wanted->type->bits == 521 ? 64 : wanted->type->bits / 8));
	memcpy(pair, wanted->point + 1, 2 * ecn_order_len(wanted->type));
	return *data ? 0 : fail("no such key");
}

/* An mpint that is not negative, and has no byte to spare. */
static void check_number(struct ssh_reader number)
{
	assert(!number.bad);
	if (number.left)
		assert(*number.at ? *number.at < 0x80 : number.left > 1 && number.at[1] >= 0x80);
}

static void check_signature(struct ssh_reader blob)
{
	struct ssh_reader algorithm = ssh_get_string(&blob);
	struct ssh_reader numbers = ssh_get_string(&blob);

	if (ssh_equals(algorithm, "ssh-ed25519")) {
		ssh_get_bytes(&numbers, 64);
	} else if (ssh_equals(algorithm, "rsa-sha2-256") || ssh_equals(algorithm, "rsa-sha2-512")) {
		assert(ecn_rsa_type(8 * numbers.left));
		ssh_get_bytes(&numbers, numbers.left);
	} else {
		assert(ssh_starts_with(algorithm, "ecdsa-"));
		check_number(ssh_get_string(&numbers));
		check_number(ssh_get_string(&numbers));
	}
	assert(ssh_at_end(&numbers) && ssh_at_end(&blob));
}

static void check_reply(struct ssh_reader reply, uint8_t asked)
{
	uint8_t type = ssh_get_byte(&reply);
	struct ssh_reader blob;
	struct ecn_key key;

	if (type == AGENT_KEYS) {
		assert(asked == AGENT_LIST && ssh_get_u32(&reply) == 1);
		blob = ssh_get_string(&reply);
		assert(ssh_get_key(&blob, &key) && ssh_at_end(&blob));
		assert(ssh_equals(ssh_get_string(&reply), "key"));
	} else if (type == AGENT_SIGNATURE) {
		assert(asked == AGENT_SIGN);
		check_signature(ssh_get_string(&reply));
	} else {
		assert(type == AGENT_FAILURE);
	}
	assert(ssh_at_end(&reply));
}

static void check_replies(struct ssh_reader requests, const struct buffer *bytes)
{
	struct ssh_reader replies = ssh_reader_of(bytes), request;

	while ((request = ssh_get_string(&requests)).left)
		check_reply(ssh_get_string(&replies), *request.at);
	assert(ssh_at_end(&replies));
}

static bool step(struct client *client, int peer, struct buffer *replies)
{
	bool is_open = client_step(client, NULL);
	uint8_t bytes[512];
	ssize_t len;

	while ((len = recv(peer, bytes, sizeof(bytes), MSG_DONTWAIT)) > 0)
		buffer_append(replies, bytes, len);
	return is_open;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len)
{
	struct buffer replies = { };
	struct client client = { };
	bool is_open = true;
	size_t piece;
	int fds[2];

	assert(!socketpair(AF_UNIX, SOCK_STREAM, 0, fds));
	client.fd = fds[0];
	for (size_t at = 0; at < len && is_open; at += piece) {
		piece = 1 + (len + at + data[at]) % (at < 8 ? 8 : 256);
		piece = piece < len - at ? piece : len - at;
		assert(send(fds[1], data + at, piece, MSG_DONTWAIT) == (ssize_t)piece);
		is_open = step(&client, fds[1], &replies);
	}
	shutdown(fds[1], SHUT_WR);
	while (is_open)
		is_open = step(&client, fds[1], &replies);

	check_replies((struct ssh_reader){ .at = data, .left = len }, &replies);
	buffer_wipe(&replies);
	client_close(&client);
	close(fds[1]);
	return 0;
}
