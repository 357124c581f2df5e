from dataclasses import replace

import pytest

from softmeans.results import Method, cluster
from softmeans.tables import Table, default_recipe, load_example, prepare, read_table

EUROPEAN = """\
Kunde;PLZ;Umsatz;Anteil;Saldo
Müller;01067;1.200,50;0,25;-3,5
"Weiß; Söhne";04109;91.000,00;0,81;40,25
Öztürk;80331;;0,27;-2
=1+1;09111;1.350,75;0,22;-4,75
Brandt;20095;88.500,10;0,79;38
"Haus ""Elbe\"\"";01069;1.100,00;n/a;-1,5
Krüger;50667;990,00;0,24;-3
Lang;70173;93.250,40;0,85;41,5
Roth;60311;1.420,00;0,28;-2,25
"""


@pytest.fixture(scope="session")
def clustered():
    """From a table, or the text of a file, to its clustering with the default preparation."""

    def run(source, k, name="kmeans"):
        table = source if isinstance(source, Table) else read_table(source.encode(), "data.csv")
        return cluster(prepare(table, default_recipe(table)), Method(name, k))

    return run


@pytest.fixture(scope="session")
def penguins(clustered):
    return clustered(load_example("penguins"), 3, "mixture")


@pytest.fixture(scope="session")
def european_file():
    return EUROPEAN.encode("cp1252")


@pytest.fixture(scope="session")
def european(clustered, european_file):
    """Its two rows with a gap are left out, which downloads must keep in line with the rest."""
    table = read_table(european_file, "kunden.csv")
    recipe = replace(default_recipe(table), missing="drop")
    return cluster(prepare(table, recipe), Method("kmeans", 2))
