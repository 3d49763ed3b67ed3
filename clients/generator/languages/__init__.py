"""One module for each client. Its `files` gives the generated sources, by their paths in that client."""
