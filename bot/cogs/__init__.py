"""Slash commands and controls: read the options, call a service, show the result."""
