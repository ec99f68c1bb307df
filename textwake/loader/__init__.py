"""Files and tables become records; records become documents, authors and citations."""
