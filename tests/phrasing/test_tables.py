import random

import pytest

from mcq_studio.errors import StudioError
from mcq_studio.tables import read_table, table_bytes


def read(tmp_path, content):
    (tmp_path / "table.csv").write_bytes(content)
    return read_table(tmp_path / "table.csv", lambda names: "first name" in names, "a column of first names")


@pytest.mark.parametrize(
    "content",
    [
        'First name,Town\nZoë,"Łódź, PL"\n'.encode(),
        "FIRST_NAME;town\r\nZoë;Łódź, PL\r\n".encode("utf-8-sig"),
        "First name\tTown\nZoë\tŁódź, PL".encode("utf-16"),
        'Class list, autumn\n\nFirst name:, Town,,\n,,\n Zoë , "Łódź, PL",,\nFirst name:,Town\n'.encode(),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content):
    table = read(tmp_path, content)
    assert table.names == ["first name", "town"]
    assert [row.cells for row in table.rows] == [("Zoë", "Łódź, PL")]


def test_rows_are_numbered_as_in_a_spreadsheet_and_padded(tmp_path):
    table = read(tmp_path, b'Title\nfirst name,town\n"A\nB",x\n\nC\n')
    assert [(row.number, row.cells) for row in table.rows] == [(3, ("A\nB", "x")), (5, ("C", ""))]


def test_an_open_quote_does_not_swallow_the_rows_after_it(tmp_path):
    with pytest.raises(StudioError, match="row 2: a quotation mark is never closed"):
        read(tmp_path, b'first name,town\n"Ann,Leeds\nBo,York\n')


def test_formulas_are_written_as_text_and_numbers_as_numbers():
    assert table_bytes([["=1+1", "@A1", "-2+3", "-2.5"]]).decode("utf-8-sig") == "'=1+1,'@A1,'-2+3,-2.5\r\n"


def test_exact_cells_are_kept_from_a_spreadsheets_rewriting():
    content = table_bytes([["007", "1/2", "1e5", "TRUE", " a", "42", "-5", "2 kg"]], exact=True)
    assert content.decode("utf-8-sig") == "'007,'1/2,'1e5,'TRUE,' a,42,-5,2 kg\r\n"


def test_exact_cells_read_back_unchanged(tmp_path):
    chance = random.Random(1)
    cells = ["".join(chance.choices("=+-@'\",;\n 01eż", k=chance.randint(1, 4))) for _ in range(4000)]
    rows = list(zip(cells[::2], cells[1::2], strict=True))
    table = read(tmp_path, table_bytes([("first name", "town"), *rows], exact=True))
    assert [row.cells for row in table.rows] == rows
