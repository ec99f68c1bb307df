"""Influence from text: who follows whom, whose wording spread, and who is compared with whom."""
