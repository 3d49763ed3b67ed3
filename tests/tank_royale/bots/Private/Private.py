"""A droid that writes down what it is told."""

from robocode_tank_royale.bot_api import Bot
from robocode_tank_royale.bot_api.droid_abc import DroidABC


class Private(Bot, DroidABC):
    def note(self, *words):
        with open(f"diary-{self.my_id}", "a") as diary:
            print(*words, file=diary)

    def run(self):
        self.radar_turn_rate = 45
        for _ in range(2):
            self.note("energy", self.energy)
            self.go()

    def on_team_message(self, event):
        self.note("message", event.turn_number, event.sender_id, len(event.message))

    def on_scanned_bot(self, event):
        self.note("scanned")


Private().start()
