"""One file of routes for each screen, one for the frame around them, and one for models."""
