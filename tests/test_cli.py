import sys

import pandas as pd
import pytest

import softmeans
from benchmarks.room import Client
from benchmarks.stage import HOST, ROOT, serve
from softmeans import cli
from softmeans.tables import load_example


def test_streamlits_flags_are_passed_on():
    flags = ["--server.port", "8080"]
    assert cli.streamlit_arguments(flags) == ["run", str(ROOT / "app.py"), *flags]


@pytest.mark.parametrize(
    ("given", "address"), [([], "192.0.2.7"), (["stage.local"], "stage.local")]
)
def test_a_room_listens_on_one_address_and_answers_to_no_other(monkeypatch, given, address):
    monkeypatch.setattr(cli, "network_address", lambda: "192.0.2.7")
    flags = cli.streamlit_arguments(["--room", *given])[2:]
    assert flags == [f"--server.address={address}", f"--server.allowedHosts={address}"]


def test_a_room_with_no_network_asks_for_the_address(monkeypatch, capsys):
    monkeypatch.setattr(cli, "network_address", lambda: None)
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


@pytest.fixture
def assign(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    penguins = load_example("penguins").frame
    softmeans.analyse(penguins).named(["A", "G", "C"]).save("birds.softmeans", rows=False)
    penguins.tail(3).to_csv("new.csv", index=False, sep=";")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["softmeans", "assign", *arguments])
        cli.main()

    return run


def test_assign_writes_the_rows_under_their_names(assign, capsys):
    assign("birds.softmeans", "new.csv")
    assert pd.read_csv("new-clusters.csv", sep=";")["cluster name"].tolist() == ["C"] * 3
    assert "natural groups" in capsys.readouterr().out
    assign("birds.softmeans", "new.csv", "--output", "out.xlsx")
    assert pd.read_excel("out.xlsx", engine="openpyxl")["cluster"].tolist() == [3] * 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["new.csv", "new.csv"], "“new.csv” is damaged, or is not an analysis"),
        (["birds.softmeans", "absent.csv"], "absent.csv"),
        (["birds.softmeans", "new.csv", "--separator", "|"], "lacks"),
        (["birds.softmeans", "new.csv", "-o", "new.csv"], "would overwrite"),
    ],
)
def test_assign_refuses_in_plain_words(assign, capsys, arguments, message):
    with pytest.raises(SystemExit) as stopped:
        assign(*arguments)
    assert stopped.value.code
    assert message in capsys.readouterr().err
