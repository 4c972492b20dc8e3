"""A battle around its rules: muster, sealed picks, steps, undo and views. All pure."""
