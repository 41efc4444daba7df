"""The bestiary, theme and templates."""
