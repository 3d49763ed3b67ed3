"""The adapter between real kernels and real UDP sockets, a cycle at a time."""

import contextlib
import re
import select
import socket
from concurrent.futures import ThreadPoolExecutor

import msgspec
import numpy as np
import pytest
from msgspec import inspect

from fracas_adapters.robocup import fixture
from fracas_adapters.robocup.adapter import Adapter
from fracas_adapters.robocup.squad import Options
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import Error, Start, Ticks
from fracas_protocol.records import packer, reader
from fracas_protocol.soccer import DECLARATION, Order
from soccer_match import Trained
from support import PATIENCE, wait_for

ORDERS = DECLARATION.layout.order
read_order = reader(ORDERS, inspect.type_info(Order), "order")


class Client:
    def __init__(self, port, request):
        self.link, self.server, self.heard = socket.socket(type=socket.SOCK_DGRAM), ("127.0.0.1", port), []
        self.link.bind(("127.0.0.1", 0))
        self.link.settimeout(PATIENCE)
        self.send(request)

    def send(self, text):
        self.link.sendto(text.encode("latin-1") + b"\0", self.server)

    def until(self, *beginnings):
        """The first message that begins so. All are kept in `heard`."""
        while True:
            datagram, self.server = self.link.recvfrom(8192)
            self.heard.append(datagram.decode().removesuffix("\0"))
            if self.heard[-1].startswith(beginnings):
                return self.heard[-1]

    def has_news(self):
        return bool(select.select([self.link], [], [], 0)[0])

    def last(self, beginning):
        return next(text for text in reversed(self.heard) if text.startswith(beginning))

    def count(self, command):
        return int(re.search(rf"\({command} (\d+)\)", self.last("(sense_body"))[1])


class Stadium:
    """The adapter holds one side of three. `team` has those who answer in each cycle, by number."""

    def __init__(self, stack, you=0, deadline_ms=0, options=None, **rules):
        self.stack, self.side, self.team = stack, "lr"[you], {}
        self.match = Trained(**rules)
        self.adapter = stack.enter_context(contextlib.closing(Adapter([], Options(port=0, **options or {}))))
        self.gate = self.adapter._spare.gate
        self.pool = stack.enter_context(ThreadPoolExecutor(1))
        self.seats = {seat: name for seat, name in enumerate(self.match.names) if name[0] == self.side}
        rules = {"team_size": 3, "mixed_types": False} | rules
        rules.setdefault("kick_off_wait", 20)
        self.news = [
            Start(
                seat, "m", "soccer", you, ["Home side", "Away"], 1, 1, deadline_ms, rules, None, int(name[1:])
            )
            for seat, name in self.seats.items()
        ]

    def join(self, request="(init Us (version 18))", coach=False):
        client = Client(self.gate.port + 2 * coach, request)
        self.stack.enter_context(client.link)
        return client

    def fill(self):
        self.team = {1: self.join("(init Us (version 18) (goalie))"), 2: self.join(), 3: self.join()}
        return self

    def ticks(self):
        places = [seat for seat, name in self.seats.items() if self.match[name].playing or name[1:] == "0"]
        views, lists = self.match.batch.observe_bytes(np.array(places))
        return Ticks(
            "soccer", bytes(views), dict(zip(self.match.wire.list_names, map(bytes, lists), strict=True))
        )

    def begin(self):
        news, self.news = [*self.news, self.ticks()], []
        self.answer = self.pool.submit(self.adapter.answer, news)

    def finish(self, commands=None, **rivals):
        for number, client in list(self.team.items()):
            if client.until("(think)", f"(hear {self.match.match.time} referee time_over") != "(think)":
                del self.team[number]
                continue
            if number in (commands or {}):
                client.send(commands[number])
            client.send("(done)")
        [self.acts] = self.answer.result(PATIENCE)
        rows = packer(ORDERS).iter_unpack(self.acts.orders)
        self.orders = {self.seats[row[0]]: msgspec.structs.asdict(read_order(row)) for row in rows}
        self.match.step(**self.orders, **rivals)

    def cycle(self, commands=None, **rivals):
        self.begin()
        self.finish(commands, **rivals)

    def with_coach(self, first_words=()):
        """Through the first cycle. The coach says those things once ten cycles have passed."""
        self.fill()
        coach = self.join(coach=True)
        self.begin()
        coach.until("(init")
        coach.send("(eye on)")
        for cycle in range(fixture.REHEARSALS):
            coach.until("(think)")
            for text in first_words if cycle == 11 else ():
                coach.send(text)
            coach.send("(done)")
        self.team[0] = coach
        self.finish()
        return coach


@pytest.fixture
def stadium():
    with contextlib.ExitStack() as stack:
        yield lambda **settings: Stadium(stack, **settings)


def test_the_goalie_is_number_one_and_each_is_answered_from_a_port_of_its_own(stadium):
    venue = stadium(you=1)
    venue.team = {2: venue.join(), 1: venue.join("(init Us (version 18) (goalie))"), 3: venue.join()}
    venue.cycle()
    for number, client in venue.team.items():
        assert client.heard[0] == f"(init r {number} before_kick_off)"
        kinds = [text.split()[0] for text in client.heard[1:]]
        assert kinds[:20] == ["(server_param", "(player_param", *["(player_type"] * 18]
        assert kinds[20:] == ["(ok", "(sense_body", "(see", "(think)"]
    assert len({venue.gate.port, *(client.server[1] for client in venue.team.values())}) == 4
    assert '(p "Home_side"' in venue.team[1].last("(see")


@pytest.mark.parametrize(
    ("request_text", "error"),
    [
        ("(init Them (version 18))", "no_more_team"),
        ("(init Us (version 18) (goalie))", "no_more_player_or_goalie_or_illegal_client_version"),
        ("(init Us (version 7))", "illegal_client_version"),
        ("(reconnect Them 1)", "no_such_team_or_player"),
        ("\xff" * 9000, "unknown_command"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_newcomer_who_cannot_play_is_told_why(stadium, request_text, error):
    venue = stadium().fill()
    newcomer = venue.join(request_text)
    venue.cycle()
    assert newcomer.until("(") == f"(error {error})"


def test_a_coach_or_player_with_no_seat_is_sent_home_in_good_order(stadium):
    venue = stadium().fill()
    spare, coach = venue.join(), venue.join(coach=True)
    venue.cycle()
    venue.cycle()
    for client, welcome in ((spare, "(init l 11 before_kick_off)"), (coach, "(init l ok)")):
        assert client.until("(hear") == "(hear 0 referee time_over)"
        assert client.heard[0] == welcome


def test_only_what_was_carried_out_is_counted(stadium):
    venue = stadium().fill()
    venue.match.train("start")
    venue.match.place("l2", -0.5, 0)
    venue.cycle(
        {2: "(move 1 1)(kick 10 0)(dash 100)(turn_neck 5)(turn_neck 9)", 3: '(kick 9 0)(say "far too long")'}
    )
    assert (venue.orders["l2"]["action"], venue.orders["l2"]["turn_neck"]) == ("kick", 5)
    venue.cycle({3: "(tackle 0)(attentionto our 3)(attentionto opp 2)(pointto 10 0)"})
    assert [venue.team[2].count(name) for name in ("move", "kick", "dash", "turn_neck")] == [0, 1, 0, 1]
    assert [venue.team[3].count(name) for name in ("kick", "say")] == [0, 0]
    venue.cycle({3: "(tackle 0)(pointto off)"})
    venue.cycle()
    assert venue.orders["l3"]["listen_to"] == -2
    assert (
        "(arm (movable 3) (expires 18) (target 10 0) (count 1)) (focus (target r 2) (count 1)) "
        "(tackle (expires 8) (count 1))"
    ) in venue.team[3].last("(sense_body")


def test_an_order_that_the_server_dropped_is_not_counted_and_one_asked_for_again_is_repeated(stadium):
    venue = stadium().fill()
    again = venue.ticks()
    venue.cycle({1: "(turn_neck 5)", 2: "(turn_neck 5)"})
    assert venue.adapter.answer([again]) == [venue.acts]
    venue.news = [Error("late", "Late.", 0, 0)]
    venue.cycle()
    assert [venue.team[number].count("turn_neck") for number in (1, 2)] == [0, 1]


def test_bad_datagrams_get_an_error_and_strangers_are_not_heard(stadium):
    venue = stadium().fill()
    venue.cycle({1: "(turn 10)(dash", 2: "(turn 1)" + " " * 9000, 3: "\xff\xfe"})
    assert [order["action"] for order in venue.orders.values()] == ["turn", "none", "none"]
    stranger = venue.join("")
    stranger.server = venue.team[2].server
    stranger.send("(dash 100)")
    venue.cycle()
    assert venue.orders["l2"]["action"] == "none"
    assert all("(error illegal_command_form)" in client.heard for client in venue.team.values())


def test_calls_name_the_true_side_and_the_clock_stands_still_after_a_goal(stadium):
    venue = stadium(you=1).fill()
    venue.match.train("play_on")
    venue.match.place("ball", -52.0, 0, vx=-2)
    for _ in range(54):
        venue.cycle()
    heard = venue.team[2].heard
    calls = [text for text in heard if "referee" in text][-2:]
    assert calls == ["(hear 1 referee goal_r_1)", "(hear 1 referee kick_off_l)"]
    times = [int(text.split()[1]) for text in heard if text.startswith("(sense_body")]
    assert times == [0, *[1] * 51, 2, 3]


def test_a_player_who_is_sent_off_hears_of_it_and_the_rest_play_on(stadium):
    venue = stadium(foul_chance=1.0).fill()
    venue.match.train("play_on")
    for name, x in (("l2", 0.0), ("r2", 0.65), ("ball", 1.1)):
        venue.match.place(name, x, 0)
    venue.match["r2"].body = venue.match["r2"].next_body = venue.match["r2"].since_dash = 0
    venue.match["l2"].cards, offender = 1, venue.team[2]
    venue.cycle({2: "(tackle 0 on)"})
    venue.cycle()
    assert list(venue.team) == [1, 3]
    assert offender.heard[-2:] == ["(hear 0 referee red_card_l_2)", "(hear 0 referee time_over)"]
    assert "(hear 0 referee red_card_l_2)" in venue.team[3].heard


def test_a_coach_picks_all_its_types_in_a_short_line_up(stadium):
    venue = stadium(coaches=True, mixed_types=True, kick_off_wait=4)
    wishes = [(3, 9), (1, 0), (2, 9), (2, 17), (4, 5), (1, 18)]
    coach = venue.with_coach([f"(change_player_type {number} {kind})" for number, kind in wishes])
    for _ in range(4):
        venue.cycle()
    assert venue.match.mode == "kick_off_l"
    assert [venue.match[f"l{number}"].type for number in (1, 2, 3)] == [0, 17, 9]
    assert [text for text in coach.heard if text.startswith(("(warning", "(error"))] == [
        "(warning no_left_of_that_type)",
        "(warning no_such_player)",
        "(error out_of_range_player_type)",
    ]
    for client in (coach, venue.team[1]):
        assert (
            client.heard.count("(change_player_type 2 17)")
            == client.heard.count("(change_player_type 2)")
            == 1
        )


def test_the_right_teams_coach_sees_the_left_teams_frame_and_its_long_advice_arrives(stadium):
    venue = stadium(you=1, coaches=True)
    coach, advice = venue.with_coach(), f'(freeform "{"(pt 1 2)" * 16}")'
    venue.match.place("r2", 10.25, -20, vx=0.5, body=90, neck=-30)
    venue.cycle({0: f"(say {advice})", 2: '(say "a)b")'})
    assert '((p "Us" 2) 10.25 -20 0.5 0 90 -30)' in coach.last("(see_global")
    venue.match.train("play_on")
    venue.cycle({0: f"(say {advice})"})
    venue.cycle()
    assert '(hear 0 (p "Us" 2) "a)b")' in coach.heard
    assert coach.last("(error") == "(error cannot_say_freeform_while_playon)"
    assert venue.team[3].heard.count(f"(hear 0 online_coach_right {advice})") == 1


def test_a_crashed_player_is_not_waited_for_and_may_come_back(stadium):
    venue = stadium().fill()
    venue.cycle({2: "(turn 1)"})
    venue.team.pop(2).link.close()
    venue.cycle()
    back = venue.join("(reconnect Us 2)")
    venue.cycle()
    venue.team[2] = back
    venue.cycle()
    assert (back.heard[0], back.count("turn")) == ("(reconnect l before_kick_off)", 1)


def test_a_silent_player_costs_only_its_own_orders(stadium, monkeypatch, capsys):
    monkeypatch.setattr(fixture, "SILENCE_SECONDS", 1.5)
    venue = stadium(deadline_ms=600).fill()
    venue.cycle()
    del venue.team[2]
    for _ in range(20):
        venue.cycle({3: "(turn 5)"})
    assert venue.team[3].count("turn") >= 15
    assert capsys.readouterr().err.count("player 2 was not done in time") == 1


def test_a_team_that_has_wholly_gone_is_a_failure(stadium):
    venue = stadium().fill()
    venue.cycle()
    while venue.team:
        venue.team.popitem()[1].link.close()
    with pytest.raises(FracasError, match="Every player of the team has left"):  # noqa: PT012
        venue.cycle()
        venue.cycle()


def test_a_team_that_never_says_done_is_paced(stadium, capsys):
    venue = stadium().fill()
    for _ in range(2):
        venue.begin()
        for client in venue.team.values():
            client.until("(sense_body")
            client.send("(turn 5)")
        venue.answer.result(PATIENCE)
        venue.match.step()
    assert "never says (done), so the match goes in real time" in capsys.readouterr().err


def test_the_line_up_goes_on_while_a_slow_team_starts_and_the_first_to_come_is_kept_alive(stadium):
    venue = stadium(deadline_ms=10, options={"keep_alive_seconds": 0.01})
    goalie = venue.join("(init Us (version 18) (goalie))")
    wait_for(lambda: venue.cycle() or goalie.has_news())
    assert venue.orders["l1"] == msgspec.structs.asdict(Order())
    assert goalie.until("") == ""
    others = [venue.join(), venue.join()]
    wait_for(lambda: venue.cycle() or not venue.gate.waiting)
    assert [one.until("(init") for one in (goalie, *others)] == [
        f"(init l {n} before_kick_off)" for n in (1, 2, 3)
    ]
    goalie.until("(think)")
    wait_for(lambda: venue.cycle() or goalie.has_news())
    assert goalie.until("(score") == "(score 0 0 0)"
