"""One small reader for each format. `formats` chooses among them by content."""
