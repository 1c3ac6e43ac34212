# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=bash
#
# Bash completion for ecc-neon.  Commands and options are read from its --help.

# Offer those lines of standard input that begin with $1.
_ecc_neon_offer() {
	local word
	while IFS= read -r word; do
		if [[ $word == "$1"* ]]; then
			printf -v word %q "$word"
			COMPREPLY+=("$word")
		fi
	done
}

_ecc_neon_words() {
	local program=$1 command=$2 previous=$3 current=$4

	case $previous in
	-c | --curve | --type) "$program" help curves ;;
	--use) printf '%s\n' sign derive decrypt ;;
	--hash) printf '%s\n' sha{1,224,256,384,512} sha3-{256,384,512} ;;
	--aead) printf '%s\n' aes-{128,256}-gcm chacha20-poly1305 export-only ;;
	--kdf) printf '%s\n' sha{256,384,512} ;;
	--padding) case $command in
		sign | verify) printf '%s\n' pkcs1 pss ;;
		*) echo oaep ;;
		esac ;;
	--format) case $command in
		pubkey) printf '%s\n' pem der raw ssh ;;
		keyfile) printf '%s\n' pem der hex raw ;;
		csr) printf '%s\n' pem der ;;
		*) printf '%s\n' der p1363 ;;
		esac ;;
	-k | --keyring) "$program" list --json | sed -n 's/^ *"keyring": "\(.*\)",$/\1/p' ;;
	--group) compgen -g ;;
	--user) compgen -u ;;
	-n | --name | --label | --source | --seconds | --password-fd | --subject | --san) ;;
	--info | --aad | --context | --*-hex | --export-length) ;;
	-o | -s | --out | --signature | --cert | --handle | --peer | --pubkey | --recipe | \
		--socket | --secret | --export | --lock-with | --*-file | --*-conf)
		return 1 ;;
	*) if [[ $current == -* ]]; then
			"$program" "$command" --help | sed -n 's/^  .... *\(--[a-z-]*\) .*/\1/p'
		else
			case $command in
			pubkey | handle | remove | csr | agent | encapsulate) "$program" list --names ;;
			rotate) if [[ $previous == rotate ]]; then
					printf '%s\n' start switch retire cancel
				else
					"$program" list --names
				fi ;;
			cert | sign | verify | derive | encrypt | decrypt | decapsulate)
				[[ $previous == "$command" ]] && "$program" list --names ;;
			load | keyfile | restore | doctor) return 1 ;;
			esac
		fi ;;
	esac
}

_ecc_neon() {
	local program=${COMP_WORDS[0]} command=${COMP_WORDS[1]} words
	local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}

	# Bash splits --option=value at the sign.
	if [[ $current == = ]]; then
		current=
	elif [[ $previous == = ]]; then
		previous=${COMP_WORDS[COMP_CWORD - 2]}
	fi

	COMPREPLY=()
	if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
		words=$("$program" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
	elif ! words=$(_ecc_neon_words "$program" "$command" "$previous" "$current" 2>/dev/null); then
		compopt -o default 2>/dev/null
	fi
	[[ -z $words ]] || _ecc_neon_offer "$current" <<<"$words"
}

complete -F _ecc_neon ecc-neon
