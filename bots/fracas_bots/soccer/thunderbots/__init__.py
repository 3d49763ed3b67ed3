"""The scripted team, with its choices learned: after UBC Thunderbots' team description paper of 2013."""
