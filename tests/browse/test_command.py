import os
import socket
import sys

import httpx
import pytest

from tests.browse.serving import serving


def get(address, **options):
    return httpx.get(address, trust_env=False, timeout=60, **options)


@pytest.mark.server
def test_a_new_database_opens_in_the_browser_and_ctrl_c_stops_it(db, tmp_path):
    opened = tmp_path / "opened"
    os.mkfifo(opened)
    browser = tmp_path / "browser.py"
    browser.write_text(f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])")
    env = {**os.environ, "BROWSER": f"'{sys.executable}' '{browser}' %s"}
    with serving("skgtool", "browse", "--db", db, "--port", 0, env=env) as server:
        address = opened.read_text()
        assert address == f"{server.origin}/-/skg"
        assert "No graphs yet" in get(address).text
    assert (server.returncode, server.last_words) == (0, "")


def test_a_busy_port_gets_one_line_with_the_remedy(skgtool):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = skgtool("browse", "--no-open", "--port", port, status=1)
    assert done.stderr.startswith(f"skgtool: Port {port} is in use. Pass another with --port")
    assert done.stderr.count("\n") == 1


def test_a_foreign_file_is_refused_untouched(skgtool, db):
    db.write_text("a shopping list, and no database at all")
    assert "not a skgtool database" in skgtool("browse", "--no-open", status=1).stderr
    assert db.read_text() == "a shopping list, and no database at all"


def test_the_database_cannot_be_changed(origin, sample):
    before = sample.read_bytes()
    sql = "with x as (select 1) delete from graphs"
    assert "readonly" in get(f"{origin}/my+~231~3F.json", params={"sql": sql}).json()["error"]
    assert sample.read_bytes() == before


def test_only_this_computers_own_names_are_answered(origin):
    statuses = [
        get(f"{origin}/-/skg", headers={"Host": host}).status_code
        for host in ("localhost:8001", "elsewhere.test")
    ]
    assert statuses == [200, 403]
