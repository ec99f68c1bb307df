"""The parts of the stage `clusters` that follow topics through time."""
