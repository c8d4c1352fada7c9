"""The one scorer."""
