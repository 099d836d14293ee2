from urllib.parse import unquote

import pytest

from support.documents import keep

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_download_is_plain_text_under_a_safe_name(server):
    await keep(server.entity, "d", "page", "<b>one</b>", "<b>two</b>")
    for name, version, saved in [
        ("kiln.py", "", "kiln.py"),
        ("kiln.py", "1", "kiln-v1.py"),
        ("Plan 2.0", "", "Plan 2.0.py"),
        ("lease.pdf", "", "lease.pdf.txt"),
        ('a/b"; x=1\r\nSet-Cookie: y.html', "", "a-b-; x=1 Set-Cookie- y.html"),
        ("履歴書\u202e.md", "", "履歴書.md"),
        ("..", "", "document.py"),
    ]:
        await server.http.post("/documents/rename", data={"id": "d", "name": name})
        response = await server.http.get("/documents/download", params={"id": "d", "version": version})
        kind, plain, full = response.headers["content-disposition"].split("; ")
        assert (kind, plain.count('"'), unquote(full)) == ("attachment", 2, f"filename*=UTF-8''{saved}")
        assert response.headers["content-type"] == "text/plain; charset=utf-8"
        assert response.text == ("<b>one</b>\n" if version else "<b>two</b>\n")


async def test_bad_requests_are_refused_and_change_nothing(server):
    await keep(server.entity, "d", "kiln.py", "a = 1", "a = 2")
    await keep(server.entity, "theirs", "secret.py", "b = 1", person=await server.entity.person("dag"))
    before = await server.entity.documents.all(await server.entity.person())
    for method, path, fields, status in [
        ("GET", "show", {"version": "0"}, 404),
        ("GET", "show", {"against": "3"}, 404),
        ("GET", "show", {"id": "theirs"}, 404),
        ("GET", "download", {"id": "theirs"}, 404),
        ("GET", "download", {"version": "last"}, 400),
        ("POST", "rename", {"name": " "}, 400),
        ("POST", "move", {"which": "gone"}, 404),
        ("POST", "move", {"which": "d-1", "to": "theirs"}, 404),
    ]:
        response = await server.http.request(method, f"/documents/{path}", params={"id": "d"} | fields)
        assert response.status_code == status, (path, fields)
    assert await server.entity.documents.all(await server.entity.person()) == before
