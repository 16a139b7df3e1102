"""Travel's cards."""
