"""How a battle looks."""

from msgspec import structs

from fracas_games.drawing import AnyPart, Bar, Circle, Drawing, Gauge, Layer, Rectangle, Sector, Text, mix
from fracas_games.tanks.teams import has_teams
from fracas_protocol.tanks import Rules

RADAR_RANGE = 1200
HEADINGS = ("heading", "gun_heading", "radar_heading")
MARGIN = 24  # Room for the label of a tank at the wall.
BLACK, STEEL, FLAME, FLASH = "#080b10", "#56637a", "#ff9d3c", "#fff4d6"
FADING = mix(1, age=-1)

# A crowd's beams are drawn shorter, or they would hide the field. The chosen tank's has its true range.
BEAM_LENGTH, SWEPT = mix(55, share=900), mix(sweep=-1)
BEAM = (
    Sector(BEAM_LENGTH, SWEPT, fades=True, angle="radar_heading", fill="player", opacity=mix(radar=0.3)),
    Sector(BEAM_LENGTH, 0.7, fades=True, angle="radar_heading", fill="player", opacity=mix(radar=0.6)),
    Sector(
        RADAR_RANGE, SWEPT, angle="radar_heading", fill="player", opacity=mix(-0.1, chosen=0.1, radar=0.1)
    ),
)
WALLS = tuple(
    Rectangle(
        mix(outside, width=1),
        mix(outside, height=1),
        x=mix(width=0.5),
        y=mix(height=0.5),
        stroke=paint,
        thickness=outside,
    )
    for outside, paint in ((2 * MARGIN, "#0b0f16"), (2, "#3a475c"))
)
TANK = (
    Circle(29, stroke="light", thickness=1.5, opacity="chosen"),
    Rectangle(36, 8, angle="heading", aside=-14, fill=STEEL, stroke=BLACK),
    Rectangle(36, 8, angle="heading", aside=14, fill=STEEL, stroke=BLACK),
    Rectangle(31, 23, angle="heading", fill="player", stroke=BLACK),
    Rectangle(3, 17, angle="heading", ahead=12.5, fill="dark"),
    Rectangle(24, 5, angle="gun_heading", ahead=15, fill="light", stroke=BLACK),
    Circle(8.5, fill="dark", stroke=BLACK),
    Rectangle(2.5, 11, angle="radar_heading", ahead=2, fill="light", opacity="radar"),
)
LABEL = (
    Bar(38, 4, mix(energy=0.01), aside=-30, fill="player"),
    Text("{player}", aside=33, fill="light"),
)
TRAIL = (Circle(mix(1.2, power=0.6, age=-1), fill="player", opacity=mix(0.5, age=-0.5)),)
BULLET = (Circle(mix(2, power=0.9), fill="light", stroke="player", thickness=1.5),)
IMPACT = (
    Circle(mix(5, power=2, age=-4), fill=FLASH, opacity=FADING),
    Circle(mix(7, power=3, age=18), stroke="player", thickness=2, opacity=FADING),
)
WRECK = tuple(Rectangle(30, 5, angle=angle, fill="player", opacity=mix(3, age=-3)) for angle in (45, 135))
EXPLOSION: tuple[AnyPart, ...] = (
    Sector(mix(56, age=60), 360, fades=True, fill=FLAME, opacity=mix(1.4, age=-1.5)),
    Circle(mix(20, age=-40), fill=FLASH),
    Circle(mix(36, age=110), stroke="player", thickness=mix(5, age=-4), opacity=FADING),
    *(
        Rectangle(9, 3, angle=angle, ahead=mix(34, age=70 + angle % 60), fill=FLASH, opacity=FADING)
        for angle in range(10, 360, 41)
    ),
)

DRAWING = Drawing(
    width="width",
    height="height",
    margin=MARGIN,
    zero_angle=-90,
    clockwise=True,
    grid=100,
    glides=("x", "y", "sweep"),
    turns=HEADINGS,
    gauge=Gauge("energy", 100),
    layers=(
        Layer("tank", BEAM),
        Layer(None, WALLS),
        Layer("explosion", WRECK, lasts=60),
        Layer("bullet", TRAIL, lasts=3),
        Layer("tank", TANK),
        Layer("bullet", BULLET),
        Layer("impact", IMPACT, lasts=10),
        Layer("explosion", EXPLOSION, lasts=36),
        Layer("tank", LABEL),
    ),
)
NUMBER = Layer("tank", (Text("{number}", size=11, ahead=-27, aside=-30, fill="light"),))


def drawing(rules: Rules) -> Drawing:
    return structs.replace(DRAWING, layers=(*DRAWING.layers, NUMBER)) if has_teams(rules) else DRAWING
