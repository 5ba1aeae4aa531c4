"""Streamlit's own command line, less its one call to the outside."""

from streamlit import net_util
from streamlit.web.cli import main

if __name__ == "__main__":
    # On a connection from an unknown origin, Streamlit looks up the machine's public address to
    # compare it. No setting turns that off.
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)
    main(prog_name="streamlit")
