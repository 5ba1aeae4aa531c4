"""The parts of the pages for a live event: the organizer's, and the players'."""
