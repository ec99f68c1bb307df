"""Clusters and their history: trends, founders, flows, bursts and a map."""
