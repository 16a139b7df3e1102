"""The two games, with no Discord, database or clock."""
