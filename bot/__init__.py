"""The Discord bot. Only `bot.app.create_bot` and `bot.config.Settings` are public."""
