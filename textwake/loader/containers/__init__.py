"""What records come in, whatever they mean: files, archives, tables, tags and JSON."""
