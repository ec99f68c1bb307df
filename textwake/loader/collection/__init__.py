"""Stored records become documents, authors and citations.

Everything is derived afresh from all the records, so the order of loads cannot matter.
"""
