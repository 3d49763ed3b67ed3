"""The rules of every game, as compiled kernels over a batch of matches. No sockets and no clock."""
