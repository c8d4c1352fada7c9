"""How requests arrive: within a limit, perhaps compressed, and with a message for whatever a visitor can mend."""

import gzip
import io
import zlib
from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import Request, Response
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from fastapi.staticfiles import StaticFiles

from ang_bocere.errors import InputError
from ang_bocere.files import check_size

# Room for the largest upload in base64, and for the longest text with all its alternatives.
MAX_REQUEST_BYTES = 96 * 2**20


class _BoundedRequest(Request):
    async def body(self) -> bytes:
        if not hasattr(self, "_body"):
            body = bytearray()
            async for chunk in self.stream():
                body += chunk
                check_size(len(body), "the request", MAX_REQUEST_BYTES)
            is_packed = self.headers.get("content-encoding") == "gzip"
            stream = gzip.GzipFile(fileobj=io.BytesIO(body)) if is_packed else io.BytesIO(body)
            self._body = stream.read(MAX_REQUEST_BYTES + 1)
            check_size(len(self._body), "the request", MAX_REQUEST_BYTES)
        return self._body


class Route(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Any]:
        answer: Callable[[Request], Awaitable[Response]] = super().get_route_handler()

        async def handle(request: Request) -> Response:
            bounded = _BoundedRequest(request.scope, request.receive)
            try:
                await bounded.body()
                return await answer(bounded)
            except (InputError, gzip.BadGzipFile, EOFError, zlib.error) as error:
                return JSONResponse({"message": str(error)}, 400)

        return handle


class FreshFiles(StaticFiles):
    """A browser must ask again each time, or after an upgrade it would mix old modules with new ones."""

    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers["Cache-Control"] = "no-cache"
        return response
