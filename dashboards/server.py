"""Streamlit's own command line, less its one call to the outside."""

from streamlit import net_util
from streamlit.web.cli import main

if __name__ == "__main__":
    # On a connection from an unknown origin, Streamlit looks up the machine's public address to
    # compare it. No setting turns that off.
    net_util.get_external_ip = lambda: None
    net_util.get_internal_ip = lambda: None
    main(prog_name="streamlit")
