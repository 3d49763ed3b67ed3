"""Reads a list of names as a spreadsheet saves it."""

import csv
import io
import string

from fracas_protocol.errors import FracasError
from fracas_server.names import clean_name

HEADINGS = ("bot", "name")  # In order of preference.


def read_roster(data: bytes) -> list[str]:
    """The column headed `bot` or `name`, whatever stands above or beside it."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeError:
        raise FracasError('The roster is not in UTF-8. Save it as "CSV UTF-8".') from None
    names: dict[str, tuple[int, str]] = {}
    for line, cell in _column(text):
        try:
            name = clean_name(" ".join(cell.split()))
        except FracasError as error:
            raise FracasError(f"Line {line} of the roster: {error}") from None
        if not name.strip(string.punctuation):  # As a ruled line or a code fence is.
            raise FracasError(f"Line {line} of the roster has {name} for a name. Remove it.")
        if name.casefold() in names:
            raise FracasError(
                f"The roster has {name} twice, on lines {names[name.casefold()][0]} and {line}."
            )
        names[name.casefold()] = line, name
    if not names:
        raise FracasError("The roster has no names under its heading.")
    return [name for _, name in names.values()]


def _column(text: str) -> list[tuple[int, str]]:
    """The cells under the heading, with their lines. The heading's own row shows the separator."""
    for heading in HEADINGS:
        for separator in "\t;,":  # In this order, so that a lone column may hold unquoted commas.
            rows = _rows(text, separator)
            for index, (_, row) in enumerate(rows):
                cells = [cell.strip().casefold() for cell in row]
                if heading in cells:
                    if rows[-1][1]:
                        raise FracasError(f"Line {rows[-1][0]} of the roster opens a quote that never ends.")
                    column = cells.index(heading)
                    below = [(line, "".join(row[column : column + 1])) for line, row in rows[index + 1 :]]
                    return [(line, cell) for line, cell in below if cell.strip()]
    raise FracasError("The roster needs a column headed `name`, or `bot`.")


def _rows(text: str, separator: str) -> list[tuple[int, list[str]]]:
    """Each with the line that it begins on. The last is empty, unless an open quote has swallowed it."""
    lines = io.StringIO(text + "\n\n\n", newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for row in reader:
            rows.append((line, row))
            line = reader.line_num + 1
    except csv.Error as error:
        raise FracasError(f"Line {line} of the roster: {error}.") from None
    return rows
