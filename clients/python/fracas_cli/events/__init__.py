"""What `fracas tournament` and `fracas compare` share: playing events, reaching them, and printing them."""
