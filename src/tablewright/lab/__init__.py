"""The designer's lab: comparing, sweeping and solving odds. It knows no game in particular."""
