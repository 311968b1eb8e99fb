"""JSON replies, and the refusals that are sent as such."""

import json

from starlette.responses import Response


def json_response(
    body: object, status: int = 200, headers: dict[str, str] | None = None
) -> Response:
    """In ASCII, which can carry any text that a request brought, even a lone surrogate."""
    return Response(json.dumps(body), status, headers, "application/json")


class Refusal(Exception):
    def __init__(
        self, status: int, code: str, message: str, facts: dict[str, object] | None = None
    ) -> None:
        self.status, self.code, self.message, self.facts = status, code, message, facts or {}

    def response(self) -> Response:
        headers = {"Retry-After": "1"} if self.code == "busy" else None
        error = {"code": self.code, "message": self.message, **self.facts}
        return json_response({"error": error}, self.status, headers)
