import asyncio
from http.client import HTTPConnection

import pytest

from warcouncil_server.gateway import static


@pytest.fixture
def site(tmp_path, monkeypatch):
    root = tmp_path / "site"
    for name in ("web/host.html", "web/battle.html", "ui/a.js", "ui/a.css", "../secret.json"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(name)
    monkeypatch.setattr(static, "ROOT", root)
    return root


@pytest.fixture
def get(server, site):
    def request(path, method="GET", **headers):
        connection = HTTPConnection("127.0.0.1", server.port)
        connection.request(method, path, headers=headers)
        with connection.getresponse() as response:
            return response.status, response.headers, response.read()

    return lambda *arguments, **headers: asyncio.to_thread(request, *arguments, **headers)


@pytest.mark.parametrize(
    ("path", "file", "media_type"),
    [
        ("/", "web/host.html", "text/html"),
        ("/host", "web/host.html", "text/html"),
        ("/battle?x=1", "web/battle.html", "text/html"),
        ("/ui/a.js", "ui/a.js", "text/javascript"),
        ("/ui/a.css", "ui/a.css", "text/css"),
    ],
)
async def test_a_file_is_served_with_its_type_and_a_strict_policy(get, path, file, media_type):
    status, headers, body = await get(path)
    assert (status, headers.get_content_type(), body.decode()) == (200, media_type, file)
    assert headers["Access-Control-Allow-Origin"] == "*"
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "path", ["/../secret.json", "/ui/../../secret.json", "/%2e%2e/secret.json", "/ui", "/ui/"]
)
async def test_nothing_else_is_served(get, path):
    assert (await get(path))[0] == 404


async def test_a_file_is_sent_again_only_once_it_is_edited(get, site):
    _, headers, _ = await get("/ui/a.js", "HEAD")
    assert headers["Content-Length"] == str(len("ui/a.js"))
    held = {"If-None-Match": f"W/{headers['ETag']}"}
    assert (await get("/ui/a.js", **held))[0] == 304
    (site / "ui/a.js").write_text("edited")
    (site / "ui/b.js").write_text("new")
    assert (await get("/ui/a.js", **held))[2] == b"edited"
    assert (await get("/ui/b.js"))[2] == b"new"
    (site / "ui/a.js").unlink()
    assert (await get("/ui/a.js"))[0] == 404
