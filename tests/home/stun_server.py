"""Tells each caller its own address (RFC 5389), which is how the test's routers learn theirs."""
import socket
import struct
import sys

BINDING_SUCCESS, MAPPED_ADDRESS, IPV4 = 0x0101, 1, 1

server = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
server.bind((sys.argv[1], 3478))
print("listening", flush=True)
while True:
    request, (host, port) = server.recvfrom(1024)
    address = struct.pack("!4H4s", MAPPED_ADDRESS, 8, IPV4, port, socket.inet_aton(host))
    server.sendto(struct.pack("!2H", BINDING_SUCCESS, len(address)) + request[4:20] + address, (host, port))
