import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fracas_protocol.errors import FracasError
from fracas_server.access.roster import read_roster

NAMES = ["Zoë", "Lovelace, Ada", "=1+1"]


@pytest.mark.parametrize(
    "text",
    [
        'name\nZoë\n"Lovelace, Ada"\n=1+1\n',
        "Name\nZoë\nLovelace, Ada\n=1+1",
        '\ufeffNAME,Group\r\nZoë,1\r\n\r\n,\r\n"Lovelace, Ada",2\r\n=1+1,2\r\n',
        "Class 7b;;\n;;\nNo; Name ;Mark\n1; Zoë ;1,5\n2;Lovelace,  Ada;2\n3;=1+1\n",
        "sep=;\nname;x\rZoë;1\rLovelace, Ada;2\r=1+1;3\r",
        "name\tbot\nA\tZoe\u0308\nB\tLovelace,\xa0Ada\nC\t=1+1\n",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(text):
    assert read_roster(text.encode()) == NAMES


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "column headed"),
        (b"ada\ngrace\n", "column headed"),
        (b"name\n\n", "no names"),
        (b"name\nAda\n\nADA\n", "ADA twice, on lines 2 and 4"),
        (b"name\nAda\n" + b"x" * 65, "Line 3"),
        (b"name\nA\x1b[2J\n", "Line 2"),
        (b'name,group\nAda,"7b\nGrace,7c\n', "Line 2 .* a quote that never ends"),
        (b"```\nname\nAda\n```\n", "Line 4 .* for a name"),
        ("name\nZoë".encode("cp1252"), "UTF-8"),
        ("name\nAda".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_roster_names_its_fault(data, complaint):
    with pytest.raises(FracasError, match=complaint):
        read_roster(data)


@given(
    st.lists(st.from_regex(r"[a-z][a-z,;\"'=é]{0,9}", fullmatch=True), min_size=1, unique=True),
    st.sampled_from(",;\t"),
)
def test_what_a_spreadsheet_writes_is_read_back(names, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["seat", "Bot"], *enumerate(names)])
    assert read_roster(text.getvalue().encode()) == names
