"""Spaces in which texts are compared, and the searches for the closest."""
