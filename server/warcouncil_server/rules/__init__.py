"""The rulesets: pure functions over frozen state and dice, with no socket, clock or database."""
