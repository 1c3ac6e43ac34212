// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * handshakes SOCKET CONNECTION COUNT
 *
 * Has charon set up and delete an IKE SA that many times, and prints how many
 * succeeded.  Starting swanctl for each would take longer than the handshake, so
 * this speaks the vici protocol itself.
 */
#include <arpa/inet.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#define CMD_REQUEST	0
#define CMD_RESPONSE	1
#define KEY_VALUE	3
#define MAX_NAME	64

static bool command(int fd, const char *verb, const char *connection)
{
	static const char success[] = { CMD_RESPONSE, KEY_VALUE, 7, 's', 'u', 'c', 'c', 'e', 's', 's',
					0, 3, 'y', 'e', 's' };
	char packet[1024];
	uint32_t len, header;

	len = sprintf(packet, "%c%c%s%c%cike%c%c%s", CMD_REQUEST, (int)strlen(verb), verb,
		      KEY_VALUE, 3, 0, (int)strlen(connection), connection);
	header = htonl(len);
	if (write(fd, &header, sizeof(header)) != sizeof(header) || write(fd, packet, len) != len ||
	    recv(fd, &header, sizeof(header), MSG_WAITALL) != sizeof(header))
		return false;
	len = ntohl(header);
	return len <= sizeof(packet) && recv(fd, packet, len, MSG_WAITALL) == len &&
	       len >= sizeof(success) && !memcmp(packet, success, sizeof(success));
}

int main(int argc, char **argv)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	int fd = socket(AF_UNIX, SOCK_STREAM, 0), done = 0;

	if (argc != 4 || strlen(argv[2]) > MAX_NAME)
		return 2;
	snprintf(address.sun_path, sizeof(address.sun_path), "%s", argv[1]);
	if (connect(fd, (struct sockaddr *)&address, sizeof(address))) {
		perror(argv[1]);
		return 1;
	}
	while (done < atoi(argv[3]) && command(fd, "initiate", argv[2]) &&
	       command(fd, "terminate", argv[2]))
		done++;
	printf("%d\n", done);
	return 0;
}
