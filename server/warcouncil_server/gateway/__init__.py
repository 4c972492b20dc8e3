"""The edge of the server: sockets, the host key, limits, static files and health."""
