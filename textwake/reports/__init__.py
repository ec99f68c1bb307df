"""Queries, charts and templates become one HTML file."""
