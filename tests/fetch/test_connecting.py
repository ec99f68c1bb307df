"""The key, redirects and proxies."""

import traceback

import pytest

import textwake
from tests import openalex_server as api
from tests.fetch import KEY, contents, saved


def test_the_key_travels_in_a_header_and_is_written_nowhere(fetch, server, folder, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", f"{KEY}\n")
    server.script = {2: api.refusal(403, "Forbidden", f"The key {KEY} may not do that.")}
    with pytest.raises(textwake.TextwakeError, match="may not do that") as caught:
        textwake.fetch(folder, search="tides")
    written = [traceback.format_exception(caught.value), fetch(), contents(folder), saved(folder)]
    assert KEY not in str(written)
    for path, parameters, headers in server.requests:
        assert headers["Authorization"] == f"Bearer {KEY}"
        assert KEY not in f"{path} {parameters}"


def test_a_key_that_cannot_be_sent_is_not_shown(fetch, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", f"{KEY}\nmore")
    code, _, err = fetch()
    assert code == 1
    assert KEY not in err


def test_the_key_does_not_follow_a_redirect_elsewhere(fetch, server, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", KEY)
    with api.serving([]) as other:
        server.script = {1: (301, {}, {"Location": f"{other.address}/sources/S1000?select=id"})}
        other.script = {1: api.FAULT}
        fetch("--journal", "S1000")
    assert ["Authorization" in headers for _, _, headers in other.requests] == [False, False]


def test_a_proxy_is_used(fetch, server, folder, monkeypatch):
    with api.serving(server.works) as proxy:
        monkeypatch.setenv("http_proxy", proxy.address)
        monkeypatch.setenv("no_proxy", "")
        assert fetch()[0] == 0
    assert (len(proxy.requests), server.requests) == (4, [])
