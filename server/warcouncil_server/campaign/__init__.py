"""A campaign as pure functions: its armies, calendar and chronicle. It knows no rule."""
