"""The web studio. The server does all the reasoning, and the page under static/ only shows it."""
