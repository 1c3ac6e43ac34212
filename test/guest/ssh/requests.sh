# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash disable=SC2154
#
# Clients that are wrong, slow or many.  A reply of type 5 is a refusal, 12 a list and
# 14 a signature.

serve "$SSH_AUTH_SOCK" ecc-neon agent p256 ed
descriptors() { find "/proc/$agent/fd" -type l | wc -l; }
has_descriptors() { [ "$(descriptors)" = "$1" ]; }
at_rest=$(descriptors)

check_output "requests that come together are answered in turn" "12 14 12 end" probe ask three

check_output "each other type is refused, and the connection goes on" \
	"5 5 5 5 5 5 5 5 5 5 5 5 5 5 14 end" probe ask others

check_output "so are two keys that are not served, and a request too short or long" \
	"5 5 5 5 14 end" probe ask wrong

check_output "the largest request is signed" "14 end" probe ask largest
# Those refusals may have used up this second's warnings.
sleep 1
check_output "Ed25519 signs 0 and 65535 bytes, and no more" "14 14 5 14 end" probe ask ed-lengths
logged "the log has the limit" 'larger than 65535 bytes'
for request in larger huge empty; do
	check_output "the client is dropped at the length of a request that is $request" end \
		probe send $request
done

signs="ssh-add -T p256.pub"
# shellcheck disable=SC2086 # the words are the command
{
	check_output "a client that stalls in a request holds up no other" "14 end" \
		probe stall largest 1 $signs
	check_output "nor one that stalls in its length" end probe stall half-length 1 $signs
	check_output "nor 600 that stall" "14 end" probe stall sign 600 $signs
	check_output "nor 511 that say nothing" "14 end" probe idle sign 511 $signs
	check_output "nor one that never reads" "all answered" probe deaf list $signs
	check_output "nor one that never rests" "14 then 14" probe repeat sign $signs
	check_fails "beside 512 that say nothing, one more is refused" 'command failed' \
		probe idle sign 512 $signs
}
check "no descriptor is left of them" await has_descriptors "$at_rest"
stop "$agent"

serve "$SSH_AUTH_SOCK" sh -c 'ulimit -n 20 && exec "$@"' sh ecc-neon agent p256
# shellcheck disable=SC2086
check_output "short of descriptors, it drops stalled clients and still signs" "14 end" \
	probe stall sign 40 $signs
stop "$agent"
