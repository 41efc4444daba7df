"""What tomllib does not do: write `text`, find the `spans` and `lines` of keys, and `patch` a file in place."""
