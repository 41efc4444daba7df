"""The Edit tab. `screen` lays it out; the tools and the side panel share a `Bench`, and change its draft."""
