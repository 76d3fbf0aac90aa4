"""Daifugo (大富豪)."""
