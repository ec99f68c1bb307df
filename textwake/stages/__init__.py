"""The stages of analysis: each reads tables, calls `analysis`, and writes its own tables."""
