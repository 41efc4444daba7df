"""Questions of balance, answered by playing many fights.

`api` has the four questions, which `batch`, `comparison`, `sweeps` and `tuning` answer. `fights` plays for them, here
or on other processes, `results` and `stats` make findings of the totals, and `views` sets those out.
"""
