"""One module per ruleset: its force, its options and the actions its GM can take."""

__all__ = ()
