"""A stretch of a replay as an animated GIF."""

import bisect
import io
import itertools
import math
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw

from fracas_games.drawing import Drawing
from fracas_games.film import ROUND, TICK
from fracas_protocol.errors import FracasError
from fracas_server.numerals import points
from fracas_server.replays.painter import Frame, Painter, color_of, font_of, label_of
from fracas_server.replays.replay import Replay

DEFAULT_WIDTH, NARROWEST, WIDEST = 480, 160, 1920
USUAL_PICTURES = 600  # Unless a step is given.
MOST_PIXELS = 400_000_000  # In all pictures together. Each takes a byte until the file is written.
_LEADERS = 3
_ENDING_TICKS = 24  # For a round's last effects to play out.
_LAST_PICTURE_MS = 1500


def write_gif(
    replay: Replay,
    path: Path,
    *,
    start: int | None = None,
    stop: int | None = None,
    width: int | None = None,
    step: int | None = None,
) -> int:
    """Shows every `step`th tick from `start` to `stop`, both included. Gives the number of pictures.

    By default it shows the whole match, skipping as many ticks as it takes to keep the file small.
    `width` bounds the field's height too.
    """
    header, width = replay.header, DEFAULT_WIDTH if width is None else width
    if not NARROWEST <= width <= WIDEST:
        raise FracasError(f"A GIF is {NARROWEST} to {WIDEST} pixels wide, not {width}.")
    if step is not None and step < 1:
        raise FracasError(f"A GIF's step is 1 tick or more, not {step}.")
    rows = _rows_of(replay, start, stop)
    step = step or max(2, math.ceil(len(rows) / USUAL_PICTURES))
    painter = Painter(header.film.drawing, header.rules, header.players, width)
    most = MOST_PIXELS // (width * (painter.size[1] + _strip_height(width)))
    if len(rows) // step + _ENDING_TICKS > most:
        raise FracasError(
            f"That takes {len(rows) // step:,} pictures, and a GIF of this width holds "
            f"{most - _ENDING_TICKS:,}. Choose fewer ticks, a longer step or a smaller width."
        )
    pictures = _pictures(replay, painter, rows, step)
    first = next(pictures)
    palette = _palette(first, header.film.drawing, len(header.players))
    indexed = [
        one.quantize(palette=palette, dither=Image.Dither.NONE) for one in itertools.chain([first], pictures)
    ]
    # Browsers slow down a GIF that asks for less than 20 ms. A long step plays faster than life.
    delay = max(round(100 * min(step, 2) / header.film.drawing.ticks_a_second), 2) * 10
    delays, encoded = [delay] * (len(indexed) - 1) + [_LAST_PICTURE_MS], io.BytesIO()
    indexed[0].save(encoded, "GIF", save_all=True, append_images=indexed[1:], duration=delays, loop=0)
    try:
        path.write_bytes(encoded.getbuffer())
    except OSError as error:
        raise FracasError(f"Cannot write {path}: {error.strerror}.") from None
    return len(indexed)


def _rows_of(replay: Replay, start: int | None, stop: int | None) -> range:
    def tick_of(row: int) -> int:
        return int(replay.rows(row, 1)[0, TICK])

    # A round starts at the tick that the last one ended on.
    every, last = range(len(replay)), tick_of(len(replay) - 1)
    start, stop = start or 0, last if stop is None else min(stop, last)
    if not 0 <= start <= stop:
        raise FracasError(f"There are no such ticks. This replay runs from 0 to {last:,}.")
    first = max(bisect.bisect_right(every, start, key=tick_of) - 1, 0)
    return range(first, max(bisect.bisect_left(every, stop, key=tick_of), first) + 1)


def _pictures(replay: Replay, painter: Painter, shown: range, step: int) -> Iterator[Image.Image]:
    first, round = max(shown.start - painter.memory, 0), -1
    frames: deque[Frame] = deque(maxlen=painter.memory + 1)
    rows = itertools.chain.from_iterable(replay.blocks(first))
    for number, row in zip(range(first, shown.stop), rows, strict=False):
        if row[ROUND] != round:
            round = int(row[ROUND])
            frames.clear()
        until_next = min((shown.start - number) % step, shown[-1] - number)
        if until_next <= painter.memory:
            frames.append(list(replay.figures(row)))
        if number >= shown.start and not until_next:
            yield _with_scores(painter.paint(frames), replay, frames[-1], round)
    if shown.stop == len(replay) or replay.rows(shown.stop, 1)[0, ROUND] != round:
        for overtime in range(min(step, 2), _ENDING_TICKS, min(step, 2)):
            yield _with_scores(painter.paint(frames, overtime), replay, frames[-1], round)


def _strip_height(width: int) -> int:
    return max(width // 22, 16)


def _with_scores(field: Image.Image, replay: Replay, frame: Frame, round: int) -> Image.Image:
    """Under the field: the leaders in seat order, as many as fit, and the round."""
    height, players = _strip_height(field.width), replay.header.players
    picture = Image.new("RGB", (field.width, field.height + height), "#0b0f16")
    picture.paste(field)
    pen, font, middle = ImageDraw.Draw(picture), font_of(height * 5 // 8), field.height + height * 0.4
    caption, x = f"Round {round + 1} of {replay.header.rounds}", height * 0.6
    pen.text((field.width - x, middle), caption, "#94a1b5", font, "rm")
    room = field.width - 2 * x - font.getlength(caption)
    scores = {int(one.get("player", -1)): one.get("score", 0) for name, one in frame if name == "status"}
    for player in sorted(sorted(range(len(players)), key=lambda one: -scores.get(one, 0))[:_LEADERS]):
        text = f"{label_of(player, players[player])}: {points(scores.get(player, 0))}"
        if x + font.getlength(text) < room:
            pen.text((x, middle), text, color_of("player", player), font, "lm")
            x += font.getlength(text) + height
    return picture


def _palette(first: Image.Image, drawing: Drawing, players: int) -> Image.Image:
    """One for all pictures, so that nothing flickers: the first's colours, and blends for later."""
    colors = (first.quantize(40).getpalette() or [])[: 3 * 40]
    parts = [part for layer in drawing.layers if layer.figure for part in layer.parts]
    paints = {paint for part in parts for paint in (part.fill, part.stroke) if paint} - {"dark"} | {"player"}
    inks = sorted({color_of(paint, player) for player in range(players) for paint in paints})[:215]
    ground, steps = color_of(drawing.ground, 0), min(215 // len(inks), 32)
    for ink, step in itertools.product(inks, range(1, steps + 1)):
        colors += [
            round(dark + (bright - dark) * (step / steps) ** 1.5)
            for dark, bright in zip(ground, ink, strict=True)
        ]
    palette = Image.new("P", (1, 1))
    palette.putpalette(colors)
    return palette
