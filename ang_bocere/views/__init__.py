"""Ways to show an analysis to a reader. Everything that a user wrote is escaped here."""
