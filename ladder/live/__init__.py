"""Running an event on the day. Every change is a pure function from one `Event` to the next."""
