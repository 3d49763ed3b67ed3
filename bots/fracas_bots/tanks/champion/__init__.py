"""`champion`: surfs waves, aims by nearest neighbours, and keeps to the least risky places."""
