"""Settings, options, addresses and codes, at their worst."""

import math

import pytest
from msgspec import Struct

from fracas_protocol.address import parse_address
from fracas_protocol.bot_options import split_options
from fracas_protocol.errors import FracasError, convert_settings, unknown
from fracas_protocol.text_files import read_text
from fracas_server.access.codes import CodeFile


class Settings(Struct):
    rate: float = 1.0
    word: str = ""
    words: list[list[str]] = []


def test_a_message_stays_short_and_can_be_sent_whatever_it_quotes():
    message = str(FracasError(f"The name {'x' * 10**6}\udcff is wrong.\nChoose another."))
    assert len(message) < 2000
    assert message.encode().endswith(b"xx\\udcff is wrong.\nChoose another.")
    assert len(str(unknown("game", "tanks" * 10**6, ["tanks"]))) < 150


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"rate": "nan"}, "`rate` must be a number"),
        ({"rate": math.nan}, "`rate` must be a number"),
        ({"rate": "\udcff"}, "`rate` .* not in UTF-8"),
        ({"word": "a\0b"}, "`word` holds a null character"),
        ({"words": [["a"], ["b", "\0"]]}, "`words` holds a null character"),
    ],
)
def test_a_setting_that_nothing_could_carry_is_refused(typed, cause):
    with pytest.raises(FracasError, match=cause):
        convert_settings(typed, Settings, "option")


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("mine:save=a.npz,Save=b.npz", "'save' of mine is given twice"),
        ("mine:gun=\udcff", "not in UTF-8"),
        ("mine:gun=\0", "null character"),
        ("a:b=" * 10**5, "at most 8,192 characters"),
    ],
    ids=range(4),
)
def test_a_bad_option_is_named(bot, cause):
    with pytest.raises(FracasError, match=cause):
        split_options(bot)


@pytest.mark.parametrize("text", ["local\0host", "alice@localhost", "localhost?7500", "localhost#7500"])
def test_no_part_of_an_address_is_passed_over(text):
    with pytest.raises(FracasError, match="is not an address"):
        parse_address(text)


@pytest.mark.parametrize(
    "pasted", ["abcd\u2013efgh", "\u201cABCD-EFGH\u201d.", "\ufeffABCD\u2011\u200bEFGH\r\n"]
)
def test_a_code_may_be_pasted_from_a_slide(tmp_path, pasted):
    (tmp_path / "code").write_text("ABCD-EFGH\n")
    code = CodeFile(tmp_path / "code", groups=2)
    assert (code.matches(pasted), code.matches(pasted + "J")) == (True, False)


def test_text_is_read_as_editors_save_it_or_else_refused(tmp_path):
    path = tmp_path / "file"
    path.write_bytes("\ufeffZoë\r\nb\rc\n".encode())
    assert read_text(path) == "Zoë\nb\nc\n"
    for content, cause in [
        ("ë".encode("utf-16"), "UTF-8"),
        (b"\xeb", "UTF-8"),
        (b" " * 1_000_001, "too long"),
    ]:
        path.write_bytes(content)
        with pytest.raises(FracasError, match=cause):
            read_text(path)
    with pytest.raises(FracasError, match="Cannot read"):
        read_text(tmp_path)
