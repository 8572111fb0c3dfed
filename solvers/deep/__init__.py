"""`hybrid` with a pretrained language model. Needs the `neural` extra."""
