"""A small RoboCup team: `robocup_team.py -h HOST -p PORT [-n PLAYERS]`, in one process. It shares no code.

Number 2 chases the ball and shoots at the goal flag. All say so if a count differs from what they sent.
"""

import re
import select
import socket
import sys


class Player:
    def __init__(self, server, goalie):
        self.link, self.side, self.number = socket.socket(type=socket.SOCK_DGRAM), "", 0
        self.link.bind((server[0], 0))
        self.link.sendto(b"(init Little (version 18)%s)\0" % (b" (goalie)" * goalie), server)
        self.synch, self.mode, self.seen, self.turns = True, "", {}, 0

    def fileno(self):
        return self.link.fileno()

    def hear(self):
        """False once it has left."""
        datagram, server = self.link.recvfrom(8192)
        text, answer = datagram.decode().rstrip("\0"), None
        if found := re.match(r"\(init (.) (\d+) (\w+)", text):
            self.side, self.number, self.mode = found[1], int(found[2]), found[3]
            print(f"Little {self.number} plays on side {self.side}")
        elif text.startswith("(server_param"):
            self.synch = "(synch_mode 1)" in text
        elif found := re.match(r"\(hear \d+ referee (\w+)", text):
            self.mode = found[1]
        elif text.startswith("(see"):
            self.seen = {name: (float(far), int(way)) for name, far, way in re.findall(SIGHT, text)}
        elif text.startswith("(sense_body"):
            if self.synch and f"(turn_neck {self.turns})" not in text:
                print(f"Little {self.number} lost a command")
            answer = None if self.synch else self.act()
        elif text == "(think)":
            answer = self.act() + "(done)"
        elif text.startswith(("(error", "(warning")):
            print(f"Little {self.number} was told {text}")
        if answer:
            self.link.sendto(answer.encode() + b"\0", server)
        return self.mode != "time_over"

    def act(self):
        ball, goal = self.seen.get("b"), self.seen.get("g r" if self.side == "l" else "g l")
        self.seen, self.turns = {}, self.turns + 1
        if self.mode == "before_kick_off" or (self.mode.startswith("goal_") and self.mode[-1].isdigit()):
            action = f"(move {-50 if self.number == 1 else -10} 0)"
        elif self.number != 2:
            action = ""
        elif not ball or (abs(ball[1]) > 10 and ball[0] > 1):
            action = f"(turn {ball[1] if ball else 50})"
        elif ball[0] > 0.8:
            action = f"(dash 100 {ball[1]})"
        else:
            action = f"(kick 100 {goal[1]})" if goal else "(turn 40)"
        return f"{action}(turn_neck 0)(change_view narrow)"


SIGHT = r"\(\(([bg][ lr]*)\) (\S+) (-?\d+)"

if __name__ == "__main__":
    flags = dict(zip(sys.argv[1::2], sys.argv[2::2], strict=True))
    players = [
        Player((flags["-h"], int(flags["-p"])), not index) for index in range(int(flags.get("-n", 11)))
    ]
    while players:
        for player in select.select(players, [], [])[0]:
            if not player.hear():
                players.remove(player)
