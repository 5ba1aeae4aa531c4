"""The pieces that every page is built from. Each shows what users typed exactly as typed."""
