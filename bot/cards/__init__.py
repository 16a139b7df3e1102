"""Events and questions as embeds, buttons and pictures."""
