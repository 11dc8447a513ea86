"""Reading what groups write: names, packs and characters."""
