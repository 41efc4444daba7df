"""Everything that is read from a file or written to one.

A file becomes a `source`, is checked against a `schema`, and is built into a Grid (`maps`) or a Scenario (`scenarios`).
`importers` and `srd` read other tools' files, `recordings` holds games, and `drafts` what is being edited.
"""
