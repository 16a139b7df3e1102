"""Butterflyman Raiding Party: twelve raiders press their luck for treasure."""
