"""What must hold for every ruleset. `promises` lists it, and the other modules try it."""
