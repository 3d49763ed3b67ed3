"""Reruns of the papers on learning tanks."""
