"""The parts of kill_under_play.py."""
