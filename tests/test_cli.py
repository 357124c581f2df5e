import sys

import pytest

from benchmarks.room import Client
from benchmarks.stage import HOST, ROOT, serve
from softmeans import cli


def test_streamlits_flags_are_passed_on():
    flags = ["--server.port", "8080"]
    assert cli.streamlit_arguments(flags) == ["run", str(ROOT / "app.py"), *flags]


@pytest.mark.parametrize(
    ("given", "address"), [([], "192.0.2.7"), (["stage.local"], "stage.local")]
)
def test_a_room_listens_on_one_address_and_answers_to_no_other(monkeypatch, given, address):
    monkeypatch.setattr(cli.net_util, "get_internal_ip", lambda: "192.0.2.7")
    flags = cli.streamlit_arguments(["--room", *given])[2:]
    assert flags == [f"--server.address={address}", f"--server.allowedHosts={address}"]


def test_a_room_with_no_network_asks_for_the_address(monkeypatch, capsys):
    monkeypatch.setattr(cli.net_util, "get_internal_ip", lambda: "127.0.0.1")
    with pytest.raises(SystemExit):
        cli.streamlit_arguments(["--room"])
    assert "--room ADDRESS" in capsys.readouterr().err


def test_each_visitor_to_a_room_has_their_own_scene():
    with serve([sys.executable, "-m", "softmeans", "--room", HOST]) as server:
        first, second = Client(server, "data"), Client(server, "data", data="iris")
        first.go("data")
        for client in (first, second):
            client.socket.close()
    assert (list(first.numbers), list(second.numbers)) == (["Clusters", "Columns", "Seed"], [])
