"""The Test panel and its modes."""
