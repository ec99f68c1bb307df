"""Rows in, Vega-Lite specifications out. The browser draws them, at the width that it has.

Users' text goes into a chart's data only, never into a field name or an expression. The script
sets two parameters: `room`, the width in pixels, and `stop`, the position of the chart's slider.
"""
