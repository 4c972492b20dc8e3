"""The parts of `measure_stalls.py`."""
