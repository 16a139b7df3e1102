"""The group that each module here adds its commands to."""

from discord import app_commands

gm = app_commands.Group(name="gm", description="For the GM: the screen, overrides, tables and the campaign")
