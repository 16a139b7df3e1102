"""The raid's cards."""
