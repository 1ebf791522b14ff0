"""Theme, style sheet, icons and locale."""
