"""The screens: routes here, the page itself in assets/. Neither holds logic; both call `Studio`."""

import os

# Gradio reads this when it is imported, so it is set before any module of this package can import it.
os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"
