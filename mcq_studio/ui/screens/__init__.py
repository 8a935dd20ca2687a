"""One file of routes for each screen, named as its script in assets/js/screens is."""
