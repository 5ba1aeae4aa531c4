"""The domain: ratings, identity, tournaments and simulation. No files, clock or network."""
