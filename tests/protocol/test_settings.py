from typing import Literal

import pytest
from msgspec import Struct

from fracas_protocol.errors import FracasError, convert_settings


class Settings(Struct):
    rate: float = 1.0
    size: int | None = None
    gun: Literal["point", "neural"] = "point"


def test_values_are_read_as_people_type_them():
    typed = {"Rate": ".0005", "size": "+3", "gun": "Neural"}
    assert convert_settings(typed, Settings, "option") == Settings(0.0005, 3, "neural")


@pytest.mark.parametrize(
    ("typed", "cause"), [({"gun": "nueral"}, "Did you mean 'neural'"), ({"size": "1.5"}, "size")]
)
def test_a_wrong_value_is_named(typed, cause):
    with pytest.raises(FracasError, match=cause):
        convert_settings(typed, Settings, "option")
