"""Soccer teams."""
