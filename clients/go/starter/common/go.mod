module bot

go 1.21

require fracas v0.0.0

replace fracas => ./fracas
