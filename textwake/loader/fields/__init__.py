"""How single values are written, in any format: texts, dates, bylines, ids and places."""
