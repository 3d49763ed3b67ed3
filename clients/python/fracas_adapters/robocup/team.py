"""A team's members in one round: who gets which seat, and what they all hear alike."""

from collections.abc import Sequence

from fracas_adapters.robocup.coach import Coach
from fracas_adapters.robocup.footballer import Footballer
from fracas_adapters.robocup.gate import MOST_PLAYERS, Applicant, Peer, say
from fracas_adapters.robocup.side import COACH, Member, Side
from fracas_protocol.messages import Start
from fracas_protocol.pitch import STOPPAGES
from fracas_protocol.soccer import Call, Substitution, View


class Team:
    def __init__(self, starts: Sequence[Start], real_time: bool) -> None:
        self.side = side = Side(starts[0], real_time)
        numbers = {start.seat: start.number or COACH for start in starts}
        # Those on the pitch, by number.
        self.players = {number: Footballer(side, number) for number in sorted(numbers.values()) if number}
        self.coach = Coach(side) if COACH in numbers.values() else None
        side.members = {**self.players, **({COACH: self.coach} if self.coach else {})}
        self.seats = {seat: side.members[number] for seat, number in numbers.items()}

    def admit(self, applicant: Applicant) -> None:
        """One for whom the match has no seat is let in, and sent home at once."""
        (peer, request, coaching), side = applicant, self.side
        if request.number:
            self._readmit(peer, request.number)
            return
        seat = self.coach if coaching else next((one for one in self.players.values() if not one.peer), None)
        member = seat or Member(side, MOST_PLAYERS)
        welcome = "ok" if coaching else f"{member.number} {side.mode()}"
        member.greet(peer, request.version, f"(init {side.letters['ours']} {welcome})")
        if not seat:
            member.dismiss()
        if coaching and not seat:
            say("this match has no seat for a coach, so the team plays without. See the rule `coaches`.")
        for player in self.players.values() if coaching else ():
            if player.clang:
                member.send(player.clang)

    def _readmit(self, peer: Peer, number: int) -> None:
        player, side = self.players.get(number), self.side
        playing = side.view.mode == "play_on"
        if player and player.peer and not playing:
            player.greet(peer, player.version, f"(reconnect {side.letters['ours']} {side.mode()})")
        else:
            peer.send(f"(error {'cannot_reconnect_while_playon' if playing else 'no_such_team_or_player'})")
            peer.close()

    def announce(self, view: View) -> None:
        """A tick's calls and substitutions, from any one view of it: a player who is sent off gets none."""
        side, coach = self.side, self.coach
        before, side.view = side.view if side.types else view, view
        side.types = side.types or view.types
        time = None
        for event in view.events:
            if type(event) is Substitution:
                message, known = side.note_substitution(event), coach and coach.knows_of(event)
                for member in self.players.values() if known else side.members.values():
                    member.send(message)
            elif type(event) is Call:
                if time is None:  # rcssserver makes these calls before its clock moves on.
                    early = before.mode in STOPPAGES or event.call in ("play_on", "goalie_catch_ball")
                    time = before.time if early else view.time
                self._call(event, time)

    def _call(self, call: Call, time: int) -> None:
        if call.call == "time_over":
            self.dismiss()
            return
        message = f"(hear {time} referee {self.side.note_call(call)})"
        for member in self.side.members.values():
            member.send(message)
        if call.call == "red_card" and call.team == "ours":
            if call.number in self.players:
                self.players.pop(call.number).dismiss()
            if self.coach:
                self.coach.loses(call.number)

    def dismiss(self) -> None:
        for member in self.side.members.values():
            member.dismiss()
