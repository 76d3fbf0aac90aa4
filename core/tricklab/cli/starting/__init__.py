"""`tricklab new`: the files of a new preset or plugin."""
