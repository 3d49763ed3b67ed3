"""Writes CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import Iterable


def _as_text(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell


def csv_bytes(rows: Iterable[Iterable[object]], marked: bool = True) -> bytes:
    """In UTF-8. Unless it is `marked` as that, Excel misreads names that are not ASCII."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig" if marked else "utf-8")
