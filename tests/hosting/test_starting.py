import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.hosting.helpers import one_sentence, serve_again, sqlite_only
from tests.servers import CHECKOUT, REPO, accepted, wait_for


def test_it_prints_a_host_link_that_works_and_lasts(new_server):
    server = new_server(BLOODIED_HOST_KEY="", BLOODIED_URL="").start()
    server.restart()
    first, second = re.findall(rf"http://127\.0\.0\.1:{server.port}/host/(\S+)", server.log)
    assert first == second
    made = accepted(server.api("/campaigns", first, {"name": "Ambush", "ruleset": "pf1"}))
    assert made["links"]["join"].startswith(f"http://127.0.0.1:{server.port}/")


def test_it_opens_the_hosts_link_in_the_browser(new_server):
    server = new_server()
    browser = server.folder / "browser.py"
    browser.write_text("import pathlib, sys; pathlib.Path('opened').write_text(sys.argv[1])")
    server.environment["BROWSER"] = f"{sys.executable} {browser} %s"
    server.start(browser=True)
    opened = server.folder / "opened"
    assert wait_for(lambda: opened.exists() and opened.read_text(), "the browser") == server.host_link


@sqlite_only
def test_nobody_is_shown_as_connected_after_a_crash(new_server):
    server = new_server().start()
    table = server.campaign()
    seat = {"Cookie": f"bloodied_gm={table.tokens['gm']}"}
    slot = f"player-{(mira := table.add('Mira', max_hp=9))}"
    table.tokens[slot] = table.join(mira)["token"]

    def connected():
        return b"presence here" in server.request(f"/c/{table.id}/gm/invite", headers=seat).body

    with table.watch(slot):
        wait_for(connected, "Mira's arrival")
        server.kill()
    server.start()
    assert not connected()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_or_the_system_stops_it_quietly(new_server, stop):
    server = new_server().start()
    with socket.create_connection(("127.0.0.1", server.port)) as uploading, server.campaign().watch():
        uploading.sendall(b"POST /api/campaigns HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9\r\n\r\n{")
        assert server.request("/healthz").status == 200
        printed = server.log
        server.process.send_signal(stop)
        assert server.process.wait(15) == 0
    assert server.log == printed
    assert not list(server.data.glob("*-wal")), "someone who copies the database file would miss the last changes"


def test_the_development_server_serves_sockets_from_a_new_folder(new_server):
    server = new_server()
    command = [*CHECKOUT, "runserver", str(server.port), "--noreload", "--data", server.data]
    with subprocess.Popen(command, env=server.environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert any("Bloodied is at" in line for line in process.stdout)
            with server.campaign().watch() as page:
                assert page.recv(20)
        finally:
            process.kill()


def test_a_shells_low_limit_on_open_files_does_not_turn_phones_away(new_server):
    server = new_server(("sh", "-c", 'ulimit -Sn 64 && exec "$@"', "sh", *CHECKOUT)).start()
    with ExitStack() as phones:
        for _ in range(100):
            phones.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert server.request("/healthz").status == 200


def test_a_busy_port_gets_one_sentence(new_server):
    server = new_server(PYTHONWARNINGS="")
    with socket.create_server(("127.0.0.1", server.port)):
        assert f"Port {server.port} is in use" in one_sentence(serve_again(server, server.port))


@sqlite_only
def test_a_folder_that_cannot_be_written_gets_one_sentence(new_server):
    server = new_server()
    server.data.write_text("a file, where the folder should be")
    assert "cannot write to" in one_sentence(serve_again(server))


def test_a_wrong_setting_gets_one_sentence(new_server):
    assert "BLOODIED_URL" in one_sentence(serve_again(new_server(BLOODIED_URL="table.test")))


@sqlite_only
def test_a_second_server_on_the_same_folder_is_refused(server):
    assert "already running" in one_sentence(serve_again(server))
    assert server.request("/healthz").status == 200


@sqlite_only
@pytest.mark.parametrize("command", [["check"], ["makemigrations", "--check", "--dry-run"], ["migrate"]])
def test_manage_py_works_before_anything_has_been_served(tmp_path, command):
    run = [sys.executable, "-W", "error", REPO / "manage.py", *command, "--data", tmp_path / "new"]
    done = subprocess.run(run, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
