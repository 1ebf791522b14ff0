"""Characters and abilities to and from spreadsheets, and tables typed as text."""
