"""Posting each step to a Discord channel, as the spectators see it."""
