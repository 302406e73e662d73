"""`moonkeep build`: a game, Moonkeep and a Python, in one archive for each system."""
