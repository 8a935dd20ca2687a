import re
import socket

import httpx2
import pytest
from fastapi.routing import iter_route_contexts

from mcq_studio.errors import StudioError
from mcq_studio.studio import Studio
from mcq_studio.ui import guard, server


@pytest.fixture(scope="module")
def launched(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, Studio(tmp_path_factory.mktemp("home")) as studio:
        app = server.StudioServer(studio)
        patch.setattr(server, "StudioServer", lambda _: app)
        with server.running(studio) as link:
            patch.undo()
            yield link, app


@pytest.fixture(scope="module")
def routes(launched):
    """Ours, and those that Gradio adds as it starts."""
    found = {
        (method, re.sub(r"\{.*?\}", "1", route.path))
        for route in iter_route_contexts(launched[1].routes)
        for method in route.methods or ["GET"]
        if route.path
    }
    assert {("PUT", "/api/questions/1"), ("GET", "/gradio_api/file=1"), ("GET", guard.LAUNCH_CHECK)} <= found
    return [*sorted(found), ("GET", "/files/js/main.js")]


@pytest.fixture
def stranger(launched):
    with httpx2.Client(base_url=launched[0].split("?")[0], trust_env=False) as client:
        yield client


@pytest.fixture
def teacher(launched, stranger):
    assert stranger.get(launched[0]).status_code == 200
    return stranger


def statuses(client, routes, **options):
    return {client.request(method, path, **options).status_code for method, path in routes}


def test_every_route_refuses_a_request_without_the_token(stranger, routes):
    assert statuses(stranger, routes) == {401}
    for wrong in ("", "guess", "ñ"):
        assert stranger.get("/", params={"token": wrong}).status_code == 401
    assert not stranger.cookies


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test"},
        {"Host": "other.test", "Origin": "http://other.test"},
        {"Origin": "http://other.test"},
        {"Origin": "http://127.0.0.1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_every_route_refuses_another_site_even_with_the_cookie(teacher, routes, headers):
    cookie = "; ".join(f"{name}={value}" for name, value in teacher.cookies.items())
    assert statuses(teacher, routes, headers=headers | {"Cookie": cookie}) == {403}


def test_the_link_opens_the_studio_with_a_cookie_that_no_script_or_other_site_gets(launched, stranger):
    reply = stranger.get(launched[0])
    assert reply.headers["set-cookie"].endswith("HttpOnly; SameSite=Strict")
    assert "default-src 'self'" in reply.headers["content-security-policy"]
    assert stranger.get("/api/courses").json() == []


def test_none_of_gradios_own_routes_is_served(teacher, routes):
    theirs = [(method, path) for method, path in routes if not re.match(r"/$|/api/|/files", path)]
    assert statuses(teacher, theirs) == {404}
    assert teacher.get("/files/%2e%2e/pyproject.toml").status_code == 404


def test_an_upload_is_taken_up_to_the_limit_and_its_name_leads_nowhere(teacher, monkeypatch):
    text = b"The heart pumps the blood through the body."
    monkeypatch.setattr(guard, "MAX_REQUEST_BYTES", len(text))
    course = teacher.post("/api/courses", json={"name": "Limits"}).json()["id"]
    address = f"/api/courses/{course}/documents?name=../notes.txt"
    assert teacher.post(address, content=text).json()["name"] == "_notes.txt"
    assert teacher.post(address, content=text + b" ").status_code == 413
    assert teacher.post(address, content=iter([text])).status_code == 411
    teacher.put(f"/api/courses/{course}/bin", json={"binned": True})


def test_each_launch_has_its_own_token(launched, link):
    assert link.split("token=")[1] != launched[0].split("token=")[1]


def test_a_busy_port_is_named(home):
    with socket.create_server(("127.0.0.1", 0)) as taken, Studio(home) as studio:
        port = taken.getsockname()[1]
        with pytest.raises(StudioError, match=f"Port {port} is busy"), server.running(studio, port):
            pass
