"""The timeline's outline, as a spectator gathers it."""

from pathlib import Path

import numpy as np

from fracas_server.replays.replay import open_replay
from fracas_server.web import showing


async def test_an_outline_never_goes_back_when_its_replay_is_opened_anew(monkeypatch):
    replay = open_replay(Path(__file__).parents[1] / "formats/replay-1.fracas")
    monkeypatch.setattr(showing, "OUTLINE_BLOCKS", 0)  # As with a long one, of which a request reads little.
    for start, covered in ((5, 5), (len(replay) + 9, len(replay))):
        assert np.frombuffer(await showing.Showing(replay).outline(start), "<i4").tolist() == [covered]
