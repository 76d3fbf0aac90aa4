"""Narration and rule sheets, in English, Chinese and Japanese."""
