"""Rules about the deal, the exchange and the score."""
