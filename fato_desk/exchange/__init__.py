"""Files and text, in and out. It is handed records and events, and knows neither Qt nor the store."""
