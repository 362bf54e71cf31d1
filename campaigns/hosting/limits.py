"""How much a client may send, and how long it may stay silent."""

MB = 1024 * 1024

BODY = 1 * MB
# By the last segment of the path.
UPLOADS = {"read": 32 * MB, "import": 64 * MB, "portrait": 8 * MB}
UPLOADS_AT_ONCE = 96 * MB
FORM_FIELDS = 5000
IDLE_SECONDS = 75

SOCKET_MESSAGE = 1024
PING_SECONDS = 5
PONG_SECONDS = 10


def body_limit(path: str) -> int:
    """The most bytes that a request to this path may carry."""
    return UPLOADS.get(path.rstrip("/").rpartition("/")[2], BODY)
