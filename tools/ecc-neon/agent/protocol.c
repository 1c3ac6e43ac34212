// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <openssl/evp.h>
#include <stdlib.h>

#include "tools/ecc-neon/agent/protocol.h"
#include "tools/lib/keyfile/ssh_key.h"

static int bad_request(void)
{
	return fail("refused a malformed request");
}

static int answer_list(struct ssh_writer *out, struct ssh_reader *in, const struct served *served)
{
	struct key_refs keys;
	int err;

	if (!ssh_at_end(in))
		return bad_request();
	err = served_list(&keys, served);
	if (!err) {
		ssh_put_byte(out, AGENT_KEYS);
		ssh_put_u32(out, keys.count);
		for (size_t i = 0; i < keys.count; i++) {
			ssh_put_key(out, &keys.at[i].key);
			ssh_put_comment(out, keys.at[i].name);
		}
	}
	free(keys.at);
	return err;
}

static int answer_sign(struct ssh_writer *out, struct ssh_reader *in, const struct served *served)
{
	uint8_t digest[EVP_MAX_MD_SIZE], sig[ECN_MAX_RSA_LEN];
	struct ssh_reader blob = ssh_get_string(in);
	struct ssh_reader data = ssh_get_string(in);
	uint32_t flags = ssh_get_u32(in);
	struct ecn_key key;
	size_t len;
	int hash;

	if (!ssh_at_end(in))
		return bad_request();
	if (!ssh_get_key(&blob, &key))
		return fail("asked to sign with a key that is damaged, or of a type that the module lacks");
	hash = ssh_hash(&key, flags);
	if (hash == NID_sha1)
		return fail("refused to sign with SHA-1, as 'ssh-rsa' would\n"
			    "Both ends need rsa-sha2-256 or rsa-sha2-512, which OpenSSH has from 7.2 on.");
	if (hash != NID_undef) {
		if (!EVP_Q_digest(NULL, OBJ_nid2sn(hash), NULL, data.at, data.left, digest, &len))
			return fail("this libcrypto cannot compute %s", OBJ_nid2sn(hash));
		data = (struct ssh_reader){ .at = digest, .left = len };
	}
	if (served_sign(served, &key, hash, sig, data.at, data.left))
		return -1;
	ssh_put_byte(out, AGENT_SIGNATURE);
	ssh_put_signature(out, &key, hash, sig);
	return 0;
}

/* Puts nothing if it fails. */
static int dispatch(struct ssh_writer *out, struct ssh_reader *in, const struct served *served)
{
	uint8_t type = ssh_get_byte(in);

	switch (type) {
	case AGENT_LIST:
		return answer_list(out, in, served);
	case AGENT_SIGN:
		return answer_sign(out, in, served);
	case AGENT_EXTENSION:
		/* ssh tries one at each login, so this is worth no warning. */
		ssh_put_byte(out, AGENT_FAILURE);
		return 0;
	default:
		return fail("refused a request of type %u: this agent only lists its keys and signs\n"
			    "Add and remove keys with 'ecc-neon load' and 'ecc-neon remove'.", type);
	}
}

int agent_answer(struct buffer *reply, const struct buffer *request, const struct served *served)
{
	struct ssh_reader in = ssh_reader_of(request);
	struct ssh_writer out = { };
	size_t start = ssh_begin_string(&out);

	if (dispatch(&out, &in, served)) {
		warn("%s", failure());
		ssh_put_byte(&out, AGENT_FAILURE);
	}
	ssh_end_string(&out, start);
	*reply = out.bytes;
	return out.err;
}
