"""Texts become words, and words become weighted terms."""
