"""What bots and servers agree on: messages, encodings, and each game's view and order."""
