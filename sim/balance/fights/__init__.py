"""Playing a batch's fights: a `setup` is played in `chunks`, which `workers` hands to one of the `executors`."""
