"""North-West Marches travel: hexes, weather and what a party runs into."""
