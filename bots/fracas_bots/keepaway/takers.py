"""Two takers chase the ball and the rest block passes. Every built-in takes this way."""

from fracas_bots.keepaway.scripted import team

bot = team("hand-coded")
