"""Findings set out for people.

`batch_words`, `survey_words`, `charts` and `heat` say what is shown. The `terminal`, the `report` (with its `plans`)
and the window only lay that out. `rows` is the CSV file.
"""
