"""The Azioni pane, where the players' posts and their dice come to the table."""
