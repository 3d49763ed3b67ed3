"""Trees without a game: their text, their breeding, and what they order."""

import math
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas import rtb
from fracas_bots.rtb.genetic import interpreter, machine, species
from fracas_bots.rtb.genetic.instructions import SETS
from fracas_bots.rtb.genetic.pruning import prune
from fracas_bots.rtb.genetic.text import parse_tree, read_tree, write_tree
from fracas_protocol.errors import FracasError
from fracas_protocol.rtb import Collision

HEAD = "fracas-tree 1\ninstructions 4\n"
THINGS = ["robot", "shot", "wall", "cookie", "mine"]
any_set, any_seed = st.sampled_from(list(SETS)), st.integers(0, 2**32)


def view(time=1.0, seen="wall", distance=9.0, angle=0.0, speed=0.0, energy=100.0, hits=()):
    me = rtb.Me(x=0, y=0, heading=0, speed=speed, cannon_angle=angle, energy=energy, charge=30, alive=True)
    radar = rtb.Radar(object=seen, distance=distance, angle=angle, energy=0, teammate=False, earlier_events=0)
    return rtb.View(time, 2, me, radar, [Collision(*hit) for hit in hits])


def orders(tree, *views):
    memory, given = species.bot_running(tree.code).fresh_memory(), []
    for one in views:
        given.append(rtb.Order())
        interpreter.tick(one, memory, given[-1])
    return given


def random_views(random, count):
    def one(tick):
        hits = [(random.choice(THINGS), random.uniform(-9, 9)) for _ in range(random.randrange(3))]
        amounts = [
            random.choice(values) for values in ([1, 2, 4, 7, 11, 15], [-1, 0, 1], [0, 0.7, 1.5, 3, 5])
        ]
        return view(tick / 20, random.choice(THINGS), *amounts, random.randrange(0, 120, 10), hits)

    return [one(tick) for tick in range(count)]


@pytest.mark.parametrize(
    ("number", "body"),
    [
        (1, "conc2\nfirst: rradar 1\nthen: ifmine\nyes: shot 1\nno: brake 1"),
        (2, "conc2\nfirst: rradarmax\nthen: ifmine\nyes: shotmax\nno: brakemax"),
        (3, "conc2\nfirst: rotate radar - 1\nthen: ifsee mine\nyes: shot 1\nno: brake 1"),
    ],
)
def test_the_first_three_sets_can_say_the_same(number, body):
    tree = parse_tree(f"fracas-tree 1\ninstructions {number}\n{body}")
    turning = rtb.Turn("rotate", -2 * math.pi / 3)
    expected = [rtb.Order(shoot=30, radar=turning), rtb.Order(brake=1, radar=turning)]
    assert orders(tree, view(seen="mine"), view()) == expected


@pytest.mark.parametrize(
    ("test", "true", "false"),
    [
        ("ifsee {} robot", {"seen": "robot"}, {"seen": "shot"}),
        ("ifcollision {} wall", {"hits": [("wall", 0), ("shot", 1)]}, {"hits": [("shot", 1)]}),
        ("ifdistance {} close", {"distance": 2.9}, {"distance": 3}),
        ("ifspeed {} normal", {"speed": 1.9}, {"speed": 2}),
    ],
)
def test_before_is_one_tick_behind_now_and_stays_in_its_round(test, true, false):
    views = [view(0, **false), view(**true), view(**false), view(**true), view(0, **false)]
    for moment, expected in (("now", [0, 30, 0, 30, 0]), ("before", [0, 0, 30, 0, 0])):
        tree = parse_tree(f"{HEAD}{test.format(moment)}\nyes: shot 1\nno: brake 0")
        assert [order.shoot for order in orders(tree, *views)] == expected


def test_ifrelational_compares_now_with_before():
    tree = parse_tree(HEAD + "ifrelational distance\nless: accel 1\nsame: accel 0\nmore: accel_ 1")
    views = [view(time, distance=distance) for time, distance in enumerate([5, 4, 4, 6])]
    assert [order.accelerate for order in orders(tree, *views)] == [0, 2, 0, -0.5]


def test_shots_add_up_and_the_last_other_command_counts():
    tree = parse_tree(
        HEAD
        + "conc2\nfirst: conc2\nfirst: shot 0\nthen: sweep 1\nthen: conc2\nfirst: shot 1/2\nthen: sweep 1/2"
    )
    sweep = rtb.Turn("sweep", math.pi / 2, low=-math.pi / 4, high=math.pi / 4)
    assert orders(tree, view()) == [rtb.Order(shoot=15.5, cannon=sweep, radar=sweep)]


def test_rotateto_faces_the_last_collision_the_short_way():
    [_, order] = orders(parse_tree(HEAD + "rotateto rall collision"), view(hits=[("shot", 7.0)]), view())
    assert (order.body.kind, order.body.angle) == ("rotate_by", pytest.approx(7 - math.tau))
    assert (order.cannon.kind, order.cannon.angle) == ("rotate_to", 0)


def fifth(body):
    return parse_tree(f"fracas-tree 1\ninstructions 5\n{body}")


def test_aim_allows_for_the_shooters_own_velocity():
    seen, moved = view(0, "robot", 10 - math.pi / 8), view(0.05)
    moved.me.y = 0.1  # 2 m/s across the line of fire, which is 10 m or one second long.
    still, moving = orders(fifth("aim 0"), seen, moved)
    assert (still.cannon.angle, moving.cannon.angle) == pytest.approx((0, math.atan2(-2.1, 10)), abs=1e-4)


def test_aim_leads_by_a_share_of_the_rivals_velocity():
    first = view(0, "robot", math.hypot(10, 1) - math.pi / 8, math.atan2(-1, 10))
    views = first, view(1, "robot", 10 - math.pi / 8)
    for lead, metres in (("0", 0), ("1/2", 0.5), ("1", 1)):
        assert orders(fifth(f"aim {lead}"), *views)[1].cannon.angle == pytest.approx(math.atan2(metres, 10))


def test_track_widens_until_it_spins_and_a_new_round_forgets():
    views = view(0, "robot", angle=1), view(1), view(4), view(4.05, "robot"), view(0)
    radars = [order.radar for order in orders(fifth("track steadily"), *views)]
    assert [radar.kind for radar in radars] == ["sweep", "sweep", "rotate", "sweep", "rotate"]
    assert [radar.high for radar in radars[:2]] == pytest.approx([1.08, 2.08])


@settings(max_examples=30)
@given(any_set, any_seed)
def test_text_code_and_pruning_keep_what_a_tree_does(number, seed):
    random, breeder = Random(seed), species.breeder(number, 11)
    tree = breeder.grow(8, True, random)
    assert parse_tree(write_tree(tree, number, "two\nlines")).code == tree.code
    assert write_tree(breeder.decode(tree.code), number) == write_tree(tree, number)
    views = random_views(random, 150)
    assert orders(prune(tree), *views) == orders(tree, *views)


def test_pruning_drops_what_an_earlier_test_rules_out():
    tree = parse_tree(HEAD + "ifsee now robot\nyes: ifsee now wall\nyes: accel 1\nno: shot 1\nno: brake 1")
    assert prune(tree).code == parse_tree(HEAD + "ifsee now robot\nyes: shot 1\nno: brake 1").code


def test_ramped_half_and_half():
    trees = species.breeder(4, 11).ramped(200, 7, Random(1))
    assert Counter(tree.height for tree in trees[::2]) == dict.fromkeys(range(3, 8), 20)
    for full in trees[::2]:
        assert all(branch.height == fork.height - 1 for fork in full for branch in fork.branches)
    assert max(tree.height for tree in trees[1::2]) <= 7
    assert sum(tree.size for tree in trees[1::2]) < sum(tree.size for tree in trees[::2]) / 2
    assert len({tree.code for tree in trees}) == 200


def test_a_tall_full_tree_stops_at_the_most_statements():
    tree = species.breeder(4, 40).grow(40, True, Random(1))
    assert machine.MOST_STATEMENTS - 4 < tree.size <= machine.MOST_STATEMENTS
    assert orders(parse_tree(write_tree(tree, 4)), view())


@settings(max_examples=30)
@given(any_set, any_seed)
def test_breeding_keeps_types_and_the_height(number, seed):
    random, breeder = Random(seed), species.breeder(number, 6)
    trees = breeder.ramped(8, 6, random)
    seen = set()
    for _ in range(60):
        trees[:2] = breeder.cross(*random.sample(trees, 2), random)
        trees[2] = breeder.mutate(trees[2], random)
        for tree in trees[:3]:
            assert tree.height <= 6
            assert parse_tree(write_tree(tree, number)).code == tree.code
            seen.add(tree.code)
    assert len(seen) > 30


def test_crossover_swaps_subtrees_and_terminals_and_loses_nothing():
    breeder, random = species.breeder(4, 11), Random(1)
    mother = parse_tree(HEAD + "ifsee now robot\nyes: shot 1\nno: sweep 1")
    father = parse_tree(HEAD + "ifcollision before mine\nyes: accel 0\nno: brake 0")

    def words(*trees):
        return Counter(word for tree in trees for node in tree for word in str(node.statement).split())

    statements = set()
    for _ in range(500):
        children = breeder.cross(mother, father, random)
        assert words(*children) == words(mother, father)
        statements |= {str(node.statement) for child in children for node in child}
    assert {"ifsee now mine", "ifsee before robot", "accel 1"} <= statements


def test_a_file_as_people_save_it(tmp_path):
    clean = HEAD + "ifsee now robot\n  yes: shot 1\n  no: sweep 1\n"
    typed = "\ufeff\n# mine\n" + clean.upper().replace("  ", "\t").replace(": ", ":").replace(
        "\n", " \r\n\r\n"
    )
    (tmp_path / "a.tree").write_bytes(typed.encode())
    assert read_tree(tmp_path / "a.tree").code == parse_tree(clean).code


def wide(depth):
    return f"conc2\nfirst: {wide(depth - 1)}\nthen: {wide(depth - 1)}" if depth else "shot 1"


FAULTS = {
    "Line 1: A tree needs a line here such as `fracas-tree 1`": "",
    "has the format 2": "fracas-tree 2\n",
    "Line 2: Unknown instruction set '6'": "fracas-tree 1\ninstructions 6",
    "A statement is missing": HEAD,
    "Line 3: Unknown function 'shoot'. Did you mean 'shot'": HEAD + "shoot 1",
    "Unknown quantity 'robot'": HEAD + "shot robot",
    "Write this as `shot 0|1/2|1`": HEAD + "shot",
    "on line 3 still needs its branch `yes:`": HEAD + "ifsee now robot\nno: shot 1",
    "Line 4: The tree is already complete": HEAD + "shot 1\nshot 1",
    "on 40 levels": HEAD + "conc2\nfirst: " * 5000,
    "at most 2,048 statements": HEAD + wide(11),
    "1,000,000 characters at most": HEAD + "shot 1" + " " * 1_000_000,
    "not in UTF-8": HEAD + "shot \udcff",
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_faulty_file_is_refused_with_its_cause(tmp_path, cause):
    (tmp_path / "a.tree").write_bytes(FAULTS[cause].encode(errors="surrogateescape"))
    with pytest.raises(FracasError) as refusal:
        read_tree(tmp_path / "a.tree")
    assert cause in str(refusal.value)


def test_a_drawing_has_every_statement_and_no_two_in_one_place():
    tree = read_tree(species.SHIPPED)
    boxes = [one for one in species.draw(None).axes[0].texts if one.get_bbox_patch()]
    assert Counter(box.get_text() for box in boxes) == Counter(str(node.statement) for node in tree)
    assert len({box.get_position() for box in boxes}) == tree.size
