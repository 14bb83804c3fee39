"""The mutable state: the Store, the player, the commands and the background worker."""
