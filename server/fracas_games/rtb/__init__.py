"""RealTimeBattle's rules, which `docs/games/rtb.md` states."""
