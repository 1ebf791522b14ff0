"""A quest as the Fato's own document: Word, Markdown or plain text in, and Markdown out."""
