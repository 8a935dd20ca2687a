"""The one door to the server: every request passes here before any route, Gradio's own included."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_REQUEST_BYTES = 500 * 2**20
# Gradio adds dozens of routes, one of which fetches any address for its caller. None of them is served.
OWN_FOLDERS = ("/api/", "/files/")
LAUNCH_CHECK = "/gradio_api/startup-events"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; object-src 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
NO_TOKEN = "MCQ Studio opens only by the link that it printed when it started. Use the newest one."


class Guard:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self.app = app
        self.token = token
        self.launched = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        elif scope["path"] == LAUNCH_CHECK and not self.launched:
            # `launch()` calls this once, with no token, and gives up if it is refused.
            self.launched = True
            await self.app(scope, receive, send)
        else:
            request = HTTPConnection(scope)
            answer = self._refusal(request) or self.app
            await answer(scope, receive, self._with_headers(request, send))

    def _refusal(self, request: HTTPConnection) -> Response | None:
        if self._is_foreign(request):
            return PlainTextResponse("MCQ Studio answers only its own page.", 403)
        if not (self._has_link(request) or self._is_token(request.cookies.get(_cookie_name(request), ""))):
            return PlainTextResponse(NO_TOKEN, 401)
        path = request.scope["path"]
        if path != "/" and not path.startswith(OWN_FOLDERS):
            return PlainTextResponse("Not found.", 404)
        if "transfer-encoding" in request.headers:
            return PlainTextResponse("A request must state its length.", 411)
        if int(request.headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
            return JSONResponse({"error": f"A file may have {MAX_REQUEST_BYTES >> 20} MB at most."}, 413)
        return None

    def _is_foreign(self, request: HTTPConnection) -> bool:
        host, port = request.headers.get("host"), request.scope["server"][1]
        if host not in (f"127.0.0.1:{port}", f"localhost:{port}"):
            return True
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return True
        # A page on another port of this computer gets our cookie sent, and a plain GET names no Origin.
        sent_by_other_page = request.headers.get("sec-fetch-site") in ("same-site", "cross-site")
        return sent_by_other_page and not self._has_link(request)

    def _has_link(self, request: HTTPConnection) -> bool:
        return self._is_token(request.query_params.get("token", ""))

    def _is_token(self, text: str) -> bool:
        return secrets.compare_digest(text.encode(), self.token.encode())

    def _with_headers(self, request: HTTPConnection, send: Send) -> Send:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
                if self._has_link(request) and not self._is_foreign(request):
                    cookie = f"{_cookie_name(request)}={self.token}; Path=/; HttpOnly; SameSite=Strict"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        return send_with_headers


def _cookie_name(request: HTTPConnection) -> str:
    # Cookies are shared among ports, so two studios need two names.
    return f"mcq-studio-{request.scope['server'][1]}"
