"""The Replay tab, and films of recordings."""
