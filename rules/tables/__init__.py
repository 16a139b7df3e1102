"""Random tables: their form, the ones that ship, drawing from them and reading a GM's lists."""
