"""Which topics rose and fell in a collection of dated texts, and who led them, in DuckDB."""
