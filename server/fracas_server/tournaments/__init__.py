"""Events of many matches: their files, schedules and standings."""
