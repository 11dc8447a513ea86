"""The browser front: parse, call, render."""
