"""争上游, a Chinese climbing game with bombs and runs of pairs."""
