"""Which columns start as features."""

import numpy as np
import pandas as pd
import pytest

ROWS = 60
RANDOM = np.random.default_rng(0)
AMOUNTS = RANDOM.permutation(900)[:ROWS] + 100
CODES = RANDOM.integers(1, 4, ROWS)
MEASURED = RANDOM.normal(size=(3, ROWS)).round(4)


@pytest.fixture
def reason(read):
    def why_excluded(name, values):
        frame = pd.DataFrame({"size": MEASURED[0], name: values})
        return read(frame.to_csv(index=False)).excluded.get(name)

    return why_excluded


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        *(
            (name, AMOUNTS, "identifier")
            for name in [
                "ID",
                "CUST_ID",
                "CustomerID",
                "userId",
                "customerid",
                "InvoiceNo",
                "id_client",
                "order_key",
            ]
        ),
        ("Sample code number", AMOUNTS // 50, "identifier"),
        ("Customer", AMOUNTS, "identifier"),
        ("Unnamed: 0", np.sort(AMOUNTS), "row index"),
        ("rownames", np.sort(AMOUNTS), "row index"),
        ("#", np.sort(AMOUNTS // 20), "row index"),
        ("anything", np.arange(ROWS), "row index"),
        ("ZIP Code", AMOUNTS * 90, "postcode"),
        ("billing_postcode", AMOUNTS * 9, "postcode"),
        ("Phone Number", AMOUNTS + 5_550_000_000, "phone"),
        ("branch", [f"{n:05}" for n in AMOUNTS], "code"),
        ("card", AMOUNTS + 4 * 10**15, "code"),
        ("when", 2024_01_00 + CODES, "dates"),
        ("timestamp", AMOUNTS + 1.7e9 + 0.5, "dates"),
        ("year", 2006 + CODES, "year"),
        *((name, CODES, "class") for name in ("label", "Class", "target", "cluster", "wine_type")),
        ("batch", [7] * ROWS, "constant"),
        ("rare", [1.5, 2.5] + [None] * (ROWS - 2), "2 of 60"),
        ("member", CODES > 1, "yes or no"),
    ],
)
def test_excluded_with_a_reason(reason, name, values, expected):
    assert expected in reason(name, values)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *(
            (name, AMOUNTS)
            for name in (
                *("paid", "width", "humid", "acid", "PAID", "valid", "turkey", "zipper", "NO"),
                *("lines_of_code", "No. of visits", "num_children", "glycemic index", "target"),
                *("sales_target", "phone_calls", "mobile", "time", "Spending Score (1-100)"),
                *("Reynolds number", "customers", "market cap"),
            )
        ),
        ("x", np.sort(AMOUNTS)),
        ("ID", MEASURED[1]),
        ("target", MEASURED[1]),
        ("Year_Birth", 1940 + AMOUNTS % 60),
        ("years", CODES),
        ("children", CODES),
        ("income", AMOUNTS * 10**5),
        ("gappy", [*MEASURED[1][:40], *[None] * 20]),
    ],
)
def test_measurements_stay(reason, name, values):
    assert reason(name, values) is None


@pytest.mark.parametrize(
    ("columns", "excluded"),
    [
        ([*MEASURED, CODES], ["Column 4"]),
        ([np.sort(CODES), *MEASURED], ["Column 1"]),
        ([np.arange(1, ROWS + 1), *MEASURED], ["Column 1"]),
        ([AMOUNTS * 997, *MEASURED], ["Column 1"]),
        ([AMOUNTS * 997, AMOUNTS[::-1] * 991, *MEASURED], []),
        ([np.sort(AMOUNTS), *MEASURED, AMOUNTS], []),
        ([CODES, CODES[::-1], np.roll(CODES, 1)], []),
    ],
)
def test_files_without_a_header(read, columns, excluded):
    text = pd.DataFrame(dict(enumerate(columns))).to_csv(index=False, header=False)
    assert list(read(text).excluded) == excluded


def test_a_short_table_may_count_up_by_chance(read):
    assert read("x,y\n1,2\n2,4\n3,5\n4,4\n5,9\n").features == ["x", "y"]
