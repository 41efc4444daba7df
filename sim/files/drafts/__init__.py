"""A map or scenario that is being edited. Nothing here draws.

A `Draft` (in `draft`) holds the file's own keys as plain data, and every edit makes new keys, so what is saved is what
was shown. `things`, `barriers`, `regions` and `resize` are the edits; `shapes` describes the keys to forms; `storage`
opens and saves, and `autosave` guards against a crash.
"""
