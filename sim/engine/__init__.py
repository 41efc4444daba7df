"""The compiled engine: commands in, events out."""
