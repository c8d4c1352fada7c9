"""Stage, check and push the three Hub repositories."""
