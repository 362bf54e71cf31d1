import logging
from asyncio import CancelledError

from tests.hosting.helpers import database_of, sql, sqlite_only
from tests.servers import HOST_KEY


@sqlite_only
def test_no_secret_is_logged_for_a_refusal_or_a_fault(new_server):
    server = new_server().start()
    table = server.campaign()
    greeting = len(server.log)
    paths = [f"/host/{HOST_KEY}", *(f"/link/{token}" for token in table.tokens.values())]
    for path in paths:
        assert server.request(f"{path}/mistyped").status in (401, 404)
        assert server.request(path, b"a=form").status in (403, 405)
    for name in ("seat", "campaign"):
        sql(database_of(server), f"ALTER TABLE campaigns_{name} RENAME TO lost_{name}")
    assert server.request(paths[1]).status >= 500
    assert table.send("next_turn").status >= 500

    log = server.log[greeting:]
    assert "/link/[hidden]" in log
    assert not [secret for secret in (HOST_KEY, *table.tokens.values()) if secret in log]


def test_a_request_cut_short_by_stopping_is_not_logged_as_a_fault():
    [console] = [handler for handler in logging.getLogger().handlers if handler.name == "console"]
    assert not console.filter(logging.makeLogRecord({"exc_info": (CancelledError, CancelledError(), None)}))
    assert console.filter(logging.makeLogRecord({"exc_info": (OSError, OSError(), None)}))
